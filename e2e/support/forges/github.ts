import { once } from 'node:events'
import type http from 'node:http'
import path from 'node:path'
import { test } from '@playwright/test'
import { findProgram } from '../../../main/system/environment'
import type { Sandbox } from '../sandbox'
import {
  PAGE_SIZE,
  READER,
  StandInForge,
  USER,
  WRITERS,
  type StoredComment,
  type StoredIssue,
  type StoredPullRequest,
} from './forge'

const PEOPLE = [USER, READER, ...WRITERS]

/** One page of a connection. A cursor is the count of the nodes before it. */
function page(all: object[], after = '0', size = PAGE_SIZE) {
  const start = Number(after)
  const nodes = all.slice(start, start + size)
  const end = start + nodes.length
  const pageInfo = { hasNextPage: end < all.length, endCursor: end > start ? String(end) : null }
  return { nodes, pageInfo }
}

/** GitHub, as far as the real `gh` needs it. All of gh's requests come here, through a socket in the sandbox. */
export class GitHub extends StandInForge {
  /** Logs `gh` in, makes this the repository's `origin`, and pushes the branch that it is on. */
  static async start(
    sandbox: Sandbox,
    { program = findProgram('gh', process.env, sandbox.root), host = 'github.com' } = {},
  ): Promise<GitHub> {
    test.skip(!program && !process.env.CI, 'This needs `gh`.')
    const gitHub = new GitHub(sandbox, program, `https://${host}`, 'acme/widgets')
    const socket = path.join(sandbox.root, 'gh.sock')
    await once(gitHub.server.listen(socket), 'listening')
    const config = sandbox.repositoryAt(path.join(sandbox.env.XDG_CONFIG_HOME, 'gh'))
    config.write('config.yml', `version: "1"\ntelemetry: disabled\nhttp_unix_socket: ${socket}\n`)
    config.write('hosts.yml', `${host}:\n  user: ${USER}\n  oauth_token: made-up\n`)
    return gitHub
  }

  protected issueUrl(number: number): string {
    return `${this.site}/${this.name}/issues/${number}`
  }

  protected answer(request: http.IncomingMessage, sent) {
    const { host } = new URL(this.site)
    if (![host, `api.${host}`].includes(request.headers.host)) return undefined
    const route = request.url.split('?')[0].replace('/api/v3', '')
    const operation = /\b(?:query|mutation) (\w+)/.exec(sent.query ?? '')?.[1]
    this.requests.push(operation ?? `${request.method} ${route}`)
    if (!operation) {
      const body = this.rest(request.method, route, sent)
      return body === undefined ? undefined : { body }
    }

    const { owner, name, repo = name } = sent.variables ?? {}
    const error = (message: string) => ({ body: { errors: [{ message }] } })
    if (owner && `${owner}/${repo}` !== this.name)
      return error(`Could not resolve to a Repository with the name '${owner}/${repo}'.`)
    const data = this.graphQl(operation, sent)
    if (typeof data === 'string') return error(data)
    return data ? { body: { data } } : error(`The stand-in does not know ${sent.query}`)
  }

