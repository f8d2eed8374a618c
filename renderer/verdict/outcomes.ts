import {
  hasGap,
  type CheckRun,
  type Doubt,
  type Proof,
  type Round,
  type Verdict,
} from '#contract/evidence'
import type { TaskView } from '#contract/task'

/** A verdict in one word. Work that merged with a proof waived or left undone is only partly proved. */
export type Outcome = Verdict['outcome'] | 'partly_proved'

export function outcomeOf({ outcome, proofs }: Verdict): Outcome {
  return outcome === 'proved' && hasGap(proofs) ? 'partly_proved' : outcome
}

/** The last run of a command on a commit is the one that counts. */
export function isSuperseded(run: CheckRun, runs: CheckRun[]): boolean {
  const last = runs.findLast(
    ({ command, commit }) => command === run.command && commit === run.commit,
  )
  return last !== run
}

export function hasFailedRun(runs: CheckRun[]): boolean {
  return runs.some((run) => run.outcome !== 'passed' && !isSuperseded(run, runs))
}

export function outcomeOfRound({ failures, proofs, checks }: Round): Outcome {
  const has = (wanted: Proof['outcome']) => proofs.some(({ outcome }) => outcome === wanted)
  if (failures.length > 0) return has('in_doubt') && !has('failed') ? 'in_doubt' : 'failed'

  // A rerun can fail a round that had passed.
  const isWaived = proofs.some(({ name, outcome }) => name === 'checks' && outcome === 'approved')
  if (hasFailedRun(checks) && !isWaived) return 'failed'
  if (checks.length === 0) return 'unchecked'
  return hasGap(proofs) ? 'partly_proved' : 'proved'
}

/** Beside such work, a full score would read as a pass. */
export function fellShort(outcome: Outcome | undefined): outcome is 'failed' | 'in_doubt' {
  return outcome === 'failed' || outcome === 'in_doubt'
}

/** An earlier pass says nothing of a task that has been reopened since. */
export function shownVerdict({ state, verdict }: TaskView): Verdict | null {
  return state === 'finished' || fellShort(verdict?.outcome) ? verdict : null
}

export function shownScore({ state, verdict, score }: TaskView): number | null {
  return state === 'failed' || fellShort(verdict?.outcome) ? null : score.total
}

/** What the task's state alone would hide: that it ended without proof, or stopped only for a doubt. */
export function caveatOf({ state, reason, verdict }: TaskView) {
  if (reason.code === 'in_doubt') return 'in_doubt'
  if (state !== 'finished' || verdict?.outcome === 'proved') return undefined
  return verdict?.outcome ?? 'unchecked'
}

export function isProved(task: TaskView): boolean {
  return task.state === 'finished' && caveatOf(task) === undefined
}

export function doubtsOf({ verdict }: TaskView): Doubt[] {
  return verdict?.proofs.flatMap(({ doubts }) => doubts) ?? []
}
