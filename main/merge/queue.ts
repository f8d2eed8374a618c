import type { CheckRun, Override } from '#contract/evidence'
import { msg } from '#contract/message'
import type { Reason } from '#contract/reason'
import type { CheckResult } from '../gate/check-results'
import type { Trial } from '../gate/running/trial'
import { assertNoLeaks } from '../gate/secrets/leaks'
import { commitTree, readCommit, type Commit } from '../git/commit'
import type { Checkout } from '../git/core'
import { mergeTrees } from '../git/merge'
import { isAncestor, readBranch, type Branch } from '../git/refs'
import type { SharedMerge } from '../locks/lock'
import type { Task } from '../specs/plan/model'
import { refusal } from '../system/problem'
import { oneLine } from '../system/text'
import type { Job } from '../tasks/job'
import { CommitWording } from './commit-wording'

/** A job's commit on its way to its destination. */
export interface MergeRequest {
  job: Job
  task: Task
  repository: Checkout
  head: Commit
  override: Override | null
  /** What its checks run with. The signal ends the request. */
  trial: Omit<Trial, 'commit' | 'tree' | 'checks'>
  isPaused(): boolean
  /** Set where other clones merge into the same branch. */
  shared?: SharedMerge
  report(reason: Reason): void
  /** The last moment to refuse, and to save the intent, before the branch moves. */
  beforeAdvance(commit: string, checks: CheckRun[]): void
}

export type MergeResult =
  | { kind: 'merged' }
  | { kind: 'paused' }
  | { kind: 'conflict'; files: string[] }
  | { kind: 'failed'; results: CheckResult[] }
  /** Moving a branch under a checkout would change what its owner sees as uncommitted. */
  | { kind: 'checked_out'; folder: string }

/** Merges the work without a checkout. The commit is on no branch yet. */
export async function mergeOnto(
  request: MergeRequest,
  onto: Commit,
): Promise<{ commit: Commit } | { conflicts: string[] }> {
  const { repository, head } = request
  const { tree, conflicts } = await mergeTrees(repository, onto.id, head.id)
  if (conflicts.length > 0) return { conflicts }
  const addsNothing = tree === onto.tree && (await isAncestor(repository, head.id, onto.id))
  return { commit: addsNothing ? onto : await mergeCommit(request, onto, tree) }
}

/** What a formatter made of the merged code is what has passed, and so what is merged. */
export async function mergeRewritten(
  request: MergeRequest,
  onto: Commit,
  tree: string,
): Promise<Commit> {
  const { job, repository, head, trial } = request
  const commit = await mergeCommit(request, onto, tree)
  const range = { branch: job.group.branch, base: onto.id, head: commit.id, others: [head.id] }
  await assertNoLeaks(repository, range, trial.config)
  return commit
}

async function mergeCommit(request: MergeRequest, onto: Commit, tree: string): Promise<Commit> {
  const { repository, head } = request
  const wording = await CommitWording.read(repository, request.trial.config)
  const [message = ''] = await wording.hide([mergeMessage(request, wording)])
  return { id: await commitTree(repository, { tree, parents: [onto.id, head.id], message }), tree }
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

/** Unlike `readTip`, it does not have Git look into every worktree. */
export function readTipCommit(repository: Checkout, branch: string): Promise<Commit> {
  return readCommit(repository, `refs/heads/${branch}`).catch(async (error: unknown) => {
    // This explains a branch that was deleted.
    await readTip(repository, branch)
    throw error
  })
}
