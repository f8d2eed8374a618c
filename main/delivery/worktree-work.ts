import { msg } from '#contract/message'
import { describeLeaks, findLeaks } from '../gate/secrets/leaks'
import { commitAll, uncommitPaths } from '../git/commit'
import type { Checkout } from '../git/core'
import { checkedOutBranch } from '../git/fast-forward'
import { treeOf } from '../git/history'
import { hasUnmergedFiles } from '../git/status'
import { workingTree } from '../git/trees'
import { isWorktree } from '../git/worktree'
import { refusal } from '../system/problem'
import { committedCopies, hasCommittedCopies } from '../worktrees/committed-copies'
import { foreignPaths } from '../worktrees/job-worktree'
import type { DeliveryContext } from './context'

/** A task's worktree, while it exists. */
export function worktreeOf(context: DeliveryContext, task: string): Checkout | undefined {
  const folder = context.change.job(task).place.worktree
  return isWorktree(folder) ? { ...context.repository, folder } : undefined
}

function foreignIn({ change, services }: DeliveryContext, task: string): string[] {
  return foreignPaths(change.job(task), services.settings.config)
}

export function isForeignIn(context: DeliveryContext, task: string): (file: string) => boolean {
  const paths = foreignIn(context, task).map((entry) => entry.replace(/\/$/, ''))
  return (file) => paths.some((entry) => file === entry || file.startsWith(`${entry}/`))
}

/** A task's files as a tree, if it has work that is not committed. */
export async function uncommittedTree(
  context: DeliveryContext,
  task: string,
): Promise<string | undefined> {
  const worktree = worktreeOf(context, task)
  if (!worktree) return undefined
  const tree = await workingTree(worktree, foreignIn(context, task))
  return tree === (await treeOf(worktree, 'HEAD')) ? undefined : tree
}

/** Work can be delivered that no gate has seen, such as what was left in a worktree or added by hand. */
export async function assertNoLeaks(
  { repository, change, services }: DeliveryContext,
  range: { base: string; head: string },
): Promise<void> {
  const leaks = await findLeaks(repository, range, services.settings.config)
  if (leaks.length > 0)
    throw refusal(
      msg('secret.delivering', { branch: change.branch, what: describeLeaks(leaks) }),
      msg('secret.delivering.remedy'),
    )
}

/** Commits what is left in a spawned agent's worktree, so that what is delivered is what its diff shows. */
export async function commitLeftovers(context: DeliveryContext): Promise<void> {
  const { repository, change } = context
  const job = change.branchOwner
  if (!job) return
  const { branch, base, isGuest } = job.place
  const worktree = worktreeOf(context, job.id)
  const hasSecret = await hasCommittedCopies(repository, job)
  if (hasSecret && !worktree) throw committedCopies(job.id)
  if (!worktree || !(hasSecret || (await uncommittedTree(context, job.id)))) return

  const isOurs =
    !isGuest && (await checkedOutBranch(worktree)) === branch && !(await hasUnmergedFiles(worktree))
  if (!isOurs && hasSecret) throw committedCopies(job.id)
  if (!isOurs) {
    throw refusal(
      msg('delivery.uncommitted', { folder: worktree.folder }),
      msg('delivery.uncommitted.remedy', { agent: job.id }),
    )
  }
  if (hasSecret) await uncommitPaths(worktree, base, job.state.worktree.copied)
  const { refused } = await commitAll(worktree, {
    message: `${job.id}: Commit what was left\n`,
    unchanged: { paths: foreignIn(context, job.id), like: 'HEAD' },
  })
  if (refused)
    throw refusal(msg('delivery.commitRefused', { folder: worktree.folder, output: refused }))
}
