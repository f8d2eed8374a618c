import { once } from 'node:events'
import fs from 'node:fs'
import type http from 'node:http'
import type { AddressInfo } from 'node:net'
import path from 'node:path'
import type { Sandbox } from '../sandbox'
import {
  READER,
  StandInForge,
  USER,
  WRITERS,
  type StoredComment,
  type StoredIssue,
  type StoredPullRequest,
} from './forge'

const TOKEN = 'made-up'
const ROLES = { reporter: 20, developer: 30 }
const STATES = { OPEN: 'opened', MERGED: 'merged', CLOSED: 'closed' }
const STATUSES = { SUCCESS: 'success', FAILURE: 'failed', CANCELLED: 'canceled', null: 'running' }

/** A GitLab of one's own, as far as Wavedeck asks it through the real `glab`. */
export class GitLab extends StandInForge {
  /** Replaces what the jobs would give, as for a pipeline of an earlier commit. */
  pipeline: object = {}
  private readonly people = [USER, READER, ...WRITERS]

  /** Logs `glab` in, makes this the repository's `origin`, and pushes the branch that it is on. */
  static async start(
    sandbox: Sandbox,
    { program, host = 'code.example.test', folder = '' }: Record<string, string>,
  ): Promise<GitLab> {
    const site = `https://${path.posix.join(host, folder)}`
    const gitLab = new GitLab(sandbox, program, site, 'acme/shop/widgets')
    await once(gitLab.server.listen(0, '127.0.0.1'), 'listening')
    const { port } = gitLab.server.address() as AddressInfo
    const login = { token: TOKEN, user: USER, subfolder: folder }
    const api = { api_host: `127.0.0.1:${port}`, api_protocol: 'http' }
    const lines = Object.entries({ ...login, ...api }).map(([key, value]) => `    ${key}: ${value}`)
    const file = path.join(sandbox.env.XDG_CONFIG_HOME, 'glab-cli/config.yml')
    const text = ['check_update: false', 'telemetry: false', 'hosts:', `  "${host}":`, ...lines, '']
    fs.mkdirSync(path.dirname(file), { recursive: true })
    fs.writeFileSync(file, text.join('\n'), { mode: 0o600 })
    return gitLab
  }

  protected issueUrl(number: number): string {
    return `${this.site}/${this.name}/-/issues/${number}`
  }

  protected answer({ method, url, headers }: http.IncomingMessage, sent) {
    const { pathname, searchParams } = new URL(url, this.site)
    const prefix = path.posix.join(new URL(this.site).pathname, 'api/v4/')
    if (!pathname.startsWith(prefix)) return undefined
    const route = pathname.slice(prefix.length)
    this.requests.push(`${method} ${route}`)
    if (headers['private-token'] !== TOKEN)
      return { status: 401, body: { message: '401 Unauthorized' } }
    if (method !== 'GET' && headers['content-type'] !== 'application/json')
      return { status: 415, body: { error: 'The provided content-type is not supported.' } }

    const query = Object.fromEntries(searchParams)
    const body = this.route(method, route, query, sent)
    if (!Array.isArray(body)) return body === undefined ? undefined : { body }
    const [size, page] = [Number(query.per_page ?? 20), Number(query.page ?? 1)]
    return { body: body.slice((page - 1) * size, page * size) }
  }

  private route(method: string, route: string, query: Record<string, string>, sent) {
    if (route === 'user') return this.user(USER)
    if (route === 'users')
      return this.people.filter((name) => name === query.username).map(this.user)
    const [, given = '', rest] = /^projects\/([^/]+)(.*)$/.exec(route) ?? []
    const name = [...this.repositories.keys()].find((each) =>
      [each, String(this.idOf(each))].includes(decodeURIComponent(given)),
    )
    if (!name) return undefined

    const number = Number(/\d+/.exec(rest))
    const asked = `${method} ${rest.replace(/\d+/, 'N')}`
    const pr = this.pullRequests[number - 1]
    const issue = this.issues.find((each) => each.number === number)
    // A fork's pipelines run in the fork.
    const hasPipeline = name === this.pullRequests.at(-1)?.from
    switch (asked) {
      case 'GET ': {
        const parent = this.repositories.get(name).isFork ? { id: 1 } : undefined
        return { id: this.idOf(name), path_with_namespace: name, forked_from_project: parent }
      }
      case 'GET /members/all': {
        const writers = name === this.name ? [...WRITERS, this.mayWrite && USER] : [USER]
        const role = (each: string) => (each === READER ? ROLES.reporter : ROLES.developer)
        return [READER, ...writers.filter(Boolean)]
          .map((each) => ({ ...this.user(each), access_level: role(each) }))
          .filter(({ id }) => query.user_ids.split(',').includes(String(id)))
      }
      case 'POST /merge_requests':
        return this.create(name, sent)
      case 'GET /pipelines/N/jobs':
        return hasPipeline ? this.jobViews(name) : undefined
      case 'GET /pipelines/N/bridges':
        return hasPipeline ? [] : undefined
      case 'GET /jobs/N/trace':
        return (hasPipeline && this.trace(this.jobs[number - 1].log)) || undefined
    }
    if (name !== this.name) return undefined

    switch (asked) {
      case 'GET /labels':
        return this.labels.map((label) => ({ name: label }))
      case 'GET /issues': {
        const { state, labels, milestone, search = '' } = query
        if (state !== 'opened') return this.issues.map(this.issueView)
        return this.openIssues(labels?.split(',') ?? [], milestone, search).map(this.issueView)
      }
      case 'GET /issues/N':
        return issue && this.issueView(issue)
      case 'GET /issues/N/closed_by':
        return this.closing(number).map(this.view)
      case 'GET /issues/N/notes':
        return this.notes(issue.comments)
      case 'GET /merge_requests': {
        const found = this.pullRequests.filter((each) => each.headRefName === query.source_branch)
        return found.toReversed().map(this.view)
      }
      case 'GET /merge_requests/N':
        return {
          ...this.view(pr),
          head_pipeline: this.pipelineOf(pr),
          has_conflicts: this.hasConflicts(pr),
        }
      case 'PUT /merge_requests/N':
        return this.view(this.edit(pr, sent))
      case 'GET /merge_requests/N/notes':
        return this.notes(this.comments, this.headOf(pr))
      case 'GET /merge_requests/N/reviewers':
        return pr.reviewers.map((each) => ({ user: this.user(each), state: 'unreviewed' }))
      case 'GET /merge_requests/N/approvals':
        return { approved: true, approved_by: [] }
    }
  }

