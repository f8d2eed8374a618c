import type { Caller } from '../apply/consent'
import { ProblemError } from '../system/problem'
import type { Job } from '../tasks/job'
import { isContested } from '../tasks/second-opinions'
import { holdsWorktree, type Trash } from './trash'

/** Moves to the trash the worktrees that a task's candidates and tester no longer need. One that the user has restored stays. */
export async function trashSides(trash: Trash, job: Job, caller: Caller): Promise<void> {
  const isSpent = (side: Job) =>
    side.isTester ? job.state.phase.kind === 'done' : !isContested(job)
  const wasRestored = ({ state }: Job) => state.worktree.wasRestored
  for (const side of job.sides) {
    if (!isSpent(side) || !holdsWorktree(side) || wasRestored(side)) continue
    await trash.remove(side, caller).catch((error: unknown) => {
      // Nobody asked for this, so whatever refuses simply stays.
      if (!(error instanceof ProblemError)) throw error
    })
  }
}
