import type { CheckRun, Round } from '#contract/evidence'
import type { TaskView } from '#contract/task'

/** The last run of a command on a commit is the one that counts. */
export function isSuperseded(run: CheckRun, runs: CheckRun[]): boolean {
  const last = runs.findLast(
    ({ command, commit }) => command === run.command && commit === run.commit,
  )
  return last !== run
}

function hasFailedCheck({ checks }: Round): boolean {
  return checks.some((run) => run.outcome !== 'passed' && !isSuperseded(run, checks))
}

/** A rerun can fail a round that had passed. */
export function fellShort(round: Round): boolean {
  return round.failures.length > 0 || hasFailedCheck(round)
}

export type ScoreVerdict = 'passed' | 'checkFailed' | 'fellShort' | 'short' | 'unproved'

/** The verdict to show beside a score. Ticked boxes alone are never a pass. */
export function verdictOf({ score, rounds, isEvidenceCurrent }: TaskView): ScoreVerdict {
  const round = isEvidenceCurrent ? rounds.at(-1) : undefined
  if (round && hasFailedCheck(round)) return 'checkFailed'
  if (!score.passed) return 'short'
  if (!round) return 'unproved'
  return fellShort(round) ? 'fellShort' : 'passed'
}
