import { gitLine, type Checkout } from '../git/core'
import { holdsWork } from '../git/holds-work'
import { moveBranch, readBranch, resolveCommit } from '../git/refs'
import { refusal } from '../system/problem'
import type { ChangeState } from './change-state'

/**
 * Puts a change branch that was deleted back at its last merge. Started anew, it would lack the work of
 * tasks that say they are merged. One whose work has landed is left deleted.
 */
export async function restoreChangeBranch(
  repository: Checkout,
  change: ChangeState,
): Promise<void> {
  const completed = change.plan.tasks.filter(({ status }) => status === 'completed')
  const merges = completed.flatMap(({ id }) => change.record(id).merged?.commit ?? [])
  if (merges.length === 0 || (await readBranch(repository, change.branch))) return

  const input = `${merges.join('\n')}\n`
  const last = await gitLine(repository, ['rev-list', '--topo-order', '--max-count=1', '--stdin'], {
    input,
    accept: [128],
  })
  if (last && (await resolveCommit(repository, last))) {
    if (!(await holdsWork(repository, 'HEAD', last)))
      await moveBranch(repository, change.branch, { to: last })
    return
  }
  for (const { id } of completed) {
    const head = change.record(id).merged?.head
    if (
      !head ||
      !(await resolveCommit(repository, head)) ||
      (await holdsWork(repository, 'HEAD', head))
    )
      continue
    throw refusal(
      `${change.branch} was deleted, Git has pruned its merges, and your branch lacks the work of ${id}.`,
      `Mark ${id} as pending to merge it again. Its work is in commit ${head.slice(0, 10)}.`,
    )
  }
}
