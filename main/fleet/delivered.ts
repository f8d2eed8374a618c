import type { Checkout } from '../git/core'
import { holdsWork } from '../git/merge'
import { resolveCommit } from '../git/refs'
import { captureFiles } from '../git/snapshot'
import { isWorktree } from '../git/worktrees/worktree'
import { holdsOwnWork } from '../merge/delivered'
import type { Config } from '../specs/config/model'
import type { Job } from '../tasks/job'
import { remotesOf } from '../tasks/remotes'
import { foreignPaths } from '../worktrees/job-worktree'

/** Whether a rewind set aside work that the job's last snapshot lacks. */
export async function hasRewoundWork(
  repository: Checkout,
  { state: { snapshots } }: Job,
): Promise<boolean> {
  const last = snapshots.at(-1)?.commit ?? ''
  for (const { cause, commit } of snapshots)
    if (cause === 'rewind' && !(await holdsWork(repository, last, commit))) return true
  return false
}

/**
 * Whether all of a job's work, uncommitted files included, is in a branch that outlasts it. It asks
 * Git, and does not trust the job's stored state.
 */
export async function isDelivered(
  repository: Checkout,
  job: Job,
  config: Config,
): Promise<boolean> {
  const { destination, place } = job
  if (job.isTester) return job.state.phase.kind === 'done'
  const work = isWorktree(place.worktree)
    ? (
        await captureFiles(
          { ...repository, folder: place.worktree },
          await foreignPaths(repository, job, config),
        )
      ).commit
    : await resolveCommit(repository, `refs/heads/${place.branch}`)
  if (!work) return false

  // A pull request is merged on the remote, and the user may not have pulled since.
  const { remote } = await remotesOf(repository, config, job.group)
  const targets =
    destination.kind === 'own'
      ? [destination.origin, `${remote}/${destination.origin}`]
      : [place.base]
  for (const target of [...targets, 'HEAD']) {
    const commit = await resolveCommit(repository, target)
    if (commit && (await holdsOwnWork(repository, job.group, commit, work))) return true
  }
  return false
}
