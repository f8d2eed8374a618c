import { msg } from '#contract/message'
import { committedCopies, hasCommittedCopies } from '../apply/committed-copies'
import { foreignPaths } from '../apply/foreign-paths'
import { commitAll, uncommitPaths } from '../git/commit'
import type { Checkout } from '../git/core'
import { checkedOutBranch } from '../git/fast-forward'
import { treeOf } from '../git/history'
import { workingTree } from '../git/trees'
import { hasUnmergedFiles } from '../git/unmerged'
import { isWorktree } from '../git/worktree'
import { refusal } from '../system/problem'
import type { DeliveryContext } from './context'

/** A task's worktree, while it exists. */
export function worktreeOf(context: DeliveryContext, task: string): Checkout | undefined {
  const folder = context.change.worktree(task)
  return isWorktree(folder) ? { ...context.repository, folder } : undefined
}

function foreignIn({ change, services }: DeliveryContext, task: string): string[] {
  return foreignPaths(change, task, services.settings.config)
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

/** Commits what is left in a spawned agent's worktree, so that what is delivered is what its diff shows. */
export async function commitLeftovers(context: DeliveryContext): Promise<void> {
  const { repository, change } = context
  const { spawned, branch } = change
  if (!spawned) return
  const worktree = worktreeOf(context, spawned.id)
  const hasSecret = await hasCommittedCopies(repository, change, spawned.id)
  if (hasSecret && !worktree) throw committedCopies(spawned.id)
  if (!worktree || !(hasSecret || (await uncommittedTree(context, spawned.id)))) return

  const isOurs =
    !spawned.isGuest &&
    (await checkedOutBranch(worktree)) === branch &&
    !(await hasUnmergedFiles(worktree))
  if (!isOurs && hasSecret) throw committedCopies(spawned.id)
  if (!isOurs) {
    throw refusal(
      msg('delivery.uncommitted', { folder: worktree.folder }),
      msg('delivery.uncommitted.remedy', { agent: spawned.id }),
    )
  }
  if (hasSecret) await uncommitPaths(worktree, change.baseRef, change.record(spawned.id).copied)
  const { refused } = await commitAll(worktree, {
    message: `${spawned.id}: Commit what was left\n`,
    unchanged: { paths: foreignIn(context, spawned.id), like: 'HEAD' },
  })
  if (refused)
    throw refusal(msg('delivery.commitRefused', { folder: worktree.folder, output: refused }))
}
