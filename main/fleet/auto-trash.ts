import type { Caller } from '../apply/consent'
import type { RunServices } from '../apply/run'
import { ProblemError } from '../system/problem'
import type { Job } from '../tasks/job'
import { isContested } from '../tasks/second-opinions'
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
    await trash.remove(job, caller, { onlyDelivered: true }).catch(ignoreRefusal)
  }
}

/** Moves to the trash the worktrees that a task's candidates and tester no longer need. One that the user has restored stays. */
export async function trashSides(trash: Trash, job: Job, caller: Caller): Promise<void> {
  const isSpent = (side: Job) =>
    side.isTester ? job.state.phase.kind === 'done' : !isContested(job)
  for (const side of job.sides) {
    if (!isSpent(side) || !holdsWorktree(side) || side.state.worktree.wasRestored) continue
    await trash.remove(side, caller).catch(ignoreRefusal)
  }
}

/** The user did not ask for this clean-up, so a worktree that cannot be removed just stays. */
function ignoreRefusal(error: unknown): void {
  if (!(error instanceof ProblemError)) throw error
}
