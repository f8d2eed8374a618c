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
  agenda.started('A')
  agenda.ended('A', 'failed')
  expect(wants(agenda, 'A', 'failed')).toBe(false)
  agenda.requestEverything([])
  expect(wants(agenda, 'A', 'failed')).toBe(true)
})

test('a task that was stopping when everything was asked for, or lost its lock, is still wanted', () => {
  const agenda = runningEverything()
  agenda.withdraw('A')
  agenda.requestEverything(['A'])
  agenda.ended('A', 'stopped')
  agenda.ended('B', 'lost')
  agenda.ended('C', 'stopped')
  expect(['A', 'B', 'C'].filter((id) => wants(agenda, id))).toEqual(['A', 'B'])
})

test('a request starts a task once', () => {
  const agenda = new Agenda()
  agenda.hurry('A')
  expect([wants(agenda, 'A'), wants(agenda, 'B'), agenda.isInAHurry]).toEqual([true, false, true])
  agenda.started('A')
  expect([wants(agenda, 'A'), agenda.isInAHurry]).toEqual([false, false])
})

test('a task that failed in another clone is left alone, until that clone completes it', () => {
  const agenda = runningEverything()
  agenda.heard('A', 'failed')
  expect(wants(agenda, 'A')).toBe(false)
  agenda.heard('A', 'completed')
  expect(wants(agenda, 'A')).toBe(true)
})
