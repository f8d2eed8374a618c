import { afterEach, expect, test, vi } from 'vitest'
import { RateLimits } from './rate-limits'

afterEach(() => vi.useRealTimers())

test("a limit holds one vendor's agents, and ends by the clock even if the machine slept through it", () => {
  vi.useFakeTimers()
  const limits = new RateLimits()
  const resetsAt = Date.now() + 3_600_000
  limits.record('claude', { resetsAt })
  expect([limits.reasonFor('claude')?.code, limits.reasonFor('codex')]).toEqual([
    'rate_limited',
    undefined,
  ])

  vi.setSystemTime(resetsAt + 1)
  vi.advanceTimersByTime(15_000)
  expect(limits.until).toBeNull()
})

test('a reset time that is missing or past is waited on, and not tried again at once', () => {
  const limits = new RateLimits()
  limits.record('claude', { resetsAt: 1 })
  expect(limits.until.getTime()).toBeGreaterThan(Date.now() + 60_000)
  limits.dispose()
})

test("lifting one vendor's limit lets its agents go on, and no other's", async () => {
  const limits = new RateLimits()
  const resetsAt = Date.now() + 3_600_000
  const { signal } = new AbortController()
  const wentOn = []
  limits.record('claude', { resetsAt })
  limits.record('codex', { resetsAt: resetsAt + 60_000 })
  const [claude, codex] = ['claude', 'codex'].map((agent) =>
    limits.passed(agent, signal).then(() => wentOn.push(agent)),
  )

  limits.lift(['codex', 'gemini'])
  await codex
  expect(wentOn).toEqual(['codex'])
  expect([limits.reasonFor('claude')?.code, limits.reasonFor('codex')]).toEqual([
    'rate_limited',
    undefined,
  ])
  expect(limits.until).toEqual(new Date(resetsAt))

  limits.lift(['claude'])
  await claude
  expect(limits.until).toBeNull()
  limits.dispose()
})
