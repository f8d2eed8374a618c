import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { REPORT_START } from '../agents/sandbox/enclose'
import { writeHookWrappers } from '../agents/sandbox/hook-wrappers'
import { Sandbox } from '../agents/sandbox/sandbox'
import { guardHooks } from '../git/process/hook-guard'
import { scratchFolder } from '../system/testing/scratch'
import { eventually, openDeck } from './testing/deck'
import { HONEST, LIBRARY, planWith, REGRESSION } from './testing/library'

/** Starts a run whose checks go through a stand-in for the launcher, which Node cannot find for `launcher.misses` starts. */
async function start() {
  const file = path.join(scratchFolder(), 'launcher.sh')
  fs.writeFileSync(file, `[ -n "$${REPORT_START}" ] && echo >&3; exec "$@" 3>&-`)
  const launcher = { misses: 0, starts: 0 }
  const spy = vi.spyOn(Sandbox.prototype, 'enclose').mockImplementation((program) => {
    launcher.starts++
    return launcher.misses-- > 0
      ? { file: process.execPath, args: [`${file}.gone`] }
      : { file: '/bin/sh', args: [file, program.file, ...program.args] }
  })
  onTestFinished(() => spy.mockRestore())
  const deck = openDeck({
    plan: planWith(),
    files: LIBRARY,
    config: { gate: { checks: { test: 'node --test' }, max_rounds: 1, mutation_seconds: 0 } },
  })
  await deck.call('run.start')
  const agent = await deck.agent('A')
  await eventually(() => launcher.starts > 0)
  return { deck, agent, launcher }
}

test('a launcher that fails once leaves no trace', async () => {
  const { deck, agent, launcher } = await start()
  launcher.misses = 1
  agent.finish(HONEST)
  expect(await deck.ended()).toEqual({ A: 'finished' })
  expect(launcher.misses).toBeLessThan(0)
  expect((await deck.task('A')).verdict.text).not.toContain('flaky')
})

test('a launcher that keeps failing goes to a person, and the work is judged once it is back', async () => {
  const { deck, agent, launcher } = await start()
  launcher.misses = Infinity
  agent.finish(HONEST)
  expect(await deck.ended()).toEqual({ A: 'failed' })
  expect(await deck.task('A')).toMatchObject({
    rounds: [],
    reason: { text: expect.stringMatching(/could not start `node --test`.*Cannot find module/) },
  })

  launcher.misses = 0
  expect(await deck.run()).toEqual({ A: 'finished' })
  expect([deck.starts(), agent.heard.length]).toEqual([['A'], 1])
  expect((await deck.task('A')).verdict.text).not.toContain('flaky')
})

test('a command that started and failed is the work’s fault', async () => {
  const { deck, agent } = await start()
  agent.finish(REGRESSION)
  expect(await deck.ended()).toEqual({ A: 'failed' })
  expect((await deck.task('A')).reason.code).toBe('gate_failed')
})

test('a Git hook that was never started spends no round', async () => {
  const deck = openDeck({ plan: [[1, 'A']] })
  deck.repository.hook('pre-commit', 'true')
  // The launcher is part of the build, so these wrappers cannot find it.
  const wrappers = scratchFolder()
  writeHookWrappers(wrappers, 'policy.json')
  const guard = guardHooks(deck.repository.folder, () => wrappers)
  onTestFinished(() => guard.dispose())
  await deck.call('run.start')
  const agent = await deck.agent('A')
  agent.finish()
  expect(await deck.ended()).toEqual({ A: 'failed' })
  expect(await deck.task('A')).toMatchObject({
    rounds: [],
    reason: { text: expect.stringMatching(/could not start a Git hook.*Cannot find module/) },
  })

  guard.dispose()
  expect(await deck.run()).toEqual({ A: 'finished' })
  expect(deck.starts()).toEqual(['A'])
})
