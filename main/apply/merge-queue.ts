import fs from 'node:fs'
import path from 'node:path'
import type { CheckRun } from '#contract/evidence'
import type { Reason } from '#contract/reason'
import { commitTree, type Commit } from '../git/commit'
import type { Checkout } from '../git/core'
import { mergeTrees, type MergedTree } from '../git/merge'
import { isAncestor, moveBranch, readBranch, type Branch } from '../git/refs'
import { updateSubmodules } from '../git/submodules'
import { addWorktree, isWorktree, removeUntracked, resetWorktree } from '../git/worktree'
import type { Config } from '../specs/config'
import { refusal } from '../system/problem'
import { copyMissing } from './copied-files'
import type { SharedMerge } from './lock'
import type { RunContext } from './run-context'
import { filesToCopy } from './task-worktree'
import { hasFailed } from './verification'
import { forgetSetup } from './worktree-setup'

export interface MergeRequest {
  /** The commit that passed the gate. */
  head: Commit
  message: string
  /** The tree that the gate's checks are known to have run on. */
  checkedTree: string | null
  /** Checks a merged tree that nobody has checked yet. Null if there is nothing to run. */
  verify: ((commit: string) => Promise<CheckRun[]>) | null
  isPaused(): boolean
  /** Set where other clones merge into the same branch. */
  shared?: SharedMerge
  report(reason: Reason): void
  /** The last moment to refuse, and to save the intent, before the branch moves. */
  beforeAdvance(commit: string, checks: CheckRun[]): void
}

export type MergeResult =
  | { kind: 'merged' }
  /** It leaves the queue, so that the others do not wait for it. */
  | { kind: 'paused' }
  | { kind: 'conflict'; files: string[] }
  | { kind: 'failed'; checks: CheckRun[] }
  /** Moving a branch under a checkout would change what its owner sees as uncommitted. */
  | { kind: 'checked_out'; folder: string }

/** Where each run last moved its branch. */
const lastMerges = new WeakMap<RunContext, string>()

/** Merges one task at a time: merge, check the result, then advance the branch to exactly that commit. */
export function mergeTask(
  context: RunContext,
  request: MergeRequest,
  signal: AbortSignal,
): Promise<MergeResult> {
  return context.change.mergeQueue.run(async () => {
    for (;;) {
      const result = await attemptMerge(context, request, signal)
      if (result) return result
    }
  }, signal)
}

/** Undefined if the branch was moved from outside meanwhile, which voids the checks. */
async function attemptMerge(
  context: RunContext,
  request: MergeRequest,
  signal: AbortSignal,
): Promise<MergeResult | undefined> {
  const { repository, change } = context
  const { head, message, checkedTree, verify, shared } = request
  const waiter = { signal, report: (why: Reason) => request.report(why) }
  await shared?.catchUp(waiter)
  const { tip, tree, conflicts } = await mergeWithTip(context, head.id)
  if (tip.checkedOutIn) return { kind: 'checked_out', folder: tip.checkedOutIn }
  if (conflicts.length > 0) return { kind: 'conflict', files: conflicts }
  const addsNothing = tree === tip.tree && (await isAncestor(repository, head.id, tip.commit))
  const commit = addsNothing
    ? tip.commit
    : await commitTree(repository, { tree, parents: [tip.commit, head.id], message })

  let checks: CheckRun[] = []
  if (verify && tree !== checkedTree) {
    checks = await verify(commit)
    if (checks.some(hasFailed)) return { kind: 'failed', checks }
    const now = await readTip(context)
    if (now.commit !== tip.commit || now.checkedOutIn) return undefined
  }
  if (request.isPaused()) return { kind: 'paused' }
  request.beforeAdvance(commit, checks)
  if (shared) return (await shared.publish(commit, waiter)) ? { kind: 'merged' } : undefined
  await moveBranch(repository, change.branch, { from: tip.commit, to: commit })
  lastMerges.set(context, commit)
  return { kind: 'merged' }
}

/** The branch is nearly always where the last merge left it, so merging need not wait to hear that. */
async function mergeWithTip(
  context: RunContext,
  head: string,
): Promise<MergedTree & { tip: Branch }> {
  const { repository } = context
  const guess = lastMerges.get(context)
  const [tip, guessed] = await Promise.all([
    readTip(context),
    guess ? mergeTrees(repository, guess, head).catch(() => undefined) : undefined,
  ])
  const merged = tip.commit === guess ? guessed : undefined
  return { tip, ...(merged ?? (await mergeTrees(repository, tip.commit, head))) }
}

export async function readTip({ repository, change }: RunContext): Promise<Branch> {
  const name = change.branch
  const tip = await readBranch(repository, name)
  if (!tip)
    throw refusal(
      `The branch ${name} was deleted during the run.`,
      'Restore it, or run again to start it anew.',
    )
  return tip
}

/** The queue's own worktree, at a commit. Nobody works in it, so it holds nothing that could be lost. */
export async function openMergeWorktree(
  context: Pick<RunContext, 'repository' | 'store' | 'change' | 'worktreeQueue'>,
  commit: string,
  config: Config,
): Promise<Checkout> {
  const { repository, store, change, worktreeQueue } = context
  const copy = await filesToCopy(repository, config)
  const checkout = { ...repository, folder: store.mergeWorktree(change.name) }
  if (isWorktree(checkout.folder)) await reuseWorktree(checkout, commit, copy)
  else await worktreeQueue.run(() => addWorktree(repository, checkout.folder, { detachAt: commit }))
  if (config.worktree.submodules) await updateSubmodules(checkout)
  await copyMissing(repository.folder, checkout.folder, copy)
  return checkout
}

async function reuseWorktree(checkout: Checkout, commit: string, copy: string[]): Promise<void> {
  const { removedUntracked } = await resetWorktree(checkout, commit, copy)
  // What went may have been made by the set-up.
  if (removedUntracked) forgetSetup(checkout.folder)
  // The user may have edited a file such as `.env` since. Folders are too large to copy each time.
  const isFile = (entry: string) =>
    fs.statSync(path.join(checkout.folder, entry), { throwIfNoEntry: false })?.isFile()
  await removeUntracked(checkout, copy.filter(isFile))
}
