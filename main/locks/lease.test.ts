import { expect, test } from 'vitest'
import { LeaseWatch } from './lease'

/** Gives a way to look at a lease of 100 s at a given second. */
function watching(lease = {}) {
  let now = 0
  const watch = new LeaseWatch(() => now)
  return (second, stamp = 'first') => {
    now = second * 1000
    return watch.hasExpired('A', { stamp, lengthMs: 100_000, renewalMs: 10_000, ...lease })
  }
}

test('a lease ends once it has been watched for its length', () => {
  const look = watching({ renewedAt: '2999-01-01T00:00:00Z' })
  expect([0, 25, 50, 75, 99].map((second) => look(second))).not.toContain(true)
  expect(look(100)).toBe(true)
  expect(look(101, 'renewed')).toBe(false)
})

test('the wait starts again after a sleep', () => {
  const look = watching()
  expect([0, 25, 50, 75, 9000, 9025].map((second) => look(second))).not.toContain(true)
})

test('an old date shortens the wait to three renewals, so a holder with a slow clock keeps its lock', () => {
  const look = watching({ renewedAt: '2020-01-01T00:00:00Z' })
  expect([0, 10, 20, 30, 40].map((second) => look(second, `at ${second}`))).not.toContain(true)
  expect([look(69, 'at 40'), look(70, 'at 40')]).toEqual([false, true])
})
