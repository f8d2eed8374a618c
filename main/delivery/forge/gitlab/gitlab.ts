import { z } from 'zod'
import type { CiCheck } from '#contract/delivery'
import type { IssueFilter } from '#contract/issues'
import type { Checkout } from '../../../git/core'
import { text } from '../answers'
import { unlessNotFound } from '../cli'
import type { Forge, Found, Head, Hosted, RepositoryFacts, Status } from '../forge'
import { GitLabApi, project } from './api'
import { listClosing, listIssues, readIssue } from './issues'
import { accessLevels, DEVELOPER, readNotes, userSchema } from './notes'
import { failingPart, isPipelineOf, pipelineSchema, readChecks } from './pipelines'

const projectSchema = z.object({
  id: z.number(),
  path_with_namespace: z.string(),
  forked_from_project: z.object({ id: z.number() }).nullish(),
})

const requestSchema = z.object({
  web_url: z.string(),
  title: z.string(),
  description: text,
  // It is locked for the moment that a merge takes.
  state: z.enum(['opened', 'locked', 'merged', 'closed']),
  draft: z.boolean(),
  target_branch: z.string(),
  /** Null while a new one is being prepared. */
  sha: text,
  source_project_id: z.number().nullable(),
  target_project_id: z.number(),
  reviewers: z.array(userSchema).nullish(),
  head_pipeline: pipelineSchema.nullish(),
  has_conflicts: z.boolean().nullish(),
})

const STATES = { opened: 'open', locked: 'open', merged: 'merged', closed: 'closed' } as const

/** A merge request is a draft for as long as its title starts so. */
const DRAFT = /^(\s*(draft:|\[draft\]|\(draft\)))+\s*/i
const titled = (title: string, isDraft: boolean) =>
  isDraft && !DRAFT.test(title) ? `Draft: ${title}` : title

/** One project on GitLab, through `glab`. */
export class GitLab implements Forge {
  private readonly api: GitLabApi

  constructor(
    checkout: Checkout,
    readonly hosted: Hosted,
  ) {
    this.api = new GitLabApi(checkout, hosted.host)
  }

  async describe(path: string): Promise<RepositoryFacts> {
    const [found, user] = await Promise.all([
      this.api.get(project(path), projectSchema),
      this.api.get('user', userSchema),
    ])
    const [member] = await accessLevels(this.api, path, [user.id])
    const mayPush = (member?.access_level ?? 0) >= DEVELOPER
    const rootId = await this.rootOf(found)
    return { path: found.path_with_namespace, id: found.id, rootId, mayPush, mayTriage: mayPush }
  }

  async labels(): Promise<string[]> {
    const route = `${project(this.hosted.path)}/labels`
    return (await this.api.list(route, z.object({ name: z.string() }))).map(({ name }) => name)
  }

  async unknownReviewers(names: string[]): Promise<string[]> {
    const ids = await this.idsOf(names)
    return names.filter((name) => !ids.has(name))
  }

  async find({ branch, fork }: Head): Promise<Found[]> {
    const route = `${project(this.hosted.path)}/merge_requests`
    const all = await this.api.list(route, requestSchema, { source_branch: branch, state: 'all' })
    // A stranger's fork may have a branch of the same name.
    return all
      .filter((each) => each.source_project_id === (fork?.id ?? each.target_project_id))
      .map(({ web_url: url, description: body, target_branch: base, state }) => ({
        ...{ url, body, base },
        isOpen: STATES[state] === 'open',
      }))
  }

  async create(request: Parameters<Forge['create']>[0]): Promise<string> {
    const { head, base, title, body, draft, reviewers, labels } = request
    const target = await this.api.get(project(this.hosted.path), projectSchema)
    const fields = {
      source_branch: head.branch,
      target_branch: base,
      target_project_id: target.id,
      title: titled(title, draft),
      description: body,
      labels: labels.join(','),
      reviewer_ids: [...(await this.idsOf(reviewers)).values()],
    }
    // It is asked of the project that has the branch, by its id, since a path that has been renamed takes no POST.
    const route = `${project(head.fork?.id ?? target.id)}/merge_requests`
    return (await this.api.send('POST', route, fields, requestSchema)).web_url
  }

