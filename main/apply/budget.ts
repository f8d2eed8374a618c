import type { Reason } from '#contract/reason'
import { formatDollars } from '../agents/usage'
import type { Config } from '../specs/config'
import { reason } from '../system/reason'
import type { ChangeState } from './change-state'
import type { TaskRecord } from './task-records'

type Ledger = Pick<TaskRecord, 'usage' | 'allowanceUsd'>

function costOf({ usage }: Pick<TaskRecord, 'usage'>): number {
  return usage.agent.costUsd + usage.supervisor.costUsd
}

export function overTaskBudget(record: Ledger, { taskUsd }: Config['budget']): Reason | undefined {
  const values = overspending(costOf(record), taskUsd, record.allowanceUsd.task)
  return values && reason('over_task_budget', values)
}

export function overChangeBudget(
  records: Ledger[],
  { changeUsd }: Config['budget'],
): Reason | undefined {
  const allowance = records.reduce((most, each) => Math.max(most, each.allowanceUsd.change), 0)
  const values = overspending(totalCost(records), changeUsd, allowance)
  return values && reason('over_change_budget', values)
}

/** Lets work that is over a budget spend as much again. False if it is over none. */
export function grantBudgetAgain(
  change: ChangeState,
  id: string,
  budget: Config['budget'],
): boolean {
  const record = change.record(id)
  const allowanceUsd = { ...record.allowanceUsd }
  // One answer is for one question, and the task's own is the one that it shows first.
  if (overTaskBudget(record, budget)) allowanceUsd.task = costOf(record) + (budget.taskUsd ?? 0)
  else if (overChangeBudget(ledgersOf(change), budget))
    allowanceUsd.change = totalCost(ledgersOf(change)) + (budget.changeUsd ?? 0)
  else return false
  change.updateRecord(id, { allowanceUsd })
  return true
}

export function ledgersOf(change: ChangeState): Ledger[] {
  return change.recordedIds.map((id) => change.record(id))
}

function totalCost(records: Ledger[]): number {
  return records.reduce((sum, record) => sum + costOf(record), 0)
}

function overspending(spent: number, budget: number | null, allowance: number) {
  if (budget === null) return undefined
  const limit = Math.max(budget, allowance)
  if (spent < limit) return undefined
  return { spent: formatDollars(spent), budget: formatDollars(limit), more: formatDollars(budget) }
}
