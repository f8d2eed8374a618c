import type { Reason } from '#contract/reason'
import { addUsage, formatDollars } from '../agents/usage'
import type { Config } from '../specs/config'
import { reason } from '../system/reason'
import type { Job } from './job'
import { totalUsage, type TaskState } from './state'

type Spending = Pick<TaskState, 'usage' | 'allowanceUsd'>

/** A task's candidates and its tester spend from its budget. */
export function spendingOf({ owner }: Job): Spending {
  const states = [owner, ...owner.sides].map(({ state }) => state)
  const sum = (by: keyof Spending['usage']) => states.map(({ usage }) => usage[by]).reduce(addUsage)
  return { ...owner.state, usage: { agent: sum('agent'), supervisor: sum('supervisor') } }
}

export function overTaskBudget(
  record: Spending,
  { taskUsd }: Config['budget'],
): Reason | undefined {
  const values = overspending(totalCost([record]), taskUsd, record.allowanceUsd.task)
  return values && reason('over_task_budget', values)
}

export function overChangeBudget(
  records: Spending[],
  { changeUsd }: Config['budget'],
): Reason | undefined {
  const allowance = records.reduce((most, each) => Math.max(most, each.allowanceUsd.change), 0)
  const values = overspending(totalCost(records), changeUsd, allowance)
  return values && reason('over_change_budget', values)
}

/** Lets work that is over a budget spend as much again. The task's own budget is asked about first. */
export function grantBudgetAgain(job: Job, budget: Config['budget']): void {
  const isOwn = overTaskBudget(spendingOf(job), budget) !== undefined
  const spent = totalCost(isOwn ? [spendingOf(job)] : job.group.states.all)
  const more = (isOwn ? budget.taskUsd : budget.changeUsd) ?? 0
  job.owner.dispatch({
    type: 'allowanceRaised',
    of: isOwn ? 'task' : 'change',
    toUsd: spent + more,
  })
}

function totalCost(records: Spending[]): number {
  return totalUsage(records).costUsd
}

function overspending(spent: number, budget: number | null, allowance: number) {
  if (budget === null) return undefined
  const limit = Math.max(budget, allowance)
  if (spent < limit) return undefined
  return { spent: formatDollars(spent), budget: formatDollars(limit), more: formatDollars(budget) }
}
