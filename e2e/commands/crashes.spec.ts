import fc from 'fast-check'
import { PHASES } from '../reliability/crashes/phases'
import { Trials, type Kill } from '../reliability/crashes/trials'
import { expect, test } from '../support/fixtures'

const { WAVEDECK_CRASHES: wanted } = process.env
const isFull = wanted !== undefined
/** The most kills of each kind in one phase. */
const most = Number(wanted) || Infinity
const seed = Number(process.env.WAVEDECK_SEED ?? 1)

/** With `WAVEDECK_CRASHES`. Otherwise a test takes a few steps of each phase. */
const RANDOM_KILLS = {
  apply: 60,
  waves: 20,
  sealed: 10,
  contest: 10,
  spawn: 16,
  archive: 10,
  cleanup: 14,
  restore: 10,
  rewind: 10,
  land: 14,
}

function killsFor(name: string, steps: number, kind: string): Kill[] {
  const everyStep = Array.from({ length: steps }, (_, index) => ({ atStep: index + 1 }))
  // Writes that coincide are gathered, so another run may have a few steps fewer.
  const sureSteps = everyStep.slice(0, Math.ceil(steps * 0.8))
  if (!isFull && kind === 'steps')
    return fc.sample(fc.noBias(fc.constantFrom(...sureSteps)), {
      seed,
      numRuns: name === 'apply' ? 3 : 1,
    })
  const stride = Math.ceil(steps / most) || 1
  if (kind === 'steps') return everyStep.filter(({ atStep }) => (atStep + seed) % stride === 0)
  // A late moment may come after the phase has ended, and a sample of two cannot afford to miss.
  const latest = isFull ? 950 : 500
  const moments = fc.sample(fc.noBias(fc.integer({ min: 0, max: latest })), {
    seed,
    numRuns: isFull ? Math.min(RANDOM_KILLS[name], Math.ceil(most / 3)) : 2,
  })
  // A Git that is killed in the user's own checkout leaves a lock that only they may delete.
  return moments.map((moment, index) => ({
    afterShare: moment / 1000,
    everything: index % 2 === 1 && name !== 'land',
  }))
}

for (const [name, phase] of Object.entries(PHASES)) {
  for (const kind of isFull || name === 'apply' ? ['steps', 'moments'] : ['steps']) {
    const tag = ['apply', 'land', 'cleanup'].includes(name) ? ' @quick' : ''
    test(`${name} survives kills at its ${kind}${tag}`, async ({ sandbox }) => {
      test.skip(process.platform !== 'linux', 'The agent uses setsid.')
      if (isFull) test.setTimeout(0)
      const trials = await Trials.prepare(sandbox, phase)
      const failures: string[] = []
      let kills = 0
      for (const kill of killsFor(name, trials.steps.length, kind)) {
        try {
          if (await trials.run(kill)) kills++
        } catch (error) {
          failures.push(error.message)
          console.log(`${name}: ${error.message}`)
        }
      }
      if (isFull)
        console.log(
          `${name}, ${kind}: ${kills} kills survived, ${failures.length} not, in a phase of ${trials.steps.length} steps`,
        )
      expect(failures).toEqual([])
      expect(kills, 'kills that hit the engine in mid-phase').toBeGreaterThan(0)
    })
  }
}
