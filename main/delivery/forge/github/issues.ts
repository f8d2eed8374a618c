import { z } from 'zod'
import type { IssueFilter, ListedIssue } from '#contract/issues'
import { text } from '../answers'
import { unlessNotFound } from '../cli'
import type { Hosted, Issue } from '../forge'
import { allPages, connection, nodes, PAGE_INFO, type GitHubApi } from './api'
import { COMMENT_FIELDS, commentSchema, toRemarks } from './comments'

const labelSchema = z.object({ name: z.string() })

const listedSchema = z.object({
  number: z.number(),
  title: z.string(),
  url: z.string(),
  labels: z.array(labelSchema),
  milestone: z.object({ title: z.string() }).nullable(),
})

export async function listIssues(
  api: GitHubApi,
  { host, path }: Hosted,
  { labels = [], milestone, search }: IssueFilter,
  limit: number,
): Promise<ListedIssue[]> {
  // gh would take a title such as 2027 for a milestone's number.
  const isNumeric = /^[+-]?\d+$/.test(milestone ?? '')
  const terms = [search, isNumeric && `milestone:"${milestone}"`].filter(Boolean).join(' ')
  const flags = [
    ...[`--repo=${host}/${path}`, '--state=open', `--limit=${limit}`],
    ...labels.map(labelFlag),
    ...(milestone && !isNumeric ? [`--milestone=${milestone}`] : []),
    ...(terms ? [`--search=${terms}`] : []),
    `--json=${Object.keys(listedSchema.shape).join(',')}`,
  ]
  return (await api.cli.json(z.array(listedSchema), ['issue', 'list', ...flags])).map(toListed)
}

/** gh reads the value as a line of CSV, and a label may have a comma or a quote. */
export function labelFlag(label: string): string {
  return `--label="${label.replaceAll('"', '""')}"`
}

/** Unlike `gh issue view`, this finds no pull request under the number. */
const QUERY = `query WavedeckIssue($owner: String!, $name: String!, $number: Int!, $comments: String) {
  repository(owner: $owner, name: $name) {
    viewerPermission
    issue(number: $number) {
      number title url state body author { login } milestone { title }
      labels(first: 100) { nodes { name } }
      comments(first: 100, after: $comments) { nodes { ${COMMENT_FIELDS} } ${PAGE_INFO} }
    }
  }
}`

const answerSchema = z.object({
  viewerPermission: text,
  issue: listedSchema.extend({
    state: z.string(),
    body: text,
    author: z.object({ login: z.string() }).nullable(),
    labels: z.object({ nodes: nodes(labelSchema) }).transform((labels) => labels.nodes),
    comments: connection(commentSchema),
  }),
})

export async function readIssue(
  api: GitHubApi,
  path: string,
  number: number,
): Promise<Issue | undefined> {
  const pages = await unlessNotFound(
    allPages(
      (cursors) => api.query(path, QUERY, { ...cursors, number }, answerSchema),
      ({ issue: { comments } }) => ({ comments }),
    ),
  )
  if (!pages) return undefined
  const [{ viewerPermission, issue }] = pages
  const comments = pages.flatMap((page) => page.issue.comments.nodes)
  return {
    ...toListed(issue),
    isOpen: issue.state === 'OPEN',
    author: issue.author?.login ?? '',
    body: issue.body,
    comments: await toRemarks(api, { path, viewerPermission }, comments),
  }
}

/** A query of its own, so that a GitHub that is too old for this field can still give its issues. */
const CLOSING_QUERY = `query WavedeckClosing($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) {
    issue(number: $number) { closedByPullRequestsReferences(first: 100) { nodes { url state } } }
  }
}`

const closingSchema = z.object({
  issue: z.object({
    closedByPullRequestsReferences: z.object({
      nodes: nodes(z.object({ url: z.string(), state: z.string() })),
    }),
  }),
})

export async function listClosing(api: GitHubApi, path: string, number: number): Promise<string[]> {
  const answer = await unlessNotFound(api.query(path, CLOSING_QUERY, { number }, closingSchema))
  const linked = answer?.issue.closedByPullRequestsReferences.nodes ?? []
  return linked.filter(({ state }) => state === 'OPEN').map(({ url }) => url)
}

function toListed({ number, title, url, labels, milestone }: z.infer<typeof listedSchema>) {
  return {
    ...{ repository: partsOf(url).path, number, title, url },
    labels: labels.map(({ name }) => name),
    milestone: milestone?.title ?? null,
  }
}

/** The repository and the number in the address of an issue or a pull request. */
export function partsOf(url: string): { path: string; number: number } {
  const [, owner, name, , number] = new URL(url).pathname.split('/')
  return { path: `${owner}/${name}`, number: Number(number) }
}
