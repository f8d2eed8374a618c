import type { ChangeState } from '../apply/change-state'
import { foreignPaths } from '../apply/foreign-paths'
import type { Checkout } from '../git/core'
import { holdsWork } from '../git/holds-work'
import { resolveCommit } from '../git/refs'
import { captureFiles } from '../git/snapshot'
import { isWorktree } from '../git/worktree'
import type { Config } from '../specs/config'

/** Whether all of a task's work, uncommitted files included, is in a branch that outlasts it. Only Git's word counts. */
export async function isDelivered(
  repository: Checkout,
  change: ChangeState,
  id: string,
  config: Config,
): Promise<boolean> {
  const folder = change.worktree(id)
  const work = isWorktree(folder)
    ? (await captureFiles({ ...repository, folder }, foreignPaths(change, id, config))).commit
    : await resolveCommit(repository, `refs/heads/${change.taskBranch(id)}`)
  if (!work) return false

  const { spawned } = change
  // A pull request is merged on the remote, and the user may not have pulled since.
  const targets = spawned ? [spawned.base, `${config.pr.remote}/${spawned.base}`] : [change.baseRef]
  for (const target of [...targets, 'HEAD']) {
    const commit = await resolveCommit(repository, target)
    if (commit && (await holdsWork(repository, commit, work))) return true
  }
  return false
}
