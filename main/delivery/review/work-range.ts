import { msg } from '#contract/message'
import { changedFiles, type ChangedFile, type CommitRange } from '../../git/changed-files'
import type { Checkout } from '../../git/core'
import { resolvedAs } from '../../git/graft'
import { commonAncestor, mergeBase } from '../../git/history'
import { applyChange, mergeTrees } from '../../git/merge'
import { isAncestor, readBranch, resolveCommit } from '../../git/refs'
import { refusal } from '../../system/problem'
import { readLineage } from '../../tasks/lineage'
import { readSideId } from '../../tasks/side-ids'
import type { DeliveryContext } from '../context'
import { baseCommitOf, forkOf, readWorkBranch } from '../standing'
import { mergesOf } from '../task-merges'
import { isForeignIn, uncommittedTree, worktreeOf } from '../worktree-work'

export interface Work {
  range: CommitRange
  hasUncommitted: boolean
  entries: ChangedFile[]
}

/** A spawned agent is its only task, so it has one diff and one review. Each candidate has its own. */
export function scopeOf({ change }: DeliveryContext, task: string | null): string | null {
  if (task === null) return null
  const job = change.job(
    change.branchOwner && !readSideId(task) ? change.branchOwner.id : change.task(task).id,
  )
  // A diff would store the tests where the implementer can read them.
  if (job.isTester) throw refusal(msg('tester.noDiff'))
  if (job.parent && !job.isAdopted) return job.id
  return change.branchOwner ? null : job.owner.id
}

/** What a task has done so far, or with no task the whole change. Undefined before there is a branch. */
export async function readWork(
  context: DeliveryContext,
  scope: string | null,
): Promise<Work | undefined> {
  return scope === null ? readBranchWork(context) : readTaskWork(context, scope)
}

async function readBranchWork(context: DeliveryContext): Promise<Work | undefined> {
  const { repository, change } = context
  const [branch, base] = await Promise.all([readWorkBranch(context), baseCommitOf(context)])
  if (!branch || !base) return undefined
  const agent = change.branchOwner?.id
  const { tree, merging } = await inWorktree(context, agent)
  const fork = await forkOf(context, base, branch.commit, merging)
  if (!fork) return undefined

  const start = fork === branch.commit ? await startOfLandedWork(context, fork) : fork
  const range = { base: start, head: tree ?? branch.commit }
  const isForeign = agent ? await isForeignIn(context, agent) : () => false
  const entries = (await changedFiles(repository, range)).filter(({ path }) => !isForeign(path))
  return { range, entries, hasUncommitted: tree !== undefined }
}

/** Once the base holds the work, Git no longer tells where it began. */
async function startOfLandedWork(context: DeliveryContext, head: string): Promise<string> {
  const { repository, change, record } = context
  const { landing } = record.read()
  if (landing?.head === head) return landing.fork
  if (change.branchOwner) return change.branchOwner.place.base
  const merges = await Promise.all(change.tasks.map(({ id }) => mergesOf(context, id)))
  const starts = merges.flatMap(([first]) => first?.onto ?? [])
  return starts.length > 0 ? commonAncestor(repository, starts) : head
}

async function readTaskWork(context: DeliveryContext, task: string): Promise<Work | undefined> {
  const { repository, change } = context
  const { place } = change.job(task)
  const [branch, merges, { tree, merging }] = await Promise.all([
    readBranch(repository, place.branch),
    mergesOf(context, task),
    inWorktree(context, task),
  ])
  const parts: CommitRange[] = []
  for (const { onto, id } of merges)
    parts.push({ base: await withUpdate(context, onto, [id]), head: id })
  const fork = branch && (await mergeBase(repository, place.base, branch.commit, ...merging))
  if (fork && (tree || fork !== branch.commit || parts.length === 0))
    parts.push({
      base: await withUpdate(context, fork, [branch.commit, ...merging]),
      head: tree ?? branch.commit,
    })
  const [first, last] = [parts[0], parts.at(-1)]
  if (!first || !last) return undefined

  const range = { base: await withoutOwnParts(repository, first, parts.slice(1)), head: last.head }
  const isForeign = await isForeignIn(context, task)
  let entries = (await changedFiles(repository, range)).filter(({ path }) => !isForeign(path))
  if (parts.length > 1) {
    const own = await Promise.all(parts.map((part) => changedFiles(repository, part)))
    const paths = new Set(own.flat().map(({ path }) => path))
    entries = entries.filter(({ path }) => paths.has(path))
  }
  return { range, entries, hasUncommitted: tree !== undefined }
}

/**
 * A task that merges an update from the base is compared with Git's own merge, conflict markers included. Its diff
 * then shows how it resolved them, as `git show --remerge-diff` does.
 */
async function withUpdate(
  { repository, change }: DeliveryContext,
  base: string,
  heads: string[],
): Promise<string> {
  for (const { commit } of readLineage(change).bases.toReversed()) {
    if (await isAncestor(repository, commit, base)) break
    for (const head of heads)
      if (await isAncestor(repository, commit, head))
        return (await mergeTrees(repository, base, commit)).tree
  }
  return base
}

/** Between a task's first merge and its rework lie other tasks and updates from the base. They count as its base. */
async function withoutOwnParts(
  repository: Checkout,
  first: CommitRange,
  later: CommitRange[],
): Promise<string> {
  let { base, head: from } = first
  for (const part of later) {
    const merged = await applyChange(repository, { from, to: part.base, onto: base })
    // Where others have edited its lines, showing theirs too is better than hiding its own.
    base = await resolvedAs(repository, merged, base)
    from = part.head
  }
  return base
}

/** `merging` is what an unfinished merge brought in, which is not the task's own work. */
async function inWorktree(context: DeliveryContext, task: string | undefined) {
  const worktree = task && worktreeOf(context, task)
  if (!worktree) return { tree: undefined, merging: [] }
  const [tree, merging] = await Promise.all([
    uncommittedTree(context, task),
    resolveCommit(worktree, 'MERGE_HEAD'),
  ])
  return { tree, merging: merging ? [merging] : [] }
}
