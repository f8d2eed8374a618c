import { msg } from '#contract/message'
import { assertFitToCommit } from '../gate/secrets/leaks'
import { commitAll, readHead, uncommitPaths } from '../git/commit'
import type { Checkout } from '../git/core'
import { checkedOutBranch } from '../git/branches/fast-forward'
import { treeOf } from '../git/history'
import { hasUnmergedFiles } from '../git/status'
import { scratchCommit, workingTree } from '../git/trees'
import { isWorktree } from '../git/worktrees/worktree'
import { CommitWording } from '../merge/commit-wording'
import { refusal } from '../system/problem'
import { committedCopies, hasCommittedCopies } from '../worktrees/committed-copies'
import { foreignPaths, JobWorktree } from '../worktrees/job-worktree'
import type { DeliveryContext } from './context'

/** A task's worktree, while it exists. */
export function worktreeOf(context: DeliveryContext, task: string): Checkout | undefined {
  const folder = context.change.job(task).place.worktree
  return isWorktree(folder) ? { ...context.repository, folder } : undefined
}

function foreignIn(
  { repository, change, services }: DeliveryContext,
  task: string,
): Promise<string[]> {
  return foreignPaths(repository, change.job(task), services.settings.config)
}

export async function isForeignIn(
  context: DeliveryContext,
  task: string,
): Promise<(file: string) => boolean> {
  const paths = (await foreignIn(context, task)).map((entry) => entry.replace(/\/$/, ''))
  return (file) => paths.some((entry) => file === entry || file.startsWith(`${entry}/`))
}

/** A task's files as a tree, if it has work that is not committed. */
export async function uncommittedTree(
  context: DeliveryContext,
  task: string,
): Promise<string | undefined> {
  const worktree = worktreeOf(context, task)
  if (!worktree) return undefined
  const tree = await workingTree(worktree, await foreignIn(context, task))
  return tree === (await treeOf(worktree, 'HEAD')) ? undefined : tree
}

/** Commits what is left in a spawned agent's worktree, so that what is delivered is what its diff shows. */
export async function commitLeftovers(context: DeliveryContext): Promise<void> {
  const { repository, change, services } = context
  const job = change.branchOwner
  if (!job) return
  const { branch, base, isGuest } = job.place
  const worktree = worktreeOf(context, job.id)
  if (worktree && !isGuest)
    await new JobWorktree(job, worktree, repository, services.settings).ensureOnBranch(
      await checkedOutBranch(worktree),
    )
  const hasSecret = await hasCommittedCopies(repository, job)
  if (hasSecret && !worktree) throw committedCopies(job.id)
  const tree = await uncommittedTree(context, job.id)
  if (!worktree || !(hasSecret || tree)) return

  const isOurs =
    !isGuest && (await checkedOutBranch(worktree)) === branch && !(await hasUnmergedFiles(worktree))
  if (!isOurs && hasSecret) throw committedCopies(job.id)
  if (!isOurs) {
    throw refusal(
      msg('delivery.uncommitted', { folder: worktree.folder }),
      msg('delivery.uncommitted.remedy', { agent: job.id }),
    )
  }
  if (tree) {
    const { id: head } = await readHead(worktree)
    const { id: leftovers } = await scratchCommit(worktree, tree, head)
    const range = { folder: worktree.folder, base: head, head: leftovers }
    await assertFitToCommit(repository, range, services.settings.config)
  }
  if (hasSecret) await uncommitPaths(worktree, base, job.state.worktree.copied)
  const { refused } = await commitAll(worktree, {
    messages: async () =>
      (await CommitWording.read(repository, services.settings.config)).forLeftovers(job),
    unchanged: { paths: await foreignIn(context, job.id), like: 'HEAD' },
  })
  if (refused)
    throw refusal(msg('delivery.commitRefused', { folder: worktree.folder, output: refused }))
}