  async update(url: string, edit: Parameters<Forge['update']>[1]): Promise<void> {
    const { title, base, body, reviewers, labels } = edit
    const { route } = this.requestAt(url)
    const now = await this.api.get(route, requestSchema)
    const added = [...(await this.idsOf(reviewers)).values()]
    const asked = now.reviewers?.map(({ id }) => id) ?? []
    const fields = {
      title: title && titled(title, now.draft),
      target_branch: base,
      description: body,
      add_labels: labels.join(',') || undefined,
      reviewer_ids: added.length > 0 ? [...new Set([...asked, ...added])] : undefined,
    }
    await this.api.send('PUT', route, fields, requestSchema)
  }

  async status(url: string): Promise<Status> {
    const { path, number, route } = this.requestAt(url)
    const request = await this.api.get(route, requestSchema)
    const { head_pipeline: pipeline, sha: head } = request
    const isCurrent = pipeline && (await isPipelineOf(this.api, pipeline, head))
    const [checks, remarks, decision] = await Promise.all([
      isCurrent ? readChecks(this.api, pipeline) : [],
      readNotes(this.api, path, route, head),
      this.decisionOn(route),
    ])
    return {
      ...{ number, url: request.web_url, head, decision, checks, remarks },
      title: request.title.replace(DRAFT, ''),
      state: STATES[request.state],
      isDraft: request.draft,
      base: request.target_branch,
      hasConflicts: request.has_conflicts ?? false,
    }
  }

  /** The job of a fork's pipeline belongs to the fork, which its address names. */
  async failureLog({ url }: CiCheck): Promise<string | undefined> {
    const job = this.pageAt(url, 'jobs')
    return job && failingPart(await this.api.text(`${project(job.path)}/jobs/${job.number}/trace`))
  }

  issues(filter: IssueFilter, limit: number) {
    return listIssues(this.api, this.hosted.path, filter, limit)
  }

  issue(path: string, number: number) {
    return readIssue(this.api, path, number)
  }

  closingPullRequests(path: string, number: number) {
    return listClosing(this.api, path, number)
  }

  private async decisionOn(route: string): Promise<Status['decision']> {
    const approvalsSchema = z.object({ approved: z.boolean(), approved_by: z.array(z.unknown()) })
    const [reviewers, approvals] = await Promise.all([
      this.api.get(`${route}/reviewers`, z.array(z.object({ state: z.string() }))),
      this.api.get(`${route}/approvals`, approvalsSchema),
    ])
    if (reviewers.some(({ state }) => state === 'requested_changes')) return 'changes_requested'
    // Where no approval is required, it counts as approved from the start.
    return approvals.approved && approvals.approved_by.length > 0 ? 'approved' : null
  }

  private async rootOf({ id, forked_from_project: parent }: z.infer<typeof projectSchema>) {
    let root = id
    for (let next = parent; next;) {
      root = next.id
      next = (await unlessNotFound(this.api.get(project(root), projectSchema)))?.forked_from_project
    }
    return root
  }

  private async idsOf(names: string[]): Promise<Map<string, number>> {
    const ids = new Map<string, number>()
    for (const name of names) {
      const username = name.replace(/^@/, '')
      const [user] = await this.api.get('users', z.array(userSchema), { username })
      if (user?.username.toLowerCase() === username.toLowerCase()) ids.set(name, user.id)
    }
    return ids
  }

  private requestAt(url: string) {
    const page = this.pageAt(url, 'merge_requests')
    if (!page) throw new Error(`${url} is not the address of a merge request.`)
    return { ...page, route: `${project(page.path)}/merge_requests/${page.number}` }
  }

  private pageAt(url: string, kind: string): { path: string; number: number } | undefined {
    const inner = new URL(url).pathname.slice(1 + this.hosted.folder.length)
    const [, path, found, number] = /^(.+)\/-\/(\w+)\/(\d+)$/.exec(inner) ?? []
    return path && found === kind ? { path, number: Number(number) } : undefined
  }
}
