import { z } from 'zod'
import type { IssueFilter, ListedIssue } from '#contract/issues'
import { text } from '../answers'
import { unlessNotFound } from '../cli'
import type { Issue } from '../forge'
import { project, type GitLabApi } from './api'
import { readNotes, userSchema } from './notes'

const issueSchema = z.object({
  iid: z.number(),
  title: z.string(),
  description: text,
  state: z.string(),
  web_url: z.string(),
  author: userSchema,
  labels: z.array(z.string()),
  milestone: z.object({ title: z.string() }).nullable(),
  references: z.object({ full: z.string() }),
})

export async function listIssues(
  api: GitLabApi,
  path: string,
  { labels, milestone, search }: IssueFilter,
  limit: number,
): Promise<ListedIssue[]> {
  const query = { state: 'opened', labels: labels?.join(',') || undefined, milestone, search }
  return (await api.list(`${project(path)}/issues`, issueSchema, query, limit)).map(toListed)
}

export async function readIssue(
  api: GitLabApi,
  path: string,
  number: number,
): Promise<Issue | undefined> {
  const route = `${project(path)}/issues/${number}`
  const issue = await unlessNotFound(api.get(route, issueSchema))
  if (!issue) return undefined
  return {
    ...toListed(issue),
    isOpen: issue.state === 'opened',
    author: issue.author.username,
    body: issue.description,
    comments: await readNotes(api, path, route),
  }
}

const closingSchema = z.object({ web_url: z.string(), state: z.string() })

export async function listClosing(api: GitLabApi, path: string, number: number): Promise<string[]> {
  const route = `${project(path)}/issues/${number}/closed_by`
  const linked = (await unlessNotFound(api.list(route, closingSchema))) ?? []
  return linked.filter(({ state }) => state === 'opened').map(({ web_url: url }) => url)
}

function toListed(issue: z.infer<typeof issueSchema>): ListedIssue {
  const { iid: number, title, web_url: url, labels, milestone, references } = issue
  const repository = references.full.replace(/#\d+$/, '')
  return { repository, number, title, url, labels, milestone: milestone?.title ?? null }
}
