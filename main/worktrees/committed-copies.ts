import { msg } from '#contract/message'
import { touchesAny } from '../git/commit'
import type { Checkout } from '../git/core'
import { refusal, type ProblemError } from '../system/problem'
import type { Job } from '../tasks/job'

/** The gate takes such commits back, but an agent may have ended before any gate. */
export function hasCommittedCopies(repository: Checkout, { place, state }: Job): Promise<boolean> {
  return touchesAny(repository, `${place.base}..refs/heads/${place.branch}`, state.worktree.copied)
}

export function committedCopies(id: string): ProblemError {
  return refusal(
    msg('worktree.committedCopy', { id }),
    msg('worktree.committedCopy.remedy', { id }),
  )
}
