import fc from 'fast-check'
import { expect, test } from 'vitest'
import { planOf, problemsFrom } from '../../testing/fixtures'
import { plans, writePlan } from '../../testing/plans'
import { moveTask } from './edit'
import { parsePlan } from '../parse'

const move = (text, task, wave, before = null) => moveTask(text, 'tasks.md', { task, wave, before })
const tasksOf = (text) => parsePlan(text, 'tasks.md').tasks
const order = (text) =>
  tasksOf(text)
    .map(({ id, wave }) => `${id}${wave}`)
    .join(' ')

const PLAN = planOf([
  [0, 'A'],
  [1, 'B'],
  [1, 'C'],
  [3, 'D'],
])

test.each([
  ['A', 1, 'C', 'B1 A1 C1 D3'],
  ['A', 1, null, 'B1 C1 A1 D3'],
  ['C', 1, 'B', 'A0 C1 B1 D3'],
  ['A', 2, null, 'B1 C1 A2 D3'],
  ['B', 9, null, 'A0 C1 D3 B9'],
  ['D', 0, 'A', 'D0 A0 B1 C1'],
  ['D', 0, 'C', 'A0 D0 B1 C1'],
  ['B', 1, 'B', 'A0 B1 C1 D3'],
])('moves %s to wave %i before %s', (task, wave, before, expected) => {
  expect(order(move(PLAN, task, wave, before))).toBe(expected)
})

test("keeps the wave's spelling, and the section's Wave line follows", () => {
  const plan = (wave) => `${planOf([[`**Wave-${wave}**`, 'A']])}**Wave**: ${wave} (core)\n`
  expect(move(plan('01'), 'A', 3)).toBe(plan('03'))
  expect(move(plan('１'), 'A', 3)).toBe(plan('３'))
})

test('moves a row to the table of its new wave, if the columns agree', () => {
  const first = '| Wave | ID |\n|-|-|\n| 0 | A |\n'
  expect(move(`${first}| 0 | B |\n\n| Wave | ID |\n|-|-|\n| 1 | C |\n`, 'B', 1, 'C')).toBe(
    `${first}\n| Wave | ID |\n|-|-|\n| 1 | B |\n| 1 | C |\n`,
  )
  const other = '\n| ID | Wave |\n|-|-|\n| C | 1 |\n'
  expect(move(`${first}| 0 | B |\n${other}`, 'B', 1, 'C')).toBe(`${first}| 1 | B |\n${other}`)
})

test('ALL goes on meaning every earlier wave', () => {
  const moved = move(
    planOf([
      [0, 'A'],
      [1, 'B', 'ALL'],
      [2, 'C'],
    ]),
    'C',
    0,
  )
  expect(tasksOf(moved).at(-1)).toMatchObject({ id: 'B', dependencies: ['A', 'C'] })
})

test('refuses an unknown task and an impossible wave', () => {
  expect(problemsFrom(() => move(PLAN, 'Z', 1))[0].message).toContain('"Z"')
  expect(problemsFrom(() => move(PLAN, 'A', -1))[0].message).toContain('wave -1')
})

test('a move changes only the wave and place of its task, and moving back restores every byte', () => {
  const property = fc.property(plans, fc.nat(), fc.nat(12), fc.nat(), (plan, pick, wave, slot) => {
    const text = writePlan(plan)
    const tasks = tasksOf(text)
    const task = tasks[pick % tasks.length]
    const peers = tasks.filter((other) => other !== task && other.wave === wave).map(({ id }) => id)
    const place = slot % (peers.length + 1)

    const movedText = move(text, task.id, wave, peers[place] ?? null)
    const moved = tasksOf(movedText)
    const inWave = moved.filter((other) => other.wave === wave).map(({ id }) => id)
    expect(inWave).toEqual(peers.toSpliced(place, 0, task.id))
    const meaning = (list) =>
      new Map(list.map((each) => [each.id, [each.status, each.dependencies, each.checklist]]))
    expect(meaning(moved)).toEqual(meaning(tasks))

    const next = tasks[tasks.indexOf(task) + 1]
    expect(move(movedText, task.id, task.wave, next?.wave === task.wave ? next.id : null)).toBe(
      text,
    )
  })
  fc.assert(property, { seed: 2, numRuns: 300 })
})
