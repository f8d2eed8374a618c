import { test } from '../support/fixtures'
import { report, summarize } from './measure'
import { evenTasks, inSandbox, timeApply } from './plans'
import { usageOf } from './usage'

const LOOK_MS = 100

/** Tasks that end at once, so that all the time is Wavedeck's and Git's. */
function measureRun(job: { tasks: number; files: number }) {
  return inSandbox(job.files, async (sandbox) => {
    let megabytes = 0
    const looking = setInterval(() => {
      try {
        megabytes = usageOf(sandbox.enginePid()).peakMegabytes
      } catch {
        // The engine has not started yet, or has ended.
      }
    }, LOOK_MS)
    const seconds = await timeApply(sandbox, evenTasks(job.tasks))
    clearInterval(looking)
    return { seconds, megabytes }
  })
}

const GROWTHS = [
  ['200 tasks', '20 tasks', { tasks: 200, files: 300 }, { tasks: 20, files: 300 }],
  [
    '10 tasks, 30,000 files',
    '3,000 files',
    { tasks: 10, files: 30_000 },
    { tasks: 10, files: 3000 },
  ],
] as const

for (const [work, against, largeJob, smallJob] of GROWTHS) {
  test(work, async () => {
    const small = await measureRun(smallJob)
    const large = await measureRun(largeJob)
    for (const [figure, unit, label] of [
      ['seconds', 's', work],
      ['megabytes', 'MB', "The same: the engine's peak memory"],
    ]) {
      const ratio = large[figure] / small[figure]
      await report({
        work: label,
        ours: summarize([large[figure]], unit),
        baseline: `${against}: ${summarize([small[figure]], unit)}`,
        result: `${ratio.toFixed(2)}x`,
        target: 'at most 10x',
        isMet: ratio <= 10,
      })
    }
  })
}
