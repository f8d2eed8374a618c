import { expect, test } from 'vitest'
import { reason } from '../system/reason'
import { transition } from './state-table'

const since = '2030-01-01T00:00:00.000Z'
const later = new Date('2030-01-01T00:05:00Z')
const status = (state) => ({ state, reason: reason('working'), since })

test('a new state starts its age, and a new reason does not', () => {
  const next = { state: 'running', reason: reason('sent_back', { why: 'tests' }) }
  expect(transition(status('running'), next, later)).toEqual({ ...next, since })
  expect(transition(status('reviewing'), next, later).since).toBe(later.toISOString())
})

test.each(['pending', 'starting', 'running', 'waiting_input', 'paused', 'failed'])(
  'work cannot finish from %s',
  (state) => {
    expect(() => transition(status(state), status('finished'))).toThrow(`from ${state} to finished`)
  },
)
