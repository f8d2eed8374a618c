import { ownPlanningFiles } from '../apply/own-planning-files'
import { PRIVATE_FOLDER } from '../apply/worktree-setup'
import { commitAll } from '../git/commit'
import type { Checkout } from '../git/core'
import { checkedOutBranch } from '../git/fast-forward'
import { treeOf } from '../git/history'
import { workingTree } from '../git/trees'
import { hasUnmergedFiles } from '../git/unmerged'
import { isWorktree } from '../git/worktree'
import { SPEC_FOLDER } from '../specs/paths'
import { refusal } from '../system/problem'
import type { DeliveryContext } from './context'

/** A task's worktree, while it exists. */
export function worktreeOf(context: DeliveryContext, task: string): Checkout | undefined {
  const folder = context.change.worktree(task)
  return isWorktree(folder) ? { ...context.repository, folder } : undefined
}

/** What lies in a task's worktree and is no part of its work, such as a copied `.env`. */
function foreignPaths({ change, services }: DeliveryContext, task: string): string[] {
  const planning = ownPlanningFiles(change.worktree(task), services.settings.config.planning)
  return [SPEC_FOLDER, PRIVATE_FOLDER, ...change.record(task).copied, ...planning]
}

export function isForeignIn(context: DeliveryContext, task: string): (file: string) => boolean {
  const paths = foreignPaths(context, task).map((entry) => entry.replace(/\/$/, ''))
  return (file) => paths.some((entry) => file === entry || file.startsWith(`${entry}/`))
}

/** A task's files as a tree, if it has work that is not committed. */
export async function uncommittedTree(
  context: DeliveryContext,
  task: string,
): Promise<string | undefined> {
  const worktree = worktreeOf(context, task)
  if (!worktree) return undefined
  const tree = await workingTree(worktree, foreignPaths(context, task))
  return tree === (await treeOf(worktree, 'HEAD')) ? undefined : tree
}

/** Commits what is left in a spawned agent's worktree, so that what is delivered is what its diff shows. */
export async function commitLeftovers(context: DeliveryContext): Promise<void> {
  const { spawned, branch } = context.change
  const worktree = spawned && worktreeOf(context, spawned.id)
  if (!worktree || !(await uncommittedTree(context, spawned.id))) return

  const isOurs =
    !spawned.isGuest &&
    (await checkedOutBranch(worktree)) === branch &&
    !(await hasUnmergedFiles(worktree))
  if (!isOurs) {
    throw refusal(
      `${worktree.folder} has work that is not committed.`,
      `Commit it there, or have the agent finish it with \`wavedeck continue ${spawned.id}\`.`,
    )
  }
  const { refused } = await commitAll(worktree, {
    message: `${spawned.id}: Commit what was left\n`,
    unchanged: { paths: foreignPaths(context, spawned.id), like: 'HEAD' },
  })
  if (refused) throw refusal(`What is left in ${worktree.folder} was not committed:\n${refused}`)
}
