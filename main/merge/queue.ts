import type { CheckRun, Override } from '#contract/evidence'
import { msg } from '#contract/message'
import type { Reason } from '#contract/reason'
import { hasFailed } from '../gate/check-runner'
import { commitTree, type Commit } from '../git/commit'
import type { Checkout } from '../git/core'
import { mergeTrees } from '../git/merge'
import { isAncestor, moveBranch, readBranch, type Branch } from '../git/refs'
import type { SharedMerge } from '../locks/lock'
import { refusal } from '../system/problem'
import { oneLine } from '../system/text'
import type { Job } from '../tasks/job'

export interface MergeRequest {
  job: Job
  repository: Checkout
  /** The commit that passed the gate. */
  head: Commit
  override: Override | null
  /** The tree that the gate's checks are known to have run on. */
  checkedTree: string | null
  /** Checks a tree that nobody has checked yet. Null if there is nothing to run. */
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

/** Brings one job at a time to its destination: merge, check the result, then advance the branch to exactly that commit. */
export function mergeJob(request: MergeRequest, signal: AbortSignal): Promise<MergeResult> {
  const { group } = request.job
  return group.mergeQueue.run(async () => {
    if (group.destination.kind === 'own') return passInPlace(request)
    for (;;) {
      const result = await tryMerge(request, signal)
      if (result) return result
    }
  }, signal)
}

/** Work on a branch of its own is at its destination already, and stays there until the user lands it. */
async function passInPlace(request: MergeRequest): Promise<MergeResult> {
  const { head, verify, checkedTree } = request
  const checks = verify && head.tree !== checkedTree ? await verify(head.id) : []
  if (checks.some(hasFailed)) return { kind: 'failed', checks }
  request.beforeAdvance(head.id, checks)
  return { kind: 'merged' }
}

/** Undefined if the branch was moved from outside meanwhile, which voids the checks. */
async function tryMerge(
  request: MergeRequest,
  signal: AbortSignal,
): Promise<MergeResult | undefined> {
  const { job, repository, head, checkedTree, verify, shared } = request
  const { branch } = job.destination
  const waiter = { signal, report: (why: Reason) => request.report(why) }
  await shared?.catchUp(waiter)

  const tip = await readTip(repository, branch)
  if (tip.checkedOutIn) return { kind: 'checked_out', folder: tip.checkedOutIn }
  const { tree, conflicts } = await mergeTrees(repository, tip.commit, head.id)
  if (conflicts.length > 0) return { kind: 'conflict', files: conflicts }
  const addsNothing = tree === tip.tree && (await isAncestor(repository, head.id, tip.commit))
  const commit = addsNothing
    ? tip.commit
    : await commitTree(repository, {
        tree,
        parents: [tip.commit, head.id],
        message: mergeMessage(request),
      })

  let checks: CheckRun[] = []
  if (verify && tree !== checkedTree) {
    checks = await verify(commit)
    if (checks.some(hasFailed)) return { kind: 'failed', checks }
    const now = await readTip(repository, branch)
    if (now.commit !== tip.commit || now.checkedOutIn) return undefined
  }

  if (request.isPaused()) return { kind: 'paused' }
  request.beforeAdvance(commit, checks)
  if (shared) return (await shared.publish(commit, waiter)) ? { kind: 'merged' } : undefined
  await moveBranch(repository, branch, { from: tip.commit, to: commit })
  return { kind: 'merged' }
}

function mergeMessage({ job: { id, task }, override }: MergeRequest): string {
  const trailers = [`Wavedeck-Task: ${id}`]
  if (override) trailers.push(`Wavedeck-Override: ${override.by}: ${oneLine(override.why)}`)
  return `Merge ${id}: ${task.name}\n\n${trailers.join('\n')}\n`
}

export async function readTip(repository: Checkout, branch: string): Promise<Branch> {
  const tip = await readBranch(repository, branch)
  if (tip) return tip
  throw refusal(msg('merge.branchDeleted', { branch }), msg('merge.branchDeleted.remedy'))
}
