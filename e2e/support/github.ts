import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { test } from '@playwright/test'
import { findProgram } from '../../main/system/environment'
import type { Repository } from './repository'
import type { Sandbox } from './sandbox'

const NAME = 'acme/widgets'
const PAGE = `https://github.com/${NAME}`
const LAST_PAGE = { hasNextPage: false, endCursor: null }
const AT = '2026-01-05T10:00:00Z'

export interface StoredPullRequest {
  number: number
  title: string
  body: string
  headRefName: string
  baseRefName: string
  isDraft: boolean
  state: 'OPEN' | 'MERGED' | 'CLOSED'
  labels: string[]
  reviewers: string[]
}

/**
 * GitHub, as far as the real `gh` needs it. All of gh's requests come here through a socket in the
 * sandbox, and Git's go to a bare repository there, so nothing reaches a network.
 */
export class GitHub {
  readonly pullRequests: StoredPullRequest[] = []
  readonly labels = ['bug', 'enhancement', 'needs review']
  /** The GraphQL operation or the route of each request so far. */
  readonly requests: string[] = []
  private readonly checks = new Map<string, { conclusion: string | null; log: string }>()
  private readonly comments: { author: string; body: string; path?: string; line?: number }[] = []
  private readonly server = http.createServer((request, response) => this.serve(request, response))

  private constructor(
    /** The bare repository that `origin` leads to. */
    readonly remote: Repository,
    readonly program: string,
  ) {}

  /** Logs `gh` in, makes this the repository's `origin`, and pushes the branch that it is on. */
  static async start(sandbox: Sandbox, repo = sandbox.repo): Promise<GitHub> {
    const gh = findProgram('gh', process.env, sandbox.root)
    test.skip(!gh && !process.env.CI, 'This needs `gh`.')
    fs.symlinkSync(gh, path.join(sandbox.bin, 'gh'))

    const remote = sandbox.repositoryAt(path.join(sandbox.root, 'remote.git'))
    const branch = repo.git('branch', '--show-current')
    const init = ['init', '--quiet', '--bare', `--initial-branch=${branch}`, remote.path]
    execFileSync('git', init, { env: sandbox.env })
    repo.git('config', `url.${remote.path}.insteadOf`, `${PAGE}.git`)
    repo.git('remote', 'add', 'origin', `${PAGE}.git`)
    repo.git('push', '--quiet', 'origin', branch)

    const gitHub = new GitHub(remote, gh)
    const socket = path.join(sandbox.root, 'gh.sock')
    await once(gitHub.server.listen(socket), 'listening')
    sandbox.onDispose(() => gitHub.goOffline())
    const config = sandbox.repositoryAt(path.join(sandbox.env.XDG_CONFIG_HOME, 'gh'))
    config.write('config.yml', `version: "1"\nhttp_unix_socket: ${socket}\n`)
    config.write('hosts.yml', 'github.com:\n  user: tester\n  oauth_token: made-up\n')
    return gitHub
  }

  /** Sets the result of a GitHub Actions job. Null means that it is running. */
  report(job: string, conclusion: 'SUCCESS' | 'FAILURE' | null, log = ''): void {
    this.checks.set(job, { conclusion, log })
  }

  comment(author: string, body: string, place?: { path: string; line: number }): void {
    this.comments.push({ author, body, ...place })
  }

  branches(): string[] {
    return this.remote.git('for-each-ref', '--format=%(refname:short)').split('\n')
  }

  goOffline(): void {
    this.server.close()
    this.server.closeAllConnections()
  }

  private async serve(request: http.IncomingMessage, response: http.ServerResponse) {
    const chunks = []
    for await (const chunk of request) chunks.push(chunk)
    const sent = JSON.parse(Buffer.concat(chunks).toString() || '{}')
    const route = `${request.method} ${request.url.split('?')[0].replace(`/repos/${NAME}`, '')}`
    const operation = /\b(?:query|mutation) (\w+)/.exec(sent.query ?? '')?.[1]
    this.requests.push(operation ?? route)

    const data = operation && this.graphQl(operation, sent)
    const answer = operation ? data && { data } : this.rest(route, sent)
    const isText = typeof answer === 'string'
    response.writeHead(answer ? 200 : 404, {
      'content-type': isText ? 'text/plain' : 'application/json',
    })
    const unknown = { message: `The stand-in does not know ${operation ?? route}` }
    response.end(isText ? answer : JSON.stringify(answer ?? unknown))
  }

