import { expect, test } from 'vitest'
import { Agenda } from './agenda'

const wants = (agenda: Agenda, id: string, status = 'pending') => agenda.wants({ id, status })

function runningEverything(): Agenda {
  const agenda = new Agenda()
  agenda.requestEverything([])
  return agenda
}

test('a failed task runs again only when it is asked for again', () => {
  const agenda = runningEverything()
  expect(agenda.noteStart('A')).toEqual({ kind: 'run' })
  agenda.noteEnd('A', 'failed')
  expect(wants(agenda, 'A', 'failed')).toBe(false)
  agenda.requestEverything([])
  expect(wants(agenda, 'A', 'failed')).toBe(true)
})

test('a task that was stopping when everything was asked for, or lost its lock, is still wanted', () => {
  const agenda = runningEverything()
  agenda.withdraw('A')
  agenda.requestEverything(['A'])
  agenda.noteEnd('A', 'pending')
  agenda.noteEnd('B', 'pending', { hasLostLock: true })
  agenda.noteEnd('C', 'pending')
  expect(['A', 'B', 'C'].filter((id) => wants(agenda, id))).toEqual(['A', 'B'])
})

test('a completed task is wanted only by name, and a request starts it once', () => {
  const agenda = runningEverything()
  expect(wants(agenda, 'A', 'completed')).toBe(false)
  agenda.request('A', { kind: 'rework', note: 'Again' })
  agenda.hurry('A')
  expect(agenda.noteStart('A')).toEqual({ kind: 'rework', note: 'Again' })
  expect([wants(agenda, 'A', 'completed'), agenda.isInAHurry]).toEqual([false, false])
})

test('another clone that ends a task answers a request to run it, and not one to rework it', () => {
  const agenda = new Agenda()
  agenda.request('A', { kind: 'run' })
  agenda.request('B', { kind: 'rework', note: '' })
  for (const id of ['A', 'B']) agenda.noteNews(id, 'completed')
  expect(agenda.requested).toEqual(['B'])
})

test('a stale plan does not undo a result, and a task that the user resets stays so', () => {
  const agenda = runningEverything()
  const results = { A: 'completed', B: 'failed', C: 'failed', GONE: 'completed' }
  for (const [id, status] of Object.entries(results)) agenda.noteEnd(id, status)
  const plan = { A: 'pending', B: 'in_progress', C: 'pending' }
  expect(Object.fromEntries(agenda.missingFrom((id) => plan[id]))).toEqual({
    A: 'completed',
    B: 'failed',
  })
})
