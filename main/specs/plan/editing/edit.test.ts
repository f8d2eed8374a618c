import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { planOf, planWithSection, problemsFrom } from '../../testing/fixtures'
import { idAt, plans, STATUSES, writePlan } from '../../testing/plans'
import { editTasks } from './edit'
import { parsePlan } from '../parse'

const edit = (text, ...edits) => editTasks(text, 'tasks.md', edits)

describe('status', () => {
  test.each([
    ['pending', 'in_progress', 'in_progress'],
    ['Pending', 'in_progress', 'In progress'],
    ['TODO', 'failed', 'FAILED'],
    ['🟦 空闲', 'completed', '🟩 完成'],
    ['⏱️ 超时', 'pending', '🟦 空闲'],
    ['🟩 空闲', 'completed', '🟩 完成'],
    ['🟦', 'timeout', '⏱️'],
    ['未开始', 'failed', '失败'],
    ['**🟦 idle** (ask first)', 'completed', '**🟩 completed** (ask first)'],
    ['Done', 'completed', 'Done'],
    ['ask the designer before we start', 'failed', 'failed (ask the designer before we start)'],
    ['-', 'completed', 'completed'],
    ['', 'completed', 'completed'],
  ])('%j set to %s is %j', (before, status, after) => {
    const plan = (cell) => planOf([[0, 'A', '-', cell]])
    expect(edit(plan(before), { id: 'A', status })).toBe(plan(after))
  })

  test("follows the plan's own spelling, but calls nothing partly done", () => {
    const plan = (b, d) =>
      planOf([
        [0, 'A', '-', '✅ 已完成'],
        [0, 'B', '-', b],
        [0, 'C', '-', '🟨 部分完成'],
        [0, 'D', '-', d],
      ])
    const edits = [
      { id: 'B', status: 'completed' },
      { id: 'D', status: 'in_progress' },
    ]
    expect(edit(plan('🟦 空闲', ''), ...edits)).toBe(plan('✅ 已完成', '🟨 进行中'))
  })

  test("leaves the next task's status line and log alone", () => {
    const plan = (status) =>
      `${planOf([
        [0, 'A', '-', status],
        [0, 'B'],
      ])}**Status**: pending\n**执行日志**:\n- 完成时间: x\n`
    expect(edit(plan('pending'), { id: 'A', status: 'failed' })).toBe(plan('failed'))
  })

  test('leaves an empty status line empty', () => {
    const plan = (status, line) => `${planOf([[0, 'A', '-', status]])}**Status**:${line}\n`
    expect(edit(plan('pending', ''), { id: 'A', status: 'failed' })).toBe(plan('failed', ''))
  })

  test.each([
    [
      '| Wave | ID | Deps |\n|---|---|---|\n| 0 | A | - |\n| 1 | B |\n',
      '| Wave | ID | Deps | Status |\n|---|---|---|---|\n| 0 | A | - | failed |\n| 1 | B |  | pending |\n',
    ],
    [
      '波次 | 任务\r\n--- | ---\r\n0 | A\r\n1 | B',
      '波次 | 任务 | 状态\r\n--- | --- | ---\r\n0 | A | 🟥 失败\r\n1 | B | 🟦 空闲',
    ],
    [
      '| Wave | ID | Deps | Status |\n|-|-|-|-|\n| 0 | A |',
      '| Wave | ID | Deps | Status |\n|-|-|-|-|\n| 0 | A |  | failed |',
    ],
  ])('gains the column or cell that %j lacks', (before, after) => {
    expect(edit(before, { id: 'A', status: 'pending' })).toBe(before)
    expect(edit(before, { id: 'A', status: 'failed' })).toBe(after)
  })
})

test('ticks by index, and keeps a mark that already says the same', () => {
  const ticks = new Map([
    [0, true],
    [1, false],
    [2, false],
    [3, true],
    [4, true],
    [9, true],
  ])
  expect(
    edit(planWithSection('- [] a\n- [✔️] b\n- [-] c\n- [X] d\n- [-] e'), { id: '01-A', ticks }),
  ).toBe(planWithSection('- [x] a\n- [ ] b\n- [-] c\n- [X] d\n- [x] e'))
})

test('ignores unknown ids, and lets the later of two edits win', () => {
  const edited = edit(
    planOf([[0, 'A']]),
    { id: 'gone', status: 'failed' },
    { id: 'A', status: 'in_progress', ticks: new Map([[0, true]]) },
    { id: 'A', status: 'completed', ticks: new Map([[0, false]]) },
  )
  expect(edited).toBe(planOf([[0, 'A', '-', 'completed']]))
})

test('refuses a plan in which an id is ambiguous', () => {
  const problems = problemsFrom(() =>
    edit(
      planOf([
        [0, 'A'],
        [1, 'A'],
      ]),
      { id: 'A', status: 'failed' },
    ),
  )
  expect(problems[0].message).toContain('already used')
})

test('an edited plan is, byte for byte, the plan as it would have been written', () => {
  const wishes = fc.array(fc.tuple(fc.nat(), fc.nat(4), fc.nat(4), fc.boolean()), { maxLength: 5 })
  const property = fc.property(plans, wishes, (plan, wanted) => {
    const expected = structuredClone(plan)
    const edits = wanted.map(([pick, status, index, checked]) => {
      const position = pick % plan.tasks.length
      return { id: idAt(position), status: STATUSES[status], ticks: new Map([[index, checked]]) }
    })
    for (const [pick, status, index, checked] of wanted) {
      const position = pick % plan.tasks.length
      const task = expected.tasks[position]
      task.status = status
      const original = plan.tasks[position].items[index]
      if (!original) continue
      const unticked = original.mark === '-' ? '-' : ' '
      task.items[index].mark = checked ? 'x' : unticked
    }

    const edited = edit(writePlan(plan), ...edits)
    expect(edited).toBe(writePlan(expected))
    const { tasks, warnings } = parsePlan(edited, 'tasks.md')
    expect(warnings).toEqual([])
    expect(tasks.map(({ status }) => status)).toEqual(
      expected.tasks.map(({ status }) => STATUSES[status]),
    )
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})
