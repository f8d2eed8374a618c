import { expect, test } from 'vitest'
import { parsePlanning } from '../../specs/planning/parse'
import { english } from '../../system/testing/english'
import { PlanningReminder } from './reminder'
import { whatIsOpen } from './requirement'

const plan = (first) =>
  parsePlanning(
    `## Goal\nShip tags\n### Phase 1: Store\nStatus: ${first}\n### Phase 2: Picker\nStatus: pending`,
  )

test('the plan is said when it is new, changed, forgotten or long past, and not otherwise', () => {
  const reminder = new PlanningReminder()
  expect(reminder.beforeStep(plan('pending'), 'task_plan.md')).toContain(
    'Goal: Ship tags\nCurrent phase: Phase 1: Store',
  )
  expect(reminder.beforeStep(plan('in_progress'), 'task_plan.md')).toBeUndefined()
  expect(reminder.beforeStep(plan('complete'), 'task_plan.md')).toContain('Phase 2: Picker')
  reminder.forget()
  expect(reminder.beforeStep(plan('complete'), 'task_plan.md')).toContain('Phase 2: Picker')
  expect(
    Array.from({ length: 60 }, () => reminder.beforeStep(plan('complete'), 'task_plan.md')).filter(
      Boolean,
    ),
  ).toHaveLength(2)
})

test('an edit brings one reminder, until the plan is updated', () => {
  const reminder = new PlanningReminder()
  expect([reminder.afterEdit('task_plan.md'), reminder.afterEdit('task_plan.md')]).toEqual([
    expect.stringContaining('task_plan.md'),
    undefined,
  ])
  reminder.afterPlanUpdate()
  expect(reminder.afterEdit('task_plan.md')).toBeDefined()
})

test('a plan is complete only with phases, all of them complete, and no open error', () => {
  const open = (text) => whatIsOpen(parsePlanning(text), 'task_plan.md')
  expect(open('## Phase 1: a [complete]')).toBeUndefined()
  expect(english(open('## Phase 1: a'))).toContain('no status that can be read')
  expect(english(open('## Phase 1: a [complete]\n## Errors\n- [ ] Disk full'))).toContain(
    'Disk full',
  )
  expect(english(open('## Goal\nx'))).toContain('no phases')
  expect(english(whatIsOpen(null, 'task_plan.md'))).toContain('is gone')
})
