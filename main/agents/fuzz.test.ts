import { expect, test } from 'vitest'
import { checkSample } from '../../e2e/reliability/fuzz/targets'
import { dialogFor } from './claude/dialog'
import { apiFailure } from './headless/cli'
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

test('a wait of ages gives no reset time', () => {
  expect(apiFailure('Slow down', 429, 1e20).resetsAt).toBeNull()
  expect(resetTimeIn('Try again in 99999999999999999999 hours')).toBeNull()
})
