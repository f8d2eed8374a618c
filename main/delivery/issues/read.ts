import { MAX_ISSUES, type IssueFilter, type ListedIssue } from '#contract/issues'
import { joined, msg } from '#contract/message'
import { secretsIn, withoutSecrets } from '../../gate/secrets/leaks'
import type { Checkout } from '../../git/core'
import type { Config } from '../../specs/config'
import { quote } from '../../specs/findings'
import { JobQueue } from '../../system/async'
import { badInput, explained, ProblemError } from '../../system/problem'
import type { QuotedIssue } from '../../tasks/issues'
import { Declined } from '../forge/cli'
import type { Forge, Issue } from '../forge/forge'
import { openForge } from '../forge/locate'
import { parseIssueName, referenceTo, type IssueName } from './names'
import { quoteIssue, visibleText } from './quote'

export const READ_AT_ONCE = 4

export async function listIssues(
  repository: Checkout,
  config: Config,
  filter: IssueFilter,
): Promise<{ issues: ListedIssue[]; hasMore: boolean }> {
  const forge = await openForge(repository, config.pr.remote)
  const found = await matching(forge, filter)
  return { issues: found.slice(0, MAX_ISSUES), hasMore: found.length > MAX_ISSUES }
}

/** The named issues, and then those that the filter finds, oldest first and without repeats. */
export async function readIssues(
  repository: Checkout,
  config: Config,
  { issues: named = [], issueFilter }: { issues?: string[]; issueFilter?: IssueFilter },
): Promise<QuotedIssue[]> {
  if (named.length === 0 && !issueFilter) return []
  const forge = await openForge(repository, config.pr.remote)
  const names: IssueName[] = named.map((name) => parseIssueName(name, forge.hosted))
  if (issueFilter) {
    const found = await matching(forge, issueFilter)
    if (found.length === 0) throw noMatch(forge, issueFilter)
    names.push(...found.toSorted((a, b) => a.number - b.number))
  }
  const distinct = new Map(names.map((name) => [referenceTo(name).toLowerCase(), name]))
  if (distinct.size > MAX_ISSUES) throw badInput(explained('issue.tooMany', { limit: MAX_ISSUES }))

  const queue = new JobQueue(() => READ_AT_ONCE)
  const issues = await Promise.all(
    [...distinct.values()].map((name) => queue.run(() => readOpenIssue(forge, name))),
  )
  // People paste keys into issues, and these texts go into files that the user commits.
  const texts = issues.flatMap(({ title, body, comments }) => [
    ...[title, body],
    ...comments.map(({ text }) => text),
  ])
  const secrets = await secretsIn(repository, config, texts.map(visibleText).join('\n'))
  return issues.map((issue) => quoteIssue(issue, (text) => withoutSecrets(text, secrets)))
}

/** For each reference, the addresses of the open pull requests that would close that issue. */
export async function findClosingPullRequests(
  repository: Checkout,
  config: Config,
  references: string[],
): Promise<Map<string, string[]>> {
  const forge = await openForge(repository, config.pr.remote)
  const queue = new JobQueue(() => READ_AT_ONCE)
  const found = references.map((reference) =>
    queue.run(async () => {
      const { repository: path, number } = parseIssueName(reference, forge.hosted)
      return [reference, await forge.closingPullRequests(path, number)] as const
    }),
  )
  return new Map(await Promise.all(found))
}

/** One more than the limit, which tells that there are too many. */
async function matching(forge: Forge, filter: IssueFilter) {
  try {
    return await forge.issues(filter, MAX_ISSUES + 1)
  } catch (error) {
    if (!(error instanceof Declined)) throw error
    const remedy = msg('issue.elsewhere', { repository: forge.hosted.path })
    throw new ProblemError(error.problems.map((problem) => ({ ...problem, remedy })))
  }
}

async function readOpenIssue(forge: Forge, name: IssueName): Promise<Issue> {
  const issue = await forge.issue(name.repository, name.number)
  if (issue?.isOpen) return issue
  const reference = referenceTo(name)
  if (issue) throw badInput(explained('issue.closed', { reference }))
  throw badInput({
    message: msg('issue.missing', { reference }),
    remedy: msg('issue.elsewhere', { repository: forge.hosted.path }),
  })
}

function noMatch({ hosted }: Forge, { labels = [], milestone, search }: IssueFilter): ProblemError {
  const terms = [
    ...labels.map((name) => msg('issue.label', { name: quote(name) })),
    ...(milestone ? [msg('issue.milestone', { name: quote(milestone) })] : []),
    ...(search ? [quote(search)] : []),
  ]
  return badInput(
    explained('issue.noMatch', { repository: hosted.path, terms: joined(terms, 'names') }),
  )
}
