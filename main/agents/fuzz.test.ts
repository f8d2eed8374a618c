import { expect, test } from 'vitest'
import { checkSample } from '../../e2e/reliability/fuzz/targets'
import { dialogFor } from './claude/dialog'
import { apiFailure } from './headless/cli'
import { openCodeEvents } from './opencode/events'
import { resetTimeIn } from './reset-time'

/** Too deep to write out in Node 20, and too long to show in the versions that can. */
const DEEP = `${'['.repeat(60_000)}${']'.repeat(60_000)}`

test('damaged hooks and events are understood or passed over', () => {
  expect(checkSample('hooks', 500)).toBeGreaterThan(250)
})

test('a request that is nested too deeply to show is left to the terminal', () => {
  const input = { command: 'ls', more: JSON.parse(DEEP) }
  expect(dialogFor('1', { tool: 'Bash', input, cwd: '/' })).toBeUndefined()
})

test.each(['a\0b', 'a'.repeat(5000)])('a path that cannot exist gets no wide rule (%#)', (name) => {
  const use = { tool: 'Write', input: { file_path: name }, cwd: process.cwd() }
  expect(dialogFor('1', use).rule).toContain(name)
})

test.each([DEEP, '{"toString":0}'])('a refused tool needs no name (%#)', (name) => {
  const state = `{"input":{"tool":${name}},"output":"unavailable tool"}`
  const line = `{"type":"tool_use","part":{"tool":"invalid","state":${state}}}`
  expect(openCodeEvents().output(line)).toEqual([{ type: 'refused', what: 'an unknown tool' }])
})

test('token counts that would add up to no number count as none', () => {
  const tokens = { input: 1e308, output: 2, reasoning: 0, cache: { read: -1, write: 1e308 } }
  const line = JSON.stringify({ type: 'step_finish', part: { reason: 'stop', cost: 0, tokens } })
  expect(openCodeEvents().output(line)[0].usage).toEqual({
    inputTokens: 0,
    cachedTokens: 0,
    outputTokens: 2,
    costUsd: 0,
  })
})

test('a wait of ages gives no reset time', () => {
  expect(apiFailure('Slow down', 429, 1e20).resetsAt).toBeNull()
  expect(resetTimeIn('Try again in 99999999999999999999 hours')).toBeNull()
})
