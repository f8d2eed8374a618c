import fs from 'node:fs'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { reason } from '../system/reason'
import { scratchFolder } from '../system/testing/scratch'
import { FLUSH } from './events'
import { reduce } from './reduce'
import { INITIAL_STATE, isOpen, taskStateSchema, totalUsage } from './state'
import { TaskStore } from './task-store'

const at = '2026-01-01T00:00:00.000Z'
const clock = { now: () => Date.parse(at) }
const merge = { commit: 'c', head: 'h', override: null }
const round = {
  at,
  commit: 'h',
  score: 100,
  checks: [],
  failures: [],
  proofs: [],
  definition: null,
}
const holder = fc.constantFrom('user', 'run', 'project', 'budget', 'setup')
const stopped = reason('stopped')

const event = fc.oneof(
  fc.constantFrom(
    { type: 'started', processTag: 'tag', lockId: 'lock' },
    { type: 'submitted' },
    { type: 'superseded' },
    { type: 'roundFailed', round: { ...round, failures: ['No'] } },
    { type: 'merging', merge, round },
    { type: 'merged', definition: null, crashes: 0 },
    { type: 'stopped', reason: stopped },
    { type: 'failed', reason: stopped, isTimeout: false },
    { type: 'reopened' },
  ),
  fc.constantFrom(
    { type: 'started', processTag: 'tag', lockId: 'lock' },
    { type: 'merging', merge, round },
    { type: 'merged', definition: null, crashes: 0 },
    { type: 'notesDelivered', count: 99 },
  ),
  fc.constantFrom(
    { type: 'asked', reason: reason('question', { question: 'Why?' }), dialog: null },
    { type: 'answered' },
    { type: 'accepted', override: { of: 'gate', by: 'me', at, why: 'Fine' } },
    { type: 'handedOver', agent: 'codex' },
    { type: 'turnEnded', message: 'Done' },
    { type: 'spent', by: 'agent', usage: { costUsd: 1 } },
    { type: 'updateRequested', update: { commit: 'u', name: 'main' }, isFinished: true },
    { type: 'rewound', reason: stopped, feedback: 'Rewound' },
    { type: 'trashed', removal: { snapshot: 1, branch: 'b', isMerged: false } },
    { type: 'purged' },
  ),
  fc.uuid().map((id) => ({ type: 'noteAdded', note: { id, text: id, isRework: false } })),
  fc.record({
    type: fc.constantFrom('held', 'released'),
    by: holder,
    reason: fc.constant(reason('paused')),
  }),
)

const ENDS = ['stopped', 'failed', 'merged', 'rewound']

test('no sequence of events loses a note, a round, a cost or a hold, or undoes a merge unasked', () => {
  const property = fc.property(fc.array(event, { maxLength: 40, size: 'max' }), (events) => {
    let state = INITIAL_STATE
    for (const each of events) {
      const before = structuredClone(state)
      const after = reduce(state, each, clock.now())
      expect(state).toEqual(before)
      taskStateSchema.parse(after)

      const told = after.feedback.at(-1) ?? ''
      for (const { id } of before.notes)
        expect(after.notes.some((note) => note.id === id) || told.includes(id)).toBe(true)
      if (after.notes.length > 0) expect(after.phase.kind).not.toBe('done')
      expect(after.evidence.rounds.length).toBeGreaterThanOrEqual(before.evidence.rounds.length)
      expect(totalUsage([after]).costUsd).toBeGreaterThanOrEqual(totalUsage([before]).costUsd)

      if (!ENDS.includes(each.type))
        for (const hold of before.holds.filter(({ by }) => by !== each.by))
          expect(after.holds).toContainEqual(hold)
      if (after.phase.kind === 'done' && before.phase.kind !== 'done')
        expect(before.phase.kind).toBe('merging')
      if (before.phase.kind === 'done' && after.phase.kind !== 'done')
        expect(['reopened', 'noteAdded', 'handedOver', 'updateRequested', 'rewound']).toContain(
          each.type,
        )
      if (before.lastMerge) expect(after.lastMerge).not.toBeNull()
      if (isOpen(after) && !isOpen(before)) expect(each.type).toBe('started')
      state = after
    }
  })
  fc.assert(property, { seed: 11, numRuns: 200 })
})

test('a crash at any moment keeps everything but holds and what the next attempt finds out again', () => {
  vi.useFakeTimers()
  const steps = fc.array(fc.oneof({ arbitrary: event, weight: 5 }, fc.constant('crash')), {
    maxLength: 25,
    size: 'max',
  })
  const lasting = (state) => ({ ...state, holds: [], agent: { ...state.agent, lastMessage: '' } })
  const property = fc.property(steps, (steps) => {
    const folder = scratchFolder()
    let store = new TaskStore(folder, clock)
    for (const step of [...steps, 'crash']) {
      if (step !== 'crash') {
        store.dispatch('A', step)
        continue
      }
      const before = store.get('A')
      store = new TaskStore(folder, clock)
      expect(store.problems).toEqual([])
      expect(store.get('A').holds).toEqual([])
      expect(lasting(store.get('A'))).toEqual(lasting(before))
    }
  })
  fc.assert(property, { seed: 12, numRuns: 30 })
  vi.useRealTimers()
})

test('on a full disk an intent does not happen, and a note waits in memory until there is room', () => {
  vi.useFakeTimers()
  const folder = scratchFolder()
  const store = new TaskStore(folder, clock)
  const full = vi.spyOn(fs, 'writeFileSync').mockImplementation(() => {
    throw Object.assign(new Error('No space'), { code: 'ENOSPC' })
  })
  expect(FLUSH.started).toBe('intent')
  expect(() => store.dispatch('A', { type: 'started', processTag: 't', lockId: 'l' })).toThrow()
  store.dispatch('A', { type: 'noteAdded', note: { id: '1', text: 'Hello', isRework: false } })
  expect([store.get('A').phase.kind, store.problems.length]).toEqual(['idle', 1])

  full.mockRestore()
  vi.runAllTimers()
  expect(store.problems).toEqual([])
  expect(new TaskStore(folder, clock).get('A').notes).toHaveLength(1)
  vi.useRealTimers()
})
