import type { CheckRun, Override } from '#contract/evidence'
import { msg } from '#contract/message'
import type { Reason } from '#contract/reason'
import type { CheckResult } from '../gate/check-results'
import { hasFailed } from '../gate/checks'
import { assertNoLeaks } from '../gate/secrets/leaks'
import { commitTree, type Commit } from '../git/commit'
import type { Checkout } from '../git/core'
import { mergeTrees } from '../git/merge'
import { isAncestor, moveBranch, readBranch, type Branch } from '../git/refs'
import type { SharedMerge } from '../locks/lock'
import type { Config } from '../specs/config/model'
import { refusal } from '../system/problem'
import { oneLine } from '../system/text'
import type { Job } from '../tasks/job'
import { CommitWording } from './commit-wording'

export interface MergeRequest {
  job: Job
  repository: Checkout
  /** The commit that passed the gate. */
  head: Commit
  override: Override | null
  config: Config
  /** Checks a commit, unless its tree has passed before. `tree` is what the checks made of it. */
  verify(commit: Commit): Promise<{ tree: string; results: CheckResult[] }>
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
  | { kind: 'failed'; results: CheckResult[] }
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
  const { head } = request
  // A check may have been added since the gate began.
  const { results } = await request.verify(head)
  const runs = results.map(({ run }) => run)
  if (runs.some(hasFailed)) return { kind: 'failed', results }
  request.beforeAdvance(head.id, runs)
  return { kind: 'merged' }
}

/** Undefined if the branch was moved from outside meanwhile, which voids the checks. */
async function tryMerge(
  request: MergeRequest,
  signal: AbortSignal,
): Promise<MergeResult | undefined> {
  const { job, repository, head, shared, config } = request
  const { branch } = job.destination
  const waiter = { signal, report: (why: Reason) => request.report(why) }
  await shared?.catchUp(waiter)

  const tip = await readTip(repository, branch)
  if (tip.checkedOutIn) return { kind: 'checked_out', folder: tip.checkedOutIn }
  const { tree, conflicts } = await mergeTrees(repository, tip.commit, head.id)
  if (conflicts.length > 0) return { kind: 'conflict', files: conflicts }
  const addsNothing = tree === tip.tree && (await isAncestor(repository, head.id, tip.commit))
  const wording = await CommitWording.read(repository, config)
  const [message = ''] = await wording.hide([mergeMessage(request, wording)])
  const commitOf = (tree: string) =>
    commitTree(repository, { tree, parents: [tip.commit, head.id], message })
  const merged = addsNothing ? tip.commit : await commitOf(tree)

  const { tree: settled, results } = await request.verify({ id: merged, tree })
  const commit = settled === tree ? merged : await commitOf(settled)
  const checks = results.map(({ run }) => ({ ...run, commit }))
  if (checks.some(hasFailed)) return { kind: 'failed', results }
  if (settled !== tree)
    await assertNoLeaks(
      repository,
      { branch, base: tip.commit, head: commit, others: [head.id] },
      config,
    )
  if (results.some(({ isReused }) => !isReused)) {
    const now = await readTip(repository, branch)
    if (now.commit !== tip.commit || now.checkedOutIn) return undefined
  }
  if (request.isPaused()) return { kind: 'paused' }
  request.beforeAdvance(commit, checks)
  if (shared) return (await shared.publish(commit, waiter)) ? { kind: 'merged' } : undefined
  await moveBranch(repository, branch, { from: tip.commit, to: commit })
  return { kind: 'merged' }
}

function mergeMessage(
  { job: { id, task, state, group }, override }: MergeRequest,
  { isConventional }: CommitWording,
): string {
  const trailers = [`Wavedeck-Task: ${id}`]
  if (override) trailers.push(`Wavedeck-Override: ${override.by}: ${oneLine(override.why)}`)
  for (const { by, doubt, why } of state.approvals)
    trailers.push(`Wavedeck-Approved: ${by}: ${oneLine(`${doubt} ${why}`)}`)
  // Commitlint lets a merge pass only if it is worded as Git words it.
  const title = isConventional
    ? `Merge ${id} into ${group.branch}\n\n${task.name}`
    : `Merge ${id}: ${task.name}`
  return `${title}\n\n${trailers.join('\n')}\n`
}

export async function readTip(repository: Checkout, branch: string): Promise<Branch> {
  const tip = await readBranch(repository, branch)
  if (tip) return tip
  throw refusal(msg('merge.branchDeleted', { branch }), msg('merge.branchDeleted.remedy'))
}