  /** A string is an error. */
  private graphQl(operation: string, { query, variables }) {
    const { input, headBranch, headRefName, states, number, limit } = variables ?? {}
    const byId = (id: string | number) => this.pullRequests[Number(id) - 1]
    const viewerPermission = this.mayWrite ? 'WRITE' : 'READ'
    const named = (names: string[], field: string) =>
      page(names.map((name) => ({ id: name, [field]: name })))
    // Each name is asked for under an alias. Here a name is its own id.
    const aliased = (kind: string, field: string, value: (name: string) => object) =>
      Object.fromEntries(
        [...query.matchAll(new RegExp(`(\\w+): ${kind}\\(${field}: ?"(.*?)"`, 'g'))].map(
          ([, alias, name]) => [alias, value(name)],
        ),
      )

    switch (operation) {
      case 'RepositoryInfo': {
        const defaultBranchRef = { name: this.remote.git('branch', '--show-current') }
        const names = { id: 'R', name: 'widgets', owner: { login: 'acme' } }
        return { repository: { ...names, viewerPermission, defaultBranchRef } }
      }
      case 'PullRequestList':
      case 'PullRequestForBranch': {
        const found = this.pullRequests.filter(
          (pr) =>
            pr.headRefName === (headBranch ?? headRefName) && (states?.includes(pr.state) ?? true),
        )
        return { repository: { pullRequests: page(found.toReversed().map((pr) => this.view(pr))) } }
      }
      case 'LabelList':
      case 'RepositoryLabelList':
        return { repository: { labels: named(this.labels, 'name') } }
      case 'RepositoryResolveMetadataIDs':
        return {
          ...aliased('user', 'login', (login) => ({ id: login, login })),
          repository: aliased('label', 'name', (name) => ({ id: name, name })),
        }
      case 'PullRequestCreate': {
        const { title, body, baseRefName, draft: isDraft } = input
        const [branch, owner] = input.headRefName.split(':').toReversed()
        const from = owner ? `${owner}/widgets` : this.name
        const { id, url } = this.add({
          title,
          body,
          baseRefName,
          isDraft,
          from,
          headRefName: branch,
        })
        return { createPullRequest: { pullRequest: { id, url } } }
      }
      case 'PullRequestCreateMetadata':
        if (!this.mayWrite) return `${USER} does not have the correct permissions`
        byId(input.pullRequestId).labels = input.labelIds
        return {}
      case 'PullRequestCreateRequestReviews':
      case 'RequestReviewsByLogin':
        byId(input.pullRequestId).reviewers = input.userIds ?? input.userLogins
        return {}

      case 'WavedeckPullRequest':
        return {
          repository: { viewerPermission, pullRequest: this.status(byId(number), variables) },
        }
      case 'WavedeckWriters': {
        if (!this.mayWrite) return 'You do not have permission to view repository collaborators.'
        const permissions = (login: string) =>
          PEOPLE.includes(login) ? [{ permission: login === READER ? 'READ' : 'WRITE' }] : []
        return {
          repository: aliased('collaborators', 'login', (login) => ({ edges: permissions(login) })),
        }
      }
      case 'WavedeckIssue': {
        const issue = this.issues.find((each) => each.number === number)
        if (!issue) return `Could not resolve to an Issue with the number of ${number}.`
        const comments = page(issue.comments.map(this.commentView), variables.comments)
        return { repository: { viewerPermission, issue: { ...this.issueView(issue), comments } } }
      }
      case 'WavedeckClosing': {
        const nodes = this.closing(number).map((each) => this.view(each))
        return { repository: { issue: { closedByPullRequestsReferences: { nodes } } } }
      }
      case 'IssueList': {
        const found = this.openIssues([], undefined, '').map(this.issueView)
        return { repository: { hasIssuesEnabled: true, issues: page(found, '0', limit) } }
      }
      case 'IssueSearch': {
        const search = page(this.search(variables.query).map(this.issueView), '0', limit)
        return { repository: { hasIssuesEnabled: true }, search }
      }
      // A newer gh first asks what this GitHub can do.
      case 'Issue_fields':
        return { Issue: { fields: [] } }
      case 'SearchType_enumValues':
        return { SearchType: { enumValues: [{ name: 'ISSUE' }] } }
    }
  }

  private rest(method: string, route: string, sent) {
    const login = /^\/users\/(.+)$/.exec(route)?.[1]
    if (login) return PEOPLE.includes(login) ? { login } : undefined
    const [, name, rest = ''] = /^\/repos\/([^/]+\/[^/]+)(.*)$/.exec(route) ?? []
    const names = [...this.repositories.keys()]
    if (names.includes(name) && rest === '') {
      const push = name !== this.name || this.mayWrite
      const source = this.repositories.get(name).isFork ? { id: 1 } : undefined
      const permissions = { push, triage: push }
      return { id: names.indexOf(name) + 1, full_name: name, source, permissions }
    }
    if (name !== this.name) return undefined

    const number = Number(/\d+/.exec(rest))
    const pr = this.pullRequests[number - 1]
    switch (`${method} ${rest.replace(/\d+/, 'N')}`) {
      case 'PATCH /pulls/N': {
        const { title = pr.title, body = pr.body, base: baseRefName = pr.baseRefName } = sent
        return Object.assign(pr, { title, body, baseRefName })
      }
      case 'POST /issues/N/labels':
        return Object.assign(pr, { labels: [...pr.labels, ...sent.labels] })
      case 'POST /pulls/N/requested_reviewers':
        return Object.assign(pr, { reviewers: [...pr.reviewers, ...sent.reviewers] })
      case 'GET /actions/jobs/N/logs':
        return this.jobs[number - 1].log?.replace(/^/gm, `${this.timeOf(0)} `)
    }
  }

