import { expect, test } from '../support/fixtures'
import { report, seconds, summarize } from './measure'
import { evenTasks, inSandbox, timeApply } from './plans'
import { usageOf } from './usage'

const LOOK_MS = 100

/** The command's time, and what its engine had used when it was last seen. */
async function watching(sandbox, command: () => Promise<number>) {
  let usage = { peakMegabytes: 0, megabytesWritten: 0 }
  const looking = setInterval(() => {
    try {
      usage = usageOf(sandbox.enginePid())
    } catch {
      // The engine has not started yet, or has ended.
    }
  }, LOOK_MS)
  const time = await command()
  clearInterval(looking)
  return { time, ...usage }
}

/** Each deletes the file of a task of the wave before, so that more tasks do not also mean a larger repository. */
const steadyTasks = (count: number) =>
  evenTasks(count).map((task, index, all) =>
    index < 5 ? task : { ...task, script: `rm ${all[index - 5].id}.txt` },
  )

/** Tasks that end at once, so that all the time is Wavedeck's and Git's. */
const run = (tasks: number, files: number) => () =>
  inSandbox(files, (sandbox) => watching(sandbox, () => timeApply(sandbox, steadyTasks(tasks))))

const cleanUp = (tasks: number) => () =>
  inSandbox(300, async (sandbox) => {
    await timeApply(sandbox, steadyTasks(tasks))
    await expect.poll(() => sandbox.enginePid()).toBeUndefined()
    return watching(sandbox, () =>
      seconds(async () => {
        const { stdout } = await sandbox.run(['cleanup', '--json'])
        expect(JSON.parse(stdout).removed).toHaveLength(tasks)
      }),
    )
  })

const MEMORY = ['peakMegabytes', 'MB', "The same: the engine's peak memory"]
const WRITTEN = ['megabytesWritten', 'MB', 'The same: written']
const GROWTHS = [
  ['1,000 tasks', '100 tasks', run(1000, 300), run(100, 300), [MEMORY, WRITTEN], 11],
  ['`cleanup` of 300 tasks', '30 tasks', cleanUp(300), cleanUp(30), [WRITTEN], 11],
  ['10 tasks, 30,000 files', '3,000 files', run(10, 30_000), run(10, 3000), [MEMORY], 10],
] as const

for (const [work, against, measureLarge, measureSmall, more, atMost] of GROWTHS) {
  test(work, async () => {
    const small = await measureSmall()
    const large = await measureLarge()
    for (const [figure, unit, label] of [['time', 's', work], ...more]) {
      const ratio = large[figure] / small[figure]
      await report({
        work: label,
        ours: summarize([large[figure]], unit),
        baseline: `${against}: ${summarize([small[figure]], unit)}`,
        result: `${ratio.toFixed(2)}x`,
        target: `at most ${atMost}x`,
        isMet: ratio <= atMost,
      })
    }
  })
}
