import { msg } from '#contract/message'
import { readHead } from '../git/commit'
import { gitLine, type Checkout } from '../git/core'
import { checkedOutBranch } from '../git/fast-forward'
import { mergeBase } from '../git/history'
import { holdsWork } from '../git/merge'
import { moveBranch, readBranch, resolveCommit, type Branch } from '../git/refs'
import { ProblemError, refusal } from '../system/problem'
import type { Change } from '../tasks/change'
import { mergeOf } from '../tasks/state'

/**
 * The change branch starts at the user's HEAD. While it holds nothing of its own it follows HEAD, so a
 * check that the user has mended since is mended there too.
 */
export async function openChangeBranch(repository: Checkout, change: Change): Promise<void> {
  const name = change.branch
  const branch = (await readBranch(repository, name)) ?? (await restoreDeleted(repository, change))
  if (branch) assertNotCheckedOut(name, branch)
  const { id: head } = await readHead(repository)
  const fork = branch ? await mergeBase(repository, branch.commit, head) : head
  const follows = !branch || (fork === branch.commit && fork !== head)
  if (follows) await moveBranch(repository, name, { from: branch?.commit, to: head })
  if (change.record.origin) return
  const userBranch = (await checkedOutBranch(repository)) ?? null
  change.update({ origin: { branch: userBranch, commit: follows ? head : (fork ?? head) } })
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
      (await resolveCommit(repository, target)) && (await holdsWork(repository, target, merge.head))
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
    if (!(await holdsWork(repository, 'HEAD', last)))
      await moveBranch(repository, change.branch, { to: last })
    return readBranch(repository, change.branch)
  }

  for (const { id, head } of merges) {
    if (!(await resolveCommit(repository, head)) || (await holdsWork(repository, 'HEAD', head)))
      continue
    throw refusal(
      msg('merge.pruned', { branch: change.branch, id }),
      msg('merge.pruned.remedy', { id, commit: head.slice(0, 10) }),
    )
  }
  return undefined
}
