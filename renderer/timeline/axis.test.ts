import { expect, test } from 'vitest'
import { axisFor } from './axis'

test('ticks fall on round times', () => {
  expect(axisFor(47_000)).toEqual({ lengthMs: 50_000, ticks: [0, 10_000, 20_000, 30_000, 40_000] })
})

test.each([0, 1, 999, 61_000, 3_600_000, 90 * 86_400_000])('%d ms fit in a few steps', (ms) => {
  const { lengthMs, ticks } = axisFor(ms)
  expect(lengthMs).toBeGreaterThanOrEqual(Math.max(ms, 1))
  expect(ticks.length).toBeLessThanOrEqual(6)
})
