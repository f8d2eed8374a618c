import { touchesAny } from '../git/commit'
import type { Checkout } from '../git/core'
import { refusal, type ProblemError } from '../system/problem'
import type { ChangeState } from './change-state'

/** The gate takes such commits back, but an agent may have ended before any gate. */
export function hasCommittedCopies(
  repository: Checkout,
  change: ChangeState,
  id: string,
): Promise<boolean> {
  const range = `${change.baseRef}..refs/heads/${change.taskBranch(id)}`
  return touchesAny(repository, range, change.record(id).copied)
}

export function committedCopies(id: string): ProblemError {
  return refusal(
    `${id} has committed a file that was copied into its worktree, and may be a secret.`,
    `Run \`wavedeck continue ${id}\`. Its next gate takes the file out of those commits.`,
  )
}
