import type { Caller } from '../apply/consent'
import type { RunServices } from '../apply/run'
import { ProblemError } from '../system/problem'
import type { Job } from '../tasks/job'
import { holdsWorktree, type Trash } from './trash'

/** Moves these jobs' worktrees to the trash, except those that are in use or hold anything that is not delivered. */
export async function trashLanded(
  { terminals }: Pick<RunServices, 'terminals'>,
  trash: Trash,
  jobs: Job[],
  caller: Caller,
): Promise<void> {
  for (const job of jobs) {
    const { change, task } = job.address
    const isInUse = terminals
      .list()
      .some((each) => each.live && each.change === change && each.task === task)
    if (
      job.parent ||
      isInUse ||
      job.state.phase.kind !== 'done' ||
      job.place.isGuest ||
      !holdsWorktree(job)
    )
      continue
    await trash.remove(job, caller, { onlyDelivered: true }).catch((error: unknown) => {
      // Nobody asked for this, so whatever refuses simply stays.
      if (!(error instanceof ProblemError)) throw error
    })
  }
}
