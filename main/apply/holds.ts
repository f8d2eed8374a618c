import type { Reason, ReasonCode } from '#contract/reason'
import { describeProblem } from '../system/problem'
import { reason } from '../system/reason'
import { ledgersOf, overChangeBudget, overTaskBudget } from './budget'
import type { ChangeState } from './change-state'
import { consentItemsOf } from './consent'
import type { ProjectServices } from './run-context'

type Site = Pick<ProjectServices, 'settings' | 'approvals'> & { change: ChangeState }

/** A run outlasts these, and goes on when they end. */
const PASSING: ReasonCode[] = ['paused', 'rate_limited', 'over_task_budget', 'over_change_budget']

/** Why nothing of a run may start or be judged: its files are broken, or not approved. */
export function holdOnRun(
  { settings, approvals, change }: Site,
  { needsConsent }: { needsConsent: boolean },
): Reason | undefined {
  const [problem] = [...settings.problems, ...change.problems]
  if (problem) return reason('plan_unusable', { problem: describeProblem(problem) })
  if (!needsConsent) return undefined
  const isApproved = consentItemsOf(change, settings.config).every((item) => approvals.has(item))
  return isApproved ? undefined : reason('needs_consent')
}

/** What pauses a task whether or not the user paused it, and keeps one from starting. */
export function imposedPauses(
  { settings, change }: Site,
  { isEverythingPaused }: { isEverythingPaused: boolean },
): (id: string) => Reason | undefined {
  const { budget } = settings.config
  const ofAll = isEverythingPaused ? reason('paused') : undefined
  const ofChange =
    budget.changeUsd === null ? undefined : overChangeBudget(ledgersOf(change), budget)
  return (id) => ofAll ?? overTaskBudget(change.record(id), budget) ?? ofChange
}

/** Whether a run should stay open for tasks that wait for these reasons. */
export function isWorthWaiting(waits: Iterable<Reason>): boolean {
  const codes = new Set([...waits].map(({ code }) => code))
  // A slot that comes free is of no use while the base fails.
  const awaitsSlot = codes.has('waits_for_slot') && !codes.has('base_fails')
  return awaitsSlot || PASSING.some((code) => codes.has(code))
}
