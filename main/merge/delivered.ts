import { listCommits } from '../git/commit-log'
import { gitFields, type Checkout } from '../git/core'
import { graft } from '../git/graft'
import { countCommits, mergeBase } from '../git/history'
import { holdsWork } from '../git/merge'
import { isAncestor, resolveCommit } from '../git/refs'
import type { JobGroup } from '../tasks/job'
import { foreignBases, readLineage, type Delivered } from '../tasks/lineage'

/** How many of the work's newest commits are looked for in a squash that someone else made. */
const MAX_CANDIDATES = 50

/** Where `head`'s history meets each base that holds none of the work. */
export async function foreignUnder(
  repository: Checkout,
  group: JobGroup,
  head: string,
): Promise<string[]> {
  const met: string[] = []
  for (const base of foreignBases(readLineage(group))) {
    const commit =
      (await resolveCommit(repository, base)) && (await mergeBase(repository, base, head))
    if (commit) met.push(commit)
  }
  return met
}

/** Whether `target` has the group's own work up to `commit`: merged, squashed or a commit for each task, by us or by anyone. */
export async function holdsOwnWork(
  repository: Checkout,
  group: JobGroup,
  target: string,
  commit: string,
): Promise<boolean> {
  if (await isAncestor(repository, commit, target)) return true
  const before: Delivered[] = []
  for (const delivery of readLineage(group).deliveries) {
    if (!(await isAncestor(repository, commit, delivery.head))) before.push(delivery)
    // Later edits of the same lines hide a delivery from any comparison of contents.
    else if (await isAncestor(repository, delivery.commit, target)) return true
  }
  const earlier = await lastHeld(repository, group, target, before)
  return holdsAfter(repository, group, { target, commit, earlier })
}

/** The newest commit up to which `target` has the work. */
export async function lastDelivered(
  repository: Checkout,
  group: JobGroup,
  { target, head, foreign }: { target: string; head: string; foreign: string[] },
): Promise<string | undefined> {
  const earlier = await lastHeld(repository, group, target, readLineage(group).deliveries)
  const known = [...foreign, ...(earlier ? [earlier] : [])]
  const holds = (commit: string) => holdsAfter(repository, group, { target, commit, earlier })
  return (await findSquashed(repository, { target, head, known }, holds)) ?? earlier
}

/** The work of the last of these deliveries that `target` has. */
async function lastHeld(
  repository: Checkout,
  group: JobGroup,
  target: string,
  deliveries: Delivered[],
): Promise<string | undefined> {
  let earlier: string | undefined
  const unknown: string[] = []
  for (const { head, commit } of deliveries.toReversed()) {
    if (!(await resolveCommit(repository, head))) continue
    if (await isAncestor(repository, commit, target)) {
      earlier = head
      break
    }
    unknown.unshift(head)
  }
  for (const commit of unknown)
    if (await holdsAfter(repository, group, { target, commit, earlier })) earlier = commit
  return earlier
}

/**
 * Whether `target`, which has the work up to `earlier`, also has what `commit` made of it. Comparing the whole work
 * would not do: once it takes back a part of what was delivered, the target has all that is left.
 */
async function holdsAfter(
  repository: Checkout,
  group: JobGroup,
  { target, commit, earlier }: { target: string; commit: string; earlier: string | undefined },
): Promise<boolean> {
  const foreign = await foreignUnder(repository, group, commit)
  if (!earlier) return holdsWork(repository, target, commit, foreign)
  const isAmended = await wasAmended(repository, group, earlier, commit)
  const tip = isAmended ? await graft(repository, commit, [commit, earlier]) : commit
  return holdsWork(repository, target, tip, [...foreign, earlier])
}

/** An agent that amends or rebases what was delivered goes on from it. A rewind does not. */
export async function wasAmended(
  repository: Checkout,
  { branchOwner }: JobGroup,
  delivered: string,
  head: string,
): Promise<boolean> {
  if (!branchOwner || (await isAncestor(repository, delivered, head))) return false
  for (const snapshot of branchOwner.state.snapshots)
    if (snapshot.cause === 'rewind' && (await isAncestor(repository, delivered, snapshot.commit)))
      return false
  return !(await isAncestor(repository, head, delivered))
}

/** A squash by hand, or on a forge, leaves no trace but its contents. */
async function findSquashed(
  repository: Checkout,
  { target, head, known }: { target: string; head: string; known: string[] },
  holds: (commit: string) => Promise<boolean>,
): Promise<string | undefined> {
  const fork = await mergeBase(repository, head, target, ...known)
  if (!fork || fork === head || (await countCommits(repository, target, [head])) === 0)
    return undefined
  const filesOf = (...args: string[]) =>
    gitFields(repository, [...args.toSpliced(1, 0, '--name-only', '--no-renames', '-z'), '--'])
  const touchedBy = (...range: string[]) =>
    filesOf(
      'log',
      '--first-parent',
      '--diff-merges=first-parent',
      '--no-show-signature',
      '--format=',
      ...range,
    )
  const theirs = new Set(await touchedBy(target, '--not', head))
  const range = [head, '--not', target, ...known]
  if (!(await touchedBy(...range)).some((file) => theirs.has(file))) return undefined

  const chain = await listCommits(repository, ['--first-parent', ...range])
  for (const { id } of chain.slice(-MAX_CANDIDATES).reverse()) {
    const since = (await mergeBase(repository, id, target, ...known)) ?? fork
    const files = await filesOf('diff-tree', '-r', since, id)
    const mayHold = files.length > 0 && files.every((file) => theirs.has(file))
    if (mayHold && (await holds(id))) return id
  }
  return undefined
}
