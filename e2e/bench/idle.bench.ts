import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from '../support/fixtures'
import type { Sandbox } from '../support/sandbox'
import { report, summarize } from './measure'
import { inSandbox } from './plans'
import { usageOf } from './usage'
import { openApp, planPrompts, startPrompts } from './window'

const TERMINALS = 50
/** V8 collects the garbage of the start up to 40 s after it. */
const SETTLE_SECONDS = 45
/** The longest period of anything that the app does by the clock. */
const WATCH_SECONDS = 60

/** Puts a Git on the PATH that notes each call, and gives a function that counts them. */
function countGitCalls({ bin, root }: Sandbox): () => number {
  const [git, calls] = [path.join(bin, 'git'), path.join(root, 'git-calls')]
  const real = fs.readlinkSync(git)
  fs.rmSync(git)
  fs.writeFileSync(git, `#!/bin/sh\necho >> '${calls}'\nexec '${real}' "$@"\n`, { mode: 0o755 })
  return () => fs.statSync(calls).size
}

/** Opens the app on 50 tasks. Gives a function that adds up what all its processes have used. */
async function openMetered(sandbox: Sandbox, { isRunning }: { isRunning: boolean }) {
  const gitCalls = countGitCalls(sandbox)
  planPrompts(sandbox, TERMINALS)
  const { app, deck } = await openApp(sandbox)
  if (isRunning) await startPrompts(sandbox, deck, TERMINALS)
  await expect(deck.terminals.getByRole('tab')).toHaveCount(isRunning ? TERMINALS : 0)

  const pids = await app.evaluate(({ app }) => {
    globalThis.children = 0
    const channels = process.getBuiltinModule('node:diagnostics_channel')
    channels.subscribe('child_process', () => globalThis.children++)
    return app.getAppMetrics().map(({ pid }) => pid)
  })
  return async () => {
    const usages = pids.map(usageOf)
    const total = (field: string) => usages.reduce((sum, usage) => sum + usage[field], 0)
    const children = await app.evaluate(() => globalThis.children)
    return { cpu: total('cpuSeconds'), megabytes: total('megabytes'), git: gitCalls(), children }
  }
}

async function watch(read: Awaited<ReturnType<typeof openMetered>>) {
  await sleep(SETTLE_SECONDS * 1000)
  const before = await read()
  await sleep(WATCH_SECONDS * 1000)
  const after = await read()
  return {
    percent: (100 * (after.cpu - before.cpu)) / WATCH_SECONDS,
    megabytes: after.megabytes,
    git: after.git - before.git,
    children: after.children - before.children,
  }
}

test('idle terminals', ({ sandbox }) =>
  inSandbox(0, async (other) => {
    const meters = [
      await openMetered(other, { isRunning: false }),
      await openMetered(sandbox, { isRunning: true }),
    ]
    const [none, ours] = await Promise.all(meters.map(watch))
    const each = (ours.megabytes - none.megabytes) / TERMINALS

    await report({
      work: '50 idle terminals: share of a core',
      ours: summarize([ours.percent], '%'),
      baseline: `None open: ${summarize([none.percent], '%')}`,
      result: '',
      target: 'under 1%',
      isMet: ours.percent < 1,
    })
    await report({
      work: '50 idle terminals: memory',
      ours: summarize([ours.megabytes], 'MB'),
      baseline: `None open: ${summarize([none.megabytes], 'MB')}`,
      result: `${each.toFixed(1)} MB each`,
      target: 'at most 10 MB each',
      isMet: each <= 10,
    })
    await report({
      work: `50 idle terminals: subprocesses in ${WATCH_SECONDS} s`,
      ours: `${ours.children}, and ${ours.git} Git calls`,
      baseline: `None open: ${none.children}, and ${none.git}`,
      result: '',
      target: 'no Git polling',
      isMet: ours.git === 0,
    })
  }))