  private graphQl(operation: string, { query, variables }) {
    const { input, headBranch, headRefName, pr_number, states } = variables ?? {}
    const byId = (id: string) => this.pullRequests[Number(id) - 1]
    switch (operation) {
      case 'RepositoryInfo': {
        const defaultBranchRef = { name: this.remote.git('branch', '--show-current') }
        const names = { id: 'R', name: 'widgets', owner: { login: 'acme' } }
        return { repository: { ...names, viewerPermission: 'WRITE', defaultBranchRef } }
      }
      case 'PullRequestList':
      case 'PullRequestForBranch': {
        const found = this.pullRequests.filter(
          (pr) =>
            pr.headRefName === (headBranch ?? headRefName) && (states?.includes(pr.state) ?? true),
        )
        const nodes = found.toReversed().map((pr) => this.view(pr))
        return {
          repository: { pullRequests: { nodes, totalCount: nodes.length, pageInfo: LAST_PAGE } },
        }
      }
      case 'PullRequestByNumber':
        return { repository: { pullRequest: this.view(byId(pr_number)) } }
      case 'LabelList': {
        const nodes = this.labels.map((name) => ({ name }))
        return { repository: { labels: { nodes, totalCount: nodes.length, pageInfo: LAST_PAGE } } }
      }
      case 'RepositoryResolveMetadataIDs': {
        // Each name is asked for under an alias. Here a name is its own id.
        const named = (kind: string, field: string) =>
          Object.fromEntries(
            [...query.matchAll(new RegExp(`(\\w+): ${kind}\\(${field}:"(.*?)"\\)`, 'g'))].map(
              ([, alias, name]) => [alias, { id: name, [field]: name }],
            ),
          )
        return { ...named('user', 'login'), repository: named('label', 'name') }
      }
      case 'PullRequestCreate': {
        const { title, body, baseRefName, headRefName, draft } = input
        const number = this.pullRequests.length + 1
        const fields = { title, body, baseRefName, headRefName, isDraft: draft }
        this.pullRequests.push({ number, ...fields, state: 'OPEN', labels: [], reviewers: [] })
        const { id, url } = this.view(byId(String(number)))
        return { createPullRequest: { pullRequest: { id, url } } }
      }
      case 'PullRequestCreateMetadata':
        byId(input.pullRequestId).labels = input.labelIds
        return {}
      case 'PullRequestCreateRequestReviews':
        byId(input.pullRequestId).reviewers = input.userIds
        return {}
    }
  }

  private rest(route: string, sent) {
    const number = Number(/\d+/.exec(route))
    const pr = this.pullRequests[number - 1]
    switch (route.replace(/\d+/, 'N')) {
      case 'PATCH /pulls/N': {
        const { title = pr.title, body = pr.body, base: baseRefName = pr.baseRefName } = sent
        return Object.assign(pr, { title, body, baseRefName })
      }
      case 'POST /issues/N/labels':
        return Object.assign(pr, { labels: [...pr.labels, ...sent.labels] })
      case 'POST /pulls/N/requested_reviewers':
        return Object.assign(pr, { reviewers: [...pr.reviewers, ...sent.reviewers] })
      case 'GET /pulls/N/comments':
        return this.comments
          .map(({ author, ...rest }, id) => ({
            id: id + 1,
            user: { login: author },
            created_at: AT,
            ...rest,
          }))
          .filter((comment) => comment.path)
      case 'GET /actions/jobs/N/logs':
        return [...this.checks.values()][number - 1].log.replace(/^/gm, `${AT} `)
    }
  }

  private view(pr: StoredPullRequest) {
    const { number, title, body, headRefName, baseRefName, isDraft, state } = pr
    const page = (nodes: object[]) => ({ nodes, totalCount: nodes.length, pageInfo: LAST_PAGE })
    const jobs = [...this.checks].map(([name, { conclusion }], index) => ({
      __typename: 'CheckRun',
      name,
      checkSuite: { workflowRun: { workflow: { name: 'CI' } } },
      status: conclusion ? 'COMPLETED' : 'IN_PROGRESS',
      conclusion,
      detailsUrl: `${PAGE}/actions/runs/7/job/${index + 1}`,
    }))
    const comments = this.comments.flatMap(({ author, body, path }, id) =>
      path ? [] : { id: `IC_${id + 1}`, author: { login: author }, body, createdAt: AT },
    )
    return {
      ...{ id: String(number), url: `${PAGE}/pull/${number}`, isCrossRepository: false },
      ...{ number, title, body, headRefName, baseRefName, isDraft, state },
      headRefOid: this.remote.git('rev-parse', `refs/heads/${headRefName}`),
      statusCheckRollup: { nodes: [{ commit: { statusCheckRollup: { contexts: page(jobs) } } }] },
      reviews: page([]),
      comments: page(comments),
    }
  }
}
