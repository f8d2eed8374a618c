import fc from 'fast-check'
import { expect, test } from 'vitest'
import { inEnglish } from '#contract/messages/render'
import { schedule } from './schedule'

const task = (id, effectiveWave, status = 'pending', dependencies = []) => ({
  id,
  effectiveWave,
  status,
  dependencies,
})

/** Every pending task is wanted, and those in progress are under way. */
function decide(tasks, { mode = 'waves', freeSlots = 5, urgent = [] } = {}) {
  const having = (status) => tasks.filter((each) => each.status === status).map(({ id }) => id)
  const { start, waits } = schedule({
    tasks,
    mode,
    freeSlots,
    limit: 5,
    underWay: new Set(having('in_progress')),
    wanted: new Set([...having('pending'), ...urgent]),
    urgent: new Set(urgent),
  })
  return {
    start,
    waits: Object.fromEntries([...waits].map(([id, { text }]) => [id, inEnglish(text)])),
  }
}

test.each(['waves', 'eager'])('with %s, wave 0 runs first and one at a time', (mode) => {
  expect(decide([task('A', 0), task('B', 0), task('C', 1)], { mode })).toEqual({
    start: ['A'],
    waits: { B: 'Waits its turn: wave 0 runs one task at a time', C: 'Waits for wave 0' },
  })
})

test('a later wave runs together, up to the free slots', () => {
  expect(decide([task('A', 1), task('B', 1), task('C', 1)], { freeSlots: 2 })).toEqual({
    start: ['A', 'B'],
    waits: { C: 'Queued: the limit of 5 at once is reached' },
  })
})

test('eager waits for dependencies, and not for waves', () => {
  const tasks = [task('A', 1, 'in_progress'), task('B', 2), task('C', 2, 'pending', ['A'])]
  expect(decide(tasks).start).toEqual([])
  expect(decide(tasks, { mode: 'eager' })).toEqual({ start: ['B'], waits: { C: 'Waits for A' } })
})

test('a failure is named by what it holds back, and the rest goes on', () => {
  const blocked = 'Blocked by A, which has not passed'
  const tasks = [task('A', 1, 'timeout'), task('B', 1), task('C', 1, 'pending', ['B', 'A'])]
  expect(decide([...tasks, task('D', 2)])).toEqual({
    start: ['B'],
    waits: { C: blocked, D: blocked },
  })
})

test('a task asked for by name goes first, but never before its dependencies', () => {
  const tasks = [task('A', 1), task('B', 2), task('C', 2, 'pending', ['A'])]
  expect(decide(tasks, { urgent: ['B', 'C'], freeSlots: 1 }).start).toEqual(['B'])
})

const rows = fc.array(
  fc.record({
    wave: fc.nat(3),
    needs: fc.array(fc.nat(), { maxLength: 2 }),
    outcome: fc.constantFrom('completed', 'completed', 'completed', 'failed'),
    pace: fc.nat(20),
  }),
  { maxLength: 14 },
)

function planFrom(rows) {
  const tasks = []
  for (const [index, { wave, needs, ...rest }] of rows.entries()) {
    const needed = index === 0 ? [] : needs.map((each) => tasks[each % index])
    const effectiveWave = Math.max(wave, ...needed.map((each) => each.effectiveWave))
    const ids = needed.map(({ id }) => id)
    tasks.push({ ...task(`T${index}`, effectiveWave, 'pending', ids), ...rest })
  }
  return tasks
}

test('any plan runs every task that can run, in order and within the limit', () => {
  const modes = fc.constantFrom('waves', 'eager')
  const property = fc.property(rows, modes, fc.integer({ min: 1, max: 4 }), (rows, mode, limit) => {
    const tasks = planFrom(rows)
    const running = () => tasks.filter(({ status }) => status === 'in_progress')
    const precedes = (other, { dependencies, effectiveWave }) =>
      dependencies.includes(other.id) ||
      (other.effectiveWave < effectiveWave && (mode === 'waves' || other.effectiveWave === 0))
    const isReady = (each) =>
      tasks.every((other) => !precedes(other, each) || other.status === 'completed')

    for (;;) {
      const { start } = decide(tasks, { mode, freeSlots: limit - running().length })
      for (const starting of tasks.filter(({ id }) => start.includes(id))) {
        expect([starting.status, isReady(starting)]).toEqual(['pending', true])
        starting.status = 'in_progress'
      }
      expect(running().length).toBeLessThanOrEqual(limit)
      expect(running().filter(({ effectiveWave }) => effectiveWave === 0).length).toBeLessThan(2)
      const [ending] = running().sort((a, b) => a.pace - b.pace)
      if (!ending) break
      ending.status = ending.outcome
    }
    expect(tasks.filter((each) => each.status === 'pending' && isReady(each))).toEqual([])
  })
  fc.assert(property, { seed: 7, numRuns: 300 })
})
