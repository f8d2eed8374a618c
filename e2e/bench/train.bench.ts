import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { projectRoot } from '../support/build'
import { CHANGE, expect, test } from '../support/fixtures'
import { Fleet } from '../support/fleet'
import { median, report, seconds, summarize } from './measure'
import { inSandbox } from './plans'

const ROUNDS = Number(process.env.WAVEDECK_ROUNDS) || 3
/** The base's check, an agent, and one check of the merged work. */
const LIMIT = 5 + 1 + 5
/** The base's check, an agent, the first task's own check, and nine merges one after another. */
const ONE_BY_ONE = 5 + 1 + 5 + 9 * 5

/** Ten tasks of 1 s that end together, and a check of 5 s. */
function runTrain({ slots, hasCulprit = false }) {
  return inSandbox(300, async (sandbox) => {
    const { repo, home, agent } = sandbox
    const tasks = Array.from({ length: 10 }, (_, index) => ({
      id: `1${index}-T`,
      wave: 1,
      script: 'sleep 1',
    }))
    const rule = hasCulprit ? '! { test -e 13-T.txt && test -e 16-T.txt; }' : 'true'
    const checks = { test: `echo >> "$HOME/runs"; sleep 5; ${rule}` }
    repo.plan(tasks, {
      config: {
        subagent: { max_concurrent: 10 },
        gate: { checks, max_parallel: slots, max_rounds: 1 },
      },
    })
    const countRuns = () => repo.read(path.join(home, 'runs')).length

    const time = await seconds(() => sandbox.run(['apply', CHANGE]))
    const unmerged = Object.values(await sandbox.statuses()).filter(
      (status) => status !== 'completed',
    )
    expect([unmerged.length, agent.starts().length]).toEqual([Number(hasCulprit), 10])
    const runs = countRuns()
    if (!hasCulprit) expect(await sandbox.run(['land', CHANGE])).toMatchObject({ code: 0 })
    return { time, runs, runsOfLand: countRuns() - runs }
  })
}

test('the merge train', async () => {
  const [wide, narrow, broken] = [[], [], []]
  for (let round = 0; round < ROUNDS; round++) {
    wide.push(await runTrain({ slots: 10 }))
    narrow.push(await runTrain({ slots: 2 }))
    broken.push(await runTrain({ slots: 10, hasCulprit: true }))
  }
  const times = (samples) => samples.map(({ time }) => time)
  const rows = [
    ['10 tasks, a 5 s check, 10 slots', wide, 'The limit', LIMIT, 1.5],
    ['The same with 2 slots', narrow, 'One merge after another, at best', ONE_BY_ONE, 0.6],
    [
      'The same with 10 slots, and one task that breaks the others',
      broken,
      'With none',
      median(times(wide)),
      2,
    ],
  ] as const
  for (const [work, samples, against, baseline, atMost] of rows) {
    const ratio = median(times(samples)) / baseline
    const runs = Math.max(...samples.map((sample) => sample.runs))
    await report({
      work,
      ours: `${summarize(times(samples), 's')}, ${runs} runs`,
      baseline: `${against}: ${summarize([baseline], 's')}`,
      result: `${ratio.toFixed(2)}x`,
      target: `at most ${atMost}x${samples === wide ? ', 13 runs' : ''}`,
      isMet: ratio <= atMost && (samples !== wide || runs <= 13),
    })
  }
  const runs = Math.max(...[...wide, ...narrow].map(({ runsOfLand }) => runsOfLand))
  await report({
    work: '`land` after that',
    ours: `${runs} runs`,
    baseline: '',
    result: '',
    target: 'no check runs',
    isMet: runs === 0,
  })
})

test('a second worktree of this project', () =>
  inSandbox(0, async (sandbox) => {
    const { repo, agent, root } = sandbox
    const npm = path.join(path.dirname(process.execPath), 'npm')
    const setting = (name) =>
      execFileSync(npm, ['config', 'get', name], { encoding: 'utf8' }).trim()
    fs.symlinkSync(npm, path.join(sandbox.bin, 'npm'))
    Object.assign(sandbox.env, {
      npm_config_cache: setting('cache'),
      npm_config_registry: setting('registry'),
      // Node's own headers, which spare node-gyp a download.
      npm_config_nodedir: path.resolve(process.execPath, '../..'),
      npm_config_prefer_offline: 'true',
      npm_config_audit: 'false',
    })
    execFileSync('git', ['checkout-index', '--all', '--force', `--prefix=${repo.path}/`], {
      cwd: projectRoot,
    })
    repo.configure({
      worktree: { setup: 'npm ci' },
      gate: { checks: { test: '' }, timeout_seconds: 1200 },
    })
    repo.commit()

    const untilWorking = (name) =>
      seconds(async () => {
        agent.setScript(name, 'hold')
        await sandbox.run(['spawn', 'Work', '--name', name])
        const shown = async () => (await new Fleet(sandbox).status(name)).state
        const hasStarted = () => agent.starts(name).length > 0
        for (let looks = 1; !hasStarted(); looks++) {
          await sleep(50)
          if (looks % 200 === 0) expect(await shown()).not.toBe('failed')
        }
      })
    await untilWorking('first')
    const ours = await untilWorking('second')
    const bare = await seconds(() => {
      repo.git('worktree', 'add', '--quiet', '--detach', `${root}/bare`)
      execFileSync(npm, ['ci'], { cwd: `${root}/bare`, env: sandbox.env, stdio: 'pipe' })
    })
    await report({
      work: 'A second worktree of this project, ready to work',
      ours: summarize([ours], 's'),
      baseline: `\`git worktree add\` and \`npm ci\`: ${summarize([bare], 's')}`,
      result: `${(ours / bare).toFixed(2)}x`,
      target: 'at most 0.2x',
      isMet: ours / bare <= 0.2,
    })
  }))
