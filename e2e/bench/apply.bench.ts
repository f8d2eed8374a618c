import { execFileSync } from 'node:child_process'
import fc from 'fast-check'
import { Client } from '../support/client'
import { expect, test } from '../support/fixtures'
import { compare, median, report, seconds, summarize } from './measure'
import { evenTasks, inSandbox, timeApply } from './plans'

const BARE_SCRIPT = `
set -e
git worktree add --quiet -b result ../result
for wave in 1 2 3 4; do
  for task in $wave-1 $wave-2 $wave-3 $wave-4 $wave-5; do
    git worktree add --quiet -b $task ../$task result
    (cd ../$task && sleep 2 && echo $task > $task.txt && git add --all && git commit -qm $task) &
  done
  wait
  for task in $wave-1 $wave-2 $wave-3 $wave-4 $wave-5; do
    git -C ../result merge --quiet --no-ff --no-edit $task
  done
done`

const TWENTY_TASKS = evenTasks(20, 'sleep 2')
const BARE = {
  against: 'A bare shell script',
  unit: 's',
  atMost: 1.2,
  rounds: 5,
  baseline: () =>
    inSandbox(300, ({ repo, env }) =>
      seconds(() => execFileSync('sh', ['-c', BARE_SCRIPT], { cwd: repo.path, env })),
    ),
}

test('the cost of a run', () =>
  compare({
    ...BARE,
    work: '20 tasks of 2 s in 4 waves, 300 files',
    ours: () => inSandbox(300, (sandbox) => timeApply(sandbox, TWENTY_TASKS)),
  }))

test('the cost of a run, as the window starts it', () =>
  compare({
    ...BARE,
    work: 'The same, on an engine that is running',
    ours: () =>
      inSandbox(300, async (sandbox) => {
        sandbox.repo.plan(TWENTY_TASKS)
        const client = await Client.open(sandbox)
        const time = await seconds(async () => {
          await client.run()
          await client.call('run.wait')
        })
        expect(new Set(Object.values(await sandbox.statuses()))).toEqual(new Set(['completed']))
        return time
      }),
  }))

/** Six waves of ten tasks of 0.5 to 6 s. Each depends on one task of the wave before. */
function unevenTasks() {
  const choice = fc.record({ tenths: fc.integer({ min: 5, max: 60 }), after: fc.nat(9) })
  const ends = new Map<string, number>()
  const tasks = fc.sample(fc.noBias(choice), { seed: 1, numRuns: 60 }).map((chosen, index) => {
    const wave = 1 + Math.floor(index / 10)
    const id = `${wave}${index % 10}-T`
    const dependencies = wave === 1 ? [] : [`${wave - 1}${chosen.after}-T`]
    ends.set(id, (ends.get(dependencies[0]) ?? 0) + chosen.tenths / 10)
    return { id, wave, dependencies, script: `sleep ${chosen.tenths / 10}` }
  })
  return { tasks, criticalPath: Math.max(...ends.values()) }
}

test('an eager schedule', async () => {
  const { tasks, criticalPath } = unevenTasks()
  const run = (schedule: string) =>
    inSandbox(300, (sandbox) =>
      timeApply(sandbox, tasks, { subagent: { schedule, max_concurrent: 30 } }),
    )
  const eager = [await run('eager'), await run('eager'), await run('eager')]
  const waves = await run('waves')
  const ratio = median(eager) / criticalPath
  await report({
    work: '60 uneven tasks, `schedule: eager`',
    ours: summarize(eager, 's'),
    baseline: `The critical path: ${summarize([criticalPath], 's')}`,
    result: `${ratio.toFixed(2)}x`,
    target: 'at most 1.15x',
    isMet: ratio <= 1.15,
  })
  await report({
    work: 'The same',
    ours: summarize(eager, 's'),
    baseline: `In waves: ${summarize([waves], 's')}`,
    result: `${(median(eager) / waves).toFixed(2)}x`,
    target: '',
  })
})
