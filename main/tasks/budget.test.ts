import { expect, test } from 'vitest'
import { inEnglish } from '#contract/messages/render'
import { NO_USAGE } from '../agents/usage'
import { overChangeBudget, overTaskBudget } from './budget'

const spent = (agent: number, supervisor = 0, allowanceUsd = { task: 0, change: 0 }) => ({
  usage: {
    agent: { ...NO_USAGE, costUsd: agent },
    supervisor: { ...NO_USAGE, costUsd: supervisor },
  },
  allowanceUsd,
})
const budget = { taskUsd: 5, changeUsd: 8 }

test("the supervisor counts towards a task's budget, and an allowance raises it", () => {
  expect(overTaskBudget(spent(4), budget)).toBeUndefined()
  expect(inEnglish(overTaskBudget(spent(4, 1.25), budget).text)).toBe(
    'Paused at $5.25, over its budget of $5.00. Resume to allow $5.00 more',
  )
  expect(overTaskBudget(spent(6, 0, { task: 10.25, change: 0 }), budget)).toBeUndefined()
  expect(overTaskBudget(spent(600), { ...budget, taskUsd: null })).toBeUndefined()
})

test("a change's budget is for all its tasks, and an allowance given on one holds for all", () => {
  expect(overChangeBudget([spent(4), spent(4)], budget).code).toBe('over_change_budget')
  expect(overChangeBudget([spent(4), spent(4, 0, { task: 0, change: 16 })], budget)).toBeUndefined()
})
