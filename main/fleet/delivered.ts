import type { Checkout } from '../git/core'
import { holdsWork } from '../git/merge'
import { resolveCommit } from '../git/refs'
import { captureFiles } from '../git/snapshot'
import { isWorktree } from '../git/worktree'
import type { Config } from '../specs/config/model'
import type { Job } from '../tasks/job'
import { foreignPaths } from '../worktrees/job-worktree'

/** Whether all of a job's work, uncommitted files included, is in a branch that outlasts it. Only Git's word counts. */
export async function isDelivered(
  repository: Checkout,
  job: Job,
  config: Config,
): Promise<boolean> {
  const { destination, place } = job
  const work = isWorktree(place.worktree)
    ? (await captureFiles({ ...repository, folder: place.worktree }, foreignPaths(job, config)))
        .commit
    : await resolveCommit(repository, `refs/heads/${place.branch}`)
  if (!work) return false

  // A pull request is merged on the remote, and the user may not have pulled since.
  const targets =
    destination.kind === 'own'
      ? [destination.origin, `${config.pr.remote}/${destination.origin}`]
      : [place.base]
  for (const target of [...targets, 'HEAD']) {
    const commit = await resolveCommit(repository, target)
    if (commit && (await holdsWork(repository, commit, work))) return true
  }
  return false
}
