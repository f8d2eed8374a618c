import type { MergeSide, WorkMerge } from '../../gate/resolution/dropped-changes'
import { listCommits } from '../../git/commit-log'
import type { Checkout } from '../../git/core'
import { stagedMerge } from '../../git/merge'
import { isAncestor } from '../../git/refs'
import type { Job } from '../../tasks/job'

interface Range {
  base: string
  head: string
}

/**
 * The merges in a job's work that have yet to pass, oldest first: each that had conflicts, and an update from the
 * user's branch. They are read from Git, so a merge that the agent made by itself counts too.
 */
export async function findWorkMerges(
  repository: Checkout,
  job: Job,
  range: Range,
): Promise<WorkMerge[]> {
  const { worktree, lastMerge } = job.state
  const update = worktree.update?.commit
  const known = [range.base, update ?? [], lastMerge?.head ?? []].flat()
  const revisions = ['--merges', '--ignore-missing', range.head, '--not', ...known]
  const commits = await listCommits(repository, revisions)
  const read = async (ours: string, theirs: string, until?: string): Promise<WorkMerge> => ({
    ...(await stagedMerge(repository, ours, theirs)),
    ours: await sideOf(repository, job, ours, range.base),
    theirs: await sideOf(repository, job, theirs, range.base, { isIncoming: true }),
    until,
  })

  const merges: WorkMerge[] = []
  for (const [index, { parents }] of commits.entries()) {
    const [ours = '', theirs = ''] = parents
    const merge = await read(ours, theirs, commits[index + 1]?.parents[0])
    if (merge.conflicts.length > 0 || (theirs === update && merge.ours.isSettled))
      merges.push(merge)
  }
  if (merges.length > 0) return merges

  // An agent that aborts the merge, and then rebases or starts anew, leaves no merge commit.
  const incoming = update ?? range.base
  const before = await workBefore(repository, job, incoming, range)
  const merge = before ? await read(before, incoming) : undefined
  return merge && merge.conflicts.length > 0 ? [merge] : []
}

/** The job's work as it was before `incoming` came in, if its history no longer shows that merge. */
async function workBefore(
  repository: Checkout,
  { state, destination }: Job,
  incoming: string,
  { base, head }: Range,
): Promise<string | undefined> {
  const { worktree, evidence, snapshots, lastMerge } = state
  if (worktree.update && !(await isAncestor(repository, incoming, head))) return head
  if (destination.kind === 'own' && !worktree.update) return undefined
  if (destination.kind === 'shared' && worktree.update) return base
  const rewoundAt = snapshots.findLast(({ cause }) => cause === 'rewind')?.at ?? ''
  for (const { commit, at } of evidence.rounds.toReversed()) {
    if (at < rewoundAt || (destination.kind === 'shared' && commit === lastMerge?.head)) break
    if (await isAncestor(repository, incoming, commit)) continue
    return (await isAncestor(repository, commit, head)) ? undefined : commit
  }
  return undefined
}

async function sideOf(
  repository: Checkout,
  { id, state, destination }: Job,
  commit: string,
  base: string,
  { isIncoming = false } = {},
): Promise<MergeSide> {
  const { update } = state.worktree
  if (commit === update?.commit) return { commit, name: update.name, isSettled: true }
  if (await isAncestor(repository, commit, base)) {
    const name = destination.kind === 'shared' ? destination.branch : commit.slice(0, 12)
    return { commit, name, isSettled: true }
  }
  // A newer update has taken this one's place.
  if (isIncoming && update && (await isAncestor(repository, commit, update.commit)))
    return { commit, name: update.name, isSettled: true }
  return { commit, name: id, isSettled: commit === state.lastMerge?.head }
}
