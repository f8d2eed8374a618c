import { msg } from '#contract/message'
import { commitTree, readHead } from '../git/commit'
import { gitLine, type Checkout } from '../git/core'
import { checkedOutBranch } from '../git/branches/fast-forward'
import { mergeBase, treeOf } from '../git/history'
import { moveBranch, readBranch, resolveCommit, type Branch } from '../git/refs'
import { ProblemError, refusal } from '../system/problem'
import type { Change } from '../tasks/change/change'
import { foreignBases, readLineage, recordBase } from '../tasks/lineage'
import { mergeOf } from '../tasks/state'
import { holdsOwnWork } from './delivered'
import { adoptBase } from './own-work'

/**
 * The change branch starts at the user's HEAD. While it holds nothing that HEAD lacks it follows HEAD, so a
 * check that the user has mended since is mended there too.
 */
export async function openChangeBranch(
  repository: Checkout,
  change: Change,
  { isShared }: { isShared: boolean },
): Promise<void> {
  const name = change.branch
  const branch = (await readBranch(repository, name)) ?? (await restoreDeleted(repository, change))
  if (branch) assertNotCheckedOut(name, branch)
  const { id: head } = await readHead(repository)
  const fork = branch ? await mergeBase(repository, branch.commit, head) : head
  const follows = !branch || (fork === branch.commit && fork !== head)
  if (follows) {
    if (branch) await adoptBase(repository, change, { commit: head, head: branch.commit })
    else recordBase(change, head)
    await moveBranch(repository, name, { from: branch?.commit, to: head })
  } else if (fork && fork !== head)
    await followRewritten(repository, change, { branch, head, isShared })
  if (change.record.origin) return
  const userBranch = (await checkedOutBranch(repository)) ?? null
  change.update({ origin: { branch: userBranch, commit: follows ? head : (fork ?? head) } })
}

/** HEAD may have the work under other ids, as after a landing, or have replaced the commit that the branch started from. */
async function followRewritten(
  repository: Checkout,
  change: Change,
  { branch, head, isShared }: { branch: Branch; head: string; isShared: boolean },
): Promise<void> {
  const current = await checkedOutBranch(repository)
  const isAtBase = foreignBases(readLineage(change)).includes(branch.commit)
  // To be on another branch is no wish to move work that has yet to be done.
  if (isAtBase && current !== change.record.origin?.branch) return
  if (isAtBase && change.states.all.every(({ worktree }) => !worktree.exists)) {
    recordBase(change, head)
    return moveBranch(repository, change.branch, { from: branch.commit, to: head })
  }
  // Other clones would each make a merge of their own.
  if (isShared || !(await holdsOwnWork(repository, change, head, branch.commit))) return
  const commit = await commitTree(repository, {
    tree: await treeOf(repository, head),
    parents: [branch.commit, head],
    message: `Merge ${current ?? 'HEAD'} into ${change.branch}`,
  })
  await adoptBase(repository, change, { commit, head: branch.commit })
  await moveBranch(repository, change.branch, { from: branch.commit, to: commit })
}

export function assertNotCheckedOut(name: string, { checkedOutIn }: Branch): void {
  if (!checkedOutIn) return
  throw new ProblemError({
    code: 'environment',
    message: msg('merge.checkedOut', { name, checkedOutIn }),
    remedy: msg('merge.checkedOut.remedy'),
  })
}

/** A user who has both put a task back to pending and thrown its merge away wants it done again. */
export async function reopenDiscarded(repository: Checkout, change: Change): Promise<void> {
  const doubted = change.writtenTasks.filter(({ status }) => status !== 'completed')
  for (const job of doubted.map(({ id }) => change.job(id))) {
    const merge = mergeOf(job.state)
    if (!merge || job.task.status !== 'completed') continue
    const holds = async (target: string) =>
      (await resolveCommit(repository, target)) &&
      (await holdsOwnWork(repository, change, target, merge.head))
    if (!(await holds(`refs/heads/${change.branch}`)) && !(await holds('HEAD')))
      job.dispatch({ type: 'reopened' })
  }
}

/**
 * Puts a branch that was deleted back at its last merge. Started anew, it would lack the work of
 * tasks that say they are merged. One whose work has landed is left deleted.
 */
async function restoreDeleted(repository: Checkout, change: Change): Promise<Branch | undefined> {
  const merges = change.tasks.flatMap(({ id, status }) => {
    const merge = status === 'completed' && change.states.get(id).lastMerge
    return merge ? { id, ...merge } : []
  })
  if (merges.length === 0) return undefined

  const input = merges.map(({ commit }) => `${commit}\n`).join('')
  const last = await gitLine(repository, ['rev-list', '--topo-order', '--max-count=1', '--stdin'], {
    input,
    accept: [128],
  })
  if (last && (await resolveCommit(repository, last))) {
    if (!(await holdsOwnWork(repository, change, 'HEAD', last)))
      await moveBranch(repository, change.branch, { to: last })
    return readBranch(repository, change.branch)
  }

  for (const { id, head } of merges) {
    if (
      !(await resolveCommit(repository, head)) ||
      (await holdsOwnWork(repository, change, 'HEAD', head))
    )
      continue
    throw refusal(
      msg('merge.pruned', { branch: change.branch, id }),
      msg('merge.pruned.remedy', { id, commit: head.slice(0, 10) }),
    )
  }
  return undefined
}