  private add(fields: Omit<StoredPullRequest, 'number' | 'state' | 'labels' | 'reviewers'>) {
    const number = this.pullRequests.length + 1
    this.pullRequests.push({ number, ...fields, state: 'OPEN', labels: [], reviewers: [] })
    return this.view(this.pullRequests.at(-1))
  }

  private search(query: string): StoredIssue[] {
    const terms = [...query.matchAll(/(\w+):(?:"(.*?)"|([^\s)]+))/g)]
    const all = (key: string) =>
      terms.flatMap(([, name, quoted, bare]) => (name === key ? (quoted ?? bare) : []))
    const words = terms.reduce((rest, [term]) => rest.replace(term, ''), query)
    if (all('repo')[0] !== this.name) return []
    return this.openIssues(all('label'), all('milestone')[0], words.replace(/[()]/g, '').trim())
  }

  private view(pr: StoredPullRequest) {
    const { number, title, body, from, headRefName, baseRefName, isDraft, state } = pr
    return {
      ...{ id: String(number), url: `${this.site}/${this.name}/pull/${number}` },
      ...{ number, title, body, headRefName, baseRefName, isDraft, state },
      reviewDecision: pr.reviewDecision,
      isCrossRepository: from !== this.name,
      headRepositoryOwner: { login: from.split('/')[0] },
    }
  }

  /** A commit keeps every run's checks. Here they are listed newest first, since GitHub promises no order. */
  private status(pr: StoredPullRequest, cursors: Record<string, string>) {
    const checks = this.jobs.map(({ name, conclusion }, index) => {
      const run = this.jobs.slice(0, index).filter((job) => job.name === name).length
      const workflow = { name: 'CI' }
      const workflowRun = { event: 'pull_request', createdAt: this.timeOf(run), workflow }
      return {
        ...{ name, conclusion, startedAt: this.timeOf(index), checkSuite: { workflowRun } },
        detailsUrl: `${this.site}/${this.name}/actions/runs/${run + 1}/job/${index + 1}`,
      }
    })
    const statusCheckRollup = { contexts: page(checks.toReversed(), cursors.checks) }

    const [reviews, comments, threads] = [[], [], []]
    for (const [index, stored] of this.comments.entries()) {
      const { author, path, line, fate } = stored
      const comment = this.commentView(stored, index)
      const state = fate === 'dismissed' ? 'DISMISSED' : 'COMMENTED'
      const review = { state, authorCanPushToRepository: WRITERS.includes(author) }
      if (path) {
        // A comment on a line is always part of a review.
        reviews.push({ ...comment, ...review, id: `R_${index}`, body: '' })
        const nodes = [{ ...comment, fullDatabaseId: `${index + 1}`, pullRequestReview: { state } }]
        const isResolved = fate === 'resolved'
        threads.push({ isResolved, path, line, diffSide: 'RIGHT', comments: { nodes } })
      } else if (fate === 'dismissed') reviews.push({ ...comment, ...review })
      else comments.push(comment)
    }
    return {
      ...this.view(pr),
      headRefOid: this.headOf(pr),
      mergeable: this.hasConflicts(pr) ? 'CONFLICTING' : 'MERGEABLE',
      commits: { nodes: [{ commit: { statusCheckRollup } }] },
      reviews: page(reviews, cursors.reviews),
      comments: page(comments, cursors.comments),
      reviewThreads: page(threads, cursors.threads),
    }
  }

  private readonly commentView = ({ author, body, fate }: StoredComment, index: number) => ({
    ...{ id: `IC_${index + 1}`, body, createdAt: this.timeOf(index) },
    author: { __typename: 'User', login: author },
    authorAssociation: PEOPLE.includes(author) ? 'MEMBER' : 'NONE',
    isMinimized: fate === 'hidden',
    viewerDidAuthor: author === USER,
  })

  private readonly issueView = (issue: StoredIssue) => ({
    ...{ number: issue.number, title: issue.title, body: issue.body },
    url: this.issueUrl(issue.number),
    state: issue.isClosed ? 'CLOSED' : 'OPEN',
    author: { login: issue.author },
    labels: { nodes: issue.labels.map((name) => ({ name })) },
    milestone: issue.milestone ? { title: issue.milestone } : null,
  })
}
