import { z } from 'zod'
import type { CiCheck } from '#contract/delivery'
import type { IssueFilter } from '#contract/issues'
import { msg } from '#contract/message'
import type { Checkout } from '../../../git/core'
import { refusal } from '../../../system/problem'
import { oneLine } from '../../../system/text'
import { Declined, unlessNotFound } from '../cli'
import type { Forge, Found, Head, Hosted, RepositoryFacts } from '../forge'
import { GitHubApi } from './api'
import { failingPart } from './checks'
import { labelFlag, listClosing, listIssues, partsOf, readIssue } from './issues'
import { readStatus } from './status'

const listedSchema = z.object({
  url: z.string(),
  body: z.string(),
  state: z.string(),
  baseRefName: z.string(),
  isCrossRepository: z.boolean(),
  headRepositoryOwner: z.object({ login: z.string() }).nullish(),
})

const repositorySchema = z.object({
  id: z.number(),
  full_name: z.string(),
  source: z.object({ id: z.number() }).optional(),
  permissions: z.object({ push: z.boolean(), triage: z.boolean().optional() }).optional(),
})

const ACTIONS_JOB = /^\/([\w.-]+\/[\w.-]+)\/actions\/runs\/\d+\/jobs?\/(\d+)/

const ownerOf = ({ path }: RepositoryFacts) => path.slice(0, path.indexOf('/'))

/** One repository on GitHub, through `gh`. Every value is joined to its flag, so none is read as an option. */
export class GitHub implements Forge {
  private readonly api: GitHubApi
  private readonly repo: string

  constructor(
    checkout: Checkout,
    readonly hosted: Hosted,
  ) {
    this.api = new GitHubApi(checkout, hosted.host)
    this.repo = `--repo=${hosted.host}/${hosted.path}`
  }

  async describe(path: string): Promise<RepositoryFacts> {
    const found = await this.api.get(`repos/${path}`, repositorySchema)
    const { id, full_name, source, permissions: { push = true, triage = false } = {} } = found
    const rootId = source?.id ?? id
    return { path: full_name, id, rootId, mayPush: push, mayTriage: push || triage }
  }

  async labels(): Promise<string[]> {
    const args = ['label', 'list', this.repo, '--limit=1000', '--json=name']
    const labels = await this.api.cli.json(z.array(z.object({ name: z.string() })), args)
    return labels.map(({ name }) => name)
  }

  async unknownReviewers(names: string[]): Promise<string[]> {
    const unknown: string[] = []
    // A team, or a name such as `@copilot`, is left to gh.
    for (const name of names.filter((each) => !/^@|\//.test(each))) {
      const user = this.api.get(`users/${encodeURIComponent(name)}`, z.object({}))
      if (!(await unlessNotFound(user))) unknown.push(name)
    }
    return unknown
  }

  async find({ branch, fork }: Head): Promise<Found[]> {
    const fields = `--json=${Object.keys(listedSchema.shape).join(',')}`
    const args = ['pr', 'list', this.repo, `--head=${branch}`, '--state=all', '--limit=100', fields]
    // A stranger's fork may have a branch of the same name.
    return (await this.api.cli.json(z.array(listedSchema), args))
      .filter(({ isCrossRepository, headRepositoryOwner: owner }) =>
        fork ? isCrossRepository && owner?.login === ownerOf(fork) : !isCrossRepository,
      )
      .map(({ url, body, state, baseRefName: base }) => ({
        ...{ url, body, base },
        isOpen: state === 'OPEN',
      }))
  }

  async create(request: Parameters<Forge['create']>[0]): Promise<string> {
    const { base, title, body, draft, reviewers, labels } = request
    const { branch, fork } = request.head
    const head = fork ? `${ownerOf(fork)}:${branch}` : branch
    const flags = [
      ...[this.repo, `--head=${head}`, `--base=${base}`, `--title=${title}`, '--body-file=-'],
      ...(draft ? ['--draft'] : []),
      ...reviewers.map((name) => `--reviewer=${name}`),
      ...labels.map(labelFlag),
    ]
    const answer = await this.api.cli.run(['pr', 'create', ...flags], body)
    const url = /https?:\/\/\S+\/pull\/\d+/.exec(answer)?.[0]
    if (!url) throw refusal(msg('gh.noPullRequest', { answer: oneLine(answer) }))
    return url
  }

  /** Through the API, since `gh pr edit` also asks for projects, which a token may not be allowed to see. */
  async update(url: string, edit: Parameters<Forge['update']>[1]): Promise<void> {
    const { reviewers, labels, ...fields } = edit
    const { path, number } = partsOf(url)
    await this.api.send('PATCH', `repos/${path}/pulls/${number}`, fields)
    if (labels.length > 0)
      await this.api.send('POST', `repos/${path}/issues/${number}/labels`, { labels })
    if (reviewers.length === 0) return
    await this.api.send('POST', `repos/${path}/pulls/${number}/requested_reviewers`, {
      reviewers: reviewers.filter((name) => !name.includes('/')),
      team_reviewers: reviewers.flatMap((name) => name.split('/').slice(1)),
    })
  }

  status(url: string) {
    const { path, number } = partsOf(url)
    return readStatus(this.api, path, number)
  }

  async failureLog({ url }: CiCheck): Promise<string | undefined> {
    const page = URL.canParse(url) ? new URL(url) : undefined
    const [, path, job] = (page?.host === this.hosted.host && ACTIONS_JOB.exec(page.pathname)) || []
    if (!job) return undefined
    const route = `repos/${path}/actions/jobs/${job}/logs`
    // From 2.97, gh prints a log that has colours only with this flag, which earlier versions refuse.
    const log = await this.api.text(route, '--allow-escape-sequences').catch((error: unknown) => {
      if (error instanceof Declined && error.output.includes('unknown flag'))
        return this.api.text(route)
      throw error
    })
    return failingPart(log)
  }

  issues(filter: IssueFilter, limit: number) {
    return listIssues(this.api, this.hosted, filter, limit)
  }

  issue(path: string, number: number) {
    return readIssue(this.api, path, number)
  }

  closingPullRequests(path: string, number: number) {
    return listClosing(this.api, path, number)
  }
}