  private create(from: string, { source_branch, target_project_id, labels, ...sent }) {
    if (target_project_id !== this.idOf(this.name)) return undefined
    const number = this.pullRequests.length + 1
    const fields = { number, from, headRefName: source_branch, state: 'OPEN', labels: [] }
    const pr = this.edit({ ...fields, reviewers: [] } as never, { ...sent, add_labels: labels })
    this.pullRequests.push(pr)
    return this.view(pr)
  }

  private edit(pr: StoredPullRequest, sent): StoredPullRequest {
    const { title, description: body = pr.body, target_branch: baseRefName = pr.baseRefName } = sent
    if (title) Object.assign(pr, { title: title.replace(/^Draft: /, '') })
    if (title) pr.isDraft = title.startsWith('Draft: ')
    if (sent.add_labels) pr.labels.push(...sent.add_labels.split(','))
    if (sent.reviewer_ids) pr.reviewers = sent.reviewer_ids.map((id) => this.people[id - 1])
    return Object.assign(pr, { body, baseRefName })
  }

  private pipelineOf(pr: StoredPullRequest) {
    const statuses = this.jobViews(pr.from).map(({ status }) => status)
    const status = ['running', 'failed', 'canceled', 'success'].find((each) =>
      statuses.includes(each),
    )
    if (!status) return null
    return {
      ...{ id: 7, project_id: this.idOf(pr.from), sha: this.headOf(pr), ref: pr.headRefName },
      ...{ status, web_url: `${this.site}/${pr.from}/-/pipelines/7`, ...this.pipeline },
    }
  }

  /** Newest first, and without the tries that were repeated. */
  private jobViews(project: string) {
    const views = this.jobs.map(({ name, conclusion }, index) => ({
      ...{ name, stage: 'CI', status: STATUSES[conclusion], allow_failure: false },
      web_url: `${this.site}/${project}/-/jobs/${index + 1}`,
    }))
    return [...new Map(views.map((view) => [view.name, view])).values()].toReversed()
  }

  private trace(log: string | null): string | undefined {
    const section = (name: string, text: string) =>
      `section_start:1767607200:${name}\r\x1b[0K${text}\nsection_end:1767607201:${name}\r\x1b[0K`
    const tidying = section('cleanup_file_variables', 'Cleaning up')
    const verdict = '\x1b[31;1mERROR: Job failed: exit code 1\n\x1b[0;m\n'
    return log === null ? undefined : section('step_script', log) + tidying + verdict
  }

  private notes(comments: StoredComment[], head?: string) {
    const written = comments.map(({ author, body, path, line, fate }, index) => ({
      ...{ id: index + 1, body, author: this.user(author), created_at: this.timeOf(index) },
      ...{ system: false, internal: fate === 'hidden', resolved: fate === 'resolved' },
      position: path && { head_sha: head, new_path: path, new_line: line },
    }))
    const event = { id: 9999, body: 'added 1 commit', author: this.user('ann'), system: true }
    return [...written, { ...event, created_at: this.timeOf(0) }]
  }

  private idOf(project: string): number {
    return [...this.repositories.keys()].indexOf(project) + 1
  }

  private readonly user = (username: string) => {
    if (!this.people.includes(username)) this.people.push(username)
    return { id: this.people.indexOf(username) + 1, username }
  }

  private readonly view = (pr: StoredPullRequest) => ({
    web_url: `${this.site}/${this.name}/-/merge_requests/${pr.number}`,
    title: pr.isDraft ? `Draft: ${pr.title}` : pr.title,
    ...{ description: pr.body, state: STATES[pr.state], draft: pr.isDraft },
    ...{ target_branch: pr.baseRefName, sha: this.headOf(pr) },
    ...{ source_project_id: this.idOf(pr.from), target_project_id: this.idOf(this.name) },
    reviewers: pr.reviewers.map(this.user),
  })

  private readonly issueView = (issue: StoredIssue) => ({
    ...{ iid: issue.number, title: issue.title, labels: issue.labels },
    description: issue.body || null,
    state: issue.isClosed ? 'closed' : 'opened',
    web_url: this.issueUrl(issue.number),
    author: this.user(issue.author),
    milestone: issue.milestone ? { title: issue.milestone } : null,
    references: { full: `${this.name}#${issue.number}` },
  })
}
