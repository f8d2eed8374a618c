import { isDeepStrictEqual } from 'node:util'
import type { Reason, ReasonCode } from '#contract/reason'
import type { Config } from '../specs/config/model'
import { problemMessage } from '../system/problem'
import { reason } from '../system/reason'
import { overChangeBudget, overTaskBudget, spendingOf } from '../tasks/budget'
import type { Job, JobGroup } from '../tasks/job'
import type { ProjectSettings } from '../tasks/project-settings'
import { holdOf, type Holder } from '../tasks/state'
import { consentItemsOf, type Approvals, type Caller } from './consent'

/** A run outlasts these, and goes on when they end. */
const PASSING: ReasonCode[] = ['paused', 'rate_limited', 'over_task_budget', 'over_change_budget']

/** Why nothing of a group may start or be judged: its files are broken, or not approved. */
export function setupHold(
  group: JobGroup,
  { settings, approvals }: { settings: ProjectSettings; approvals: Approvals },
  { needsConsent }: Pick<Caller, 'needsConsent'>,
): Reason | undefined {
  const [problem] = [...settings.problems, ...group.problems]
  if (problem) return reason('plan_unusable', { problem: problemMessage(problem) })
  const isApproved =
    !needsConsent || consentItemsOf(group, settings.config).every((item) => approvals.has(item))
  return isApproved ? undefined : reason('needs_consent')
}

/** Adds up the group's cost once, however many of its jobs are then asked about. */
export function budgetHolds(
  group: JobGroup,
  { budget }: Config,
): (id: string) => Reason | undefined {
  const ofGroup = budget.changeUsd === null ? undefined : overChangeBudget(group.states.all, budget)
  return (id) =>
    (budget.taskUsd === null ? undefined : overTaskBudget(spendingOf(group.job(id)), budget)) ??
    ofGroup
}

/** Sets or lifts one holder's hold, and leaves the others alone. */
export function setHold(job: Job, by: Holder, reason: Reason | undefined): void {
  if (isDeepStrictEqual(reason, holdOf(job.state, by))) return
  job.dispatch(reason ? { type: 'held', by, reason } : { type: 'released', by })
}

/** Whether a run should stay open for tasks that wait for these reasons. */
export function isWorthWaiting(waits: Iterable<Reason>): boolean {
  const codes = new Set([...waits].map(({ code }) => code))
  // A slot that comes free is of no use while the base fails.
  const awaitsSlot = codes.has('waits_for_slot') && !codes.has('base_fails')
  return awaitsSlot || PASSING.some((code) => codes.has(code))
}
