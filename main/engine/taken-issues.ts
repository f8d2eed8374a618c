import { msg, type Message } from '#contract/message'
import type { Problem } from '#contract/problem'
import type { Caller } from '../apply/consent'
import { DeliveryRecord } from '../delivery/delivery-record'
import { linkedReferences } from '../delivery/issues/linked'
import { referenceTo, type IssueName } from '../delivery/issues/names'
import { findClosingPullRequests, READ_AT_ONCE } from '../delivery/issues/read'
import { targetOf } from '../delivery/naming'
import { openPullRequestUrl, refreshPullRequest } from '../delivery/pull-request/follow'
import { JobQueue } from '../system/async'
import { unlessProblem } from '../system/problem'
import type { JobGroup } from '../tasks/job'
import { deliveryContext } from './delivery-context'
import type { Project } from './project'

/** The picker lists issues anew for each search, and must not ask the forge about the same pull requests each time. */
const PICKER_MAX_AGE_MS = 60_000

/** An agent or a change that has taken an issue. */
interface Taker {
  name: string
  /** In lower case. */
  references: string[]
  /** The address of its open pull request. */
  url: string | undefined
}

/** Gives, for each of these issues, the agents and changes that have taken it. */
export async function issueTakers(
  project: Project,
  caller: Caller,
  issues: IssueName[],
): Promise<(issue: IssueName) => Message[]> {
  const takers = await findTakers(project, caller, issues.map(referenceTo), PICKER_MAX_AGE_MS)
  return (issue) =>
    takersOf(referenceTo(issue), takers).map(({ name, url }) =>
      url ? msg('issue.takerWithPullRequest', { name }) : name,
    )
}

/** `own` are the new work itself, and what it takes over from. */
export async function warnOfTakenIssues(
  project: Project,
  caller: Caller,
  issues: IssueName[],
  own: (string | undefined)[],
): Promise<Problem[]> {
  const references = issues.map(referenceTo)
  const takers = await findTakers(project, caller, references)
  const atWork = takers.filter(({ name, url }) => !url && !own.includes(name))
  return [
    ...references.flatMap((reference): Problem[] => {
      const names = takersOf(reference, atWork).map(({ name }) => name)
      const message = msg('issue.taken', { reference, names })
      return names.length > 0 ? [{ code: 'bad_input', message }] : []
    }),
    ...(await describePullRequests(project, caller, references, takers)),
  ]
}

/** The open pull requests that a new one for this work would duplicate. */
export async function warnOfDuplicates(
  project: Project,
  caller: Caller,
  group: JobGroup,
): Promise<Problem[]> {
  const references = linkedReferences(project.store.root, group)
  const takers = await findTakers(project, caller, references)
  const warnings = await describePullRequests(project, caller, references, takers)
  if (warnings.length === 0) return []
  // A push to its own pull request, which may have been opened by hand, opens no second one.
  const context = deliveryContext(project, group, caller)
  const own = await refreshPullRequest(context).catch(() => context.record.read().pullRequest)
  return own?.state === 'open' ? [] : warnings
}

/** Work holds its issues until it has landed or is put away, and in any case while its pull request is open. */
async function findTakers(
  project: Project,
  caller: Caller,
  wanted: string[],
  maxAgeMs = 0,
): Promise<Taker[]> {
  if (wanted.length === 0) return []
  const { roster, files, landings, store } = project
  const present = new Set<JobGroup>([...roster.present, ...files.changes.present])
  const queue = new JobQueue(() => READ_AT_ONCE)
  const groups = new Set([...present, ...roster.all, ...files.changes.all])
  const takers = [...groups].map(async (group) => {
    const record = unlessProblem(() => new DeliveryRecord(group).read())
    const isProposed = record?.pullRequest?.state === 'open'
    const isAtWork = present.has(group) && landings.stateOf(group) !== 'landed'
    if (!isProposed && !isAtWork) return []
    const references = [
      ...(unlessProblem(() => linkedReferences(store.root, group)) ?? []),
      // A deleted change has lost the file that names its issues.
      ...(isProposed ? record.closing : []),
    ].map((reference) => reference.toLowerCase())
    if (!wanted.some((reference) => references.includes(reference.toLowerCase()))) return []
    const url = isProposed
      ? await queue.run(() => openPullRequestUrl(deliveryContext(project, group, caller), maxAgeMs))
      : undefined
    return url || isAtWork ? [{ name: targetOf(group), references, url }] : []
  })
  return (await Promise.all(takers)).flat()
}

function takersOf(reference: string, takers: Taker[]): Taker[] {
  return takers.filter(({ references }) => references.includes(reference.toLowerCase()))
}

/** The forge also knows other people's, but not those of ours that are only part of an issue. */
async function describePullRequests(
  project: Project,
  caller: Caller,
  references: string[],
  takers: Taker[],
): Promise<Problem[]> {
  if (references.length === 0) return []
  const closing = await findClosingPullRequests(
    project.checkoutOf(caller),
    project.files.config,
    references,
  ).catch((error: unknown) => {
    project.services.log.warn({ err: error }, "An issue's pull requests could not be listed")
    return undefined
  })
  return references.flatMap((reference) => {
    const ours = takersOf(reference, takers)
    const theirs = closing?.get(reference)?.filter((url) => !ours.some((each) => each.url === url))
    return [
      ...ours.flatMap(({ name, url }) =>
        url ? msg('issue.hasOurPullRequest', { reference, name, url }) : [],
      ),
      ...(theirs ?? []).map((url) => msg('issue.hasPullRequest', { reference, url })),
    ].map((message): Problem => ({ code: 'bad_input', message }))
  })
}
