import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../system/testing/scratch'
import { eventually, heldCheck, openDeck } from './testing/deck'
import { HONEST, LIBRARY, planWith, REGRESSION, testOf } from './testing/library'

const withCheck = (test, more = {}) => ({ gate: { checks: { test }, max_rounds: 1, ...more } })

/** A test that fails once if the file is there. */
const flakyTest = (name, file) =>
  `import fs from 'node:fs'\n${testOf('dueDay', [name, `if (fs.existsSync('${file}')) { fs.rmSync('${file}'); assert.fail() }`])}`

test.each([
  ['says so', 'echo EADDRINUSE'],
  ['does not say why', 'true'],
])(
  'a check that needs one port, and %s, costs no round and then runs alone',
  async (_how, says) => {
    const folder = scratchFolder()
    // The first to have the port keeps it until another has failed to get it.
    const wait = 'until [ -e clashes ]; do sleep 0.02; done'
    const test = `ls ?.txt || exit 0; cd '${folder}'; mkdir port || { ${says}; echo >> clashes; exit 1; }; ${wait}; rmdir port`
    const deck = openDeck({
      plan: [
        [1, 'A'],
        [1, 'B'],
        [2, 'C'],
        [2, 'D'],
      ],
      config: withCheck(test),
      play: (agent) => agent.finish(),
    })
    const clashes = () => fs.readFileSync(path.join(folder, 'clashes'), 'utf8')
    await deck.call('run.start')
    await deck.reaches('A', 'finished')
    await deck.reaches('B', 'finished')
    const early = clashes()
    expect(Object.values(await deck.ended())).toEqual(Array(4).fill('finished'))
    expect([deck.starts().length, clashes()]).toEqual([4, early])
  },
)

test.each([
  [
    'an old test is reported, and costs no round',
    true,
    'finished',
    /flaky: “the clock ticks” failed, and then passed/,
  ],
  [
    'a new test goes back to its author',
    false,
    'failed',
    /its new test “the clock ticks” failed, and then passed/,
  ],
])('when it is flaky, %s', async (_what, isOld, state, text) => {
  const trap = path.join(scratchFolder(), 'trap')
  const flaky = { 'test/clock.test.js': flakyTest('the clock ticks', trap) }
  const deck = openDeck({
    plan: planWith(),
    files: { ...LIBRARY, ...(isOld && flaky) },
    config: withCheck('node --test'),
  })
  await deck.call('run.start')
  const agent = await deck.agent('A')
  fs.writeFileSync(trap, '')
  agent.finish({ ...HONEST, ...flaky })
  expect(await deck.ended()).toEqual({ A: state })
  expect((await deck.task('A')).verdict.text).toMatch(text)
})

test('what a failed run left in its checkout does not make the repeat pass', async () => {
  const test = 'test ! -e A.txt || test -e left || { touch left; exit 1; }'
  const deck = openDeck({
    plan: [[1, 'A']],
    config: withCheck(test),
    play: (agent) => agent.finish(),
  })
  expect(await deck.run()).toEqual({ A: 'failed' })
})

test('a check that hangs without the work too goes to a person in the first round', async () => {
  const deck = openDeck({
    plan: [[1, 'A']],
    config: withCheck('sleep 60', { timeout_seconds: 0.3, max_rounds: 3 }),
    play: (agent) => agent.finish(),
  })
  await deck.run()
  expect([deck.starts(), (await deck.task('A')).reason.text]).toEqual([
    [],
    expect.stringContaining('watch mode'),
  ])

  await deck.run({ despiteFailingChecks: true })
  const { rounds, reason, needsPerson } = await deck.task('A')
  expect([rounds.length, needsPerson, reason.text]).toEqual([
    1,
    true,
    expect.stringContaining('even without this work'),
  ])
})

test.each([
  ['honest work passes', HONEST, 'finished', /known failures: “a leap year”/],
  ['any other failure counts', REGRESSION, 'failed', /exited with 1/],
])('once failures are accepted by name, %s', async (_what, work, state, text) => {
  const deck = openDeck({
    plan: planWith(),
    files: { ...LIBRARY, 'test/leap.test.js': testOf('dueDay', ['a leap year', 'assert.fail()']) },
    config: withCheck('node --test'),
    play: (agent) => agent.finish(work),
  })
  await deck.run()
  const { testsFailingOnBase: tests } = await deck.view()
  expect([tests, deck.starts()]).toEqual([['a leap year'], []])

  await deck.call('checks.acceptFailures', { tests })
  expect(await deck.run()).toEqual({ A: state })
  expect((await deck.task('A')).verdict.text).toMatch(text)
})

test('an agent cannot accept a failure for itself', async () => {
  const deck = openDeck({ plan: planWith(), files: LIBRARY, config: withCheck('node --test') })
  await deck.call('run.start')
  const agent = await deck.agent('A')
  deck.configure(
    withCheck('node --test', {
      known_failures: ['a week has seven days'],
      paths: { test: ['docs'] },
    }),
  )
  await deck.call('project.get')
  agent.finish(REGRESSION)
  expect(await deck.ended()).toEqual({ A: 'failed' })
})

test('cards give their place in the queue, and an urgent agent goes first', async () => {
  const check = heldCheck(scratchFolder())
  const deck = openDeck({
    config: withCheck(`echo under way; ${check.command}`, { max_parallel: 1 }),
  })
  const names = ['one', 'two', 'three']
  const addresses = []
  for (const name of names) addresses.push(await deck.spawn(name))
  const agents = await Promise.all(names.map((name) => deck.agent(name)))
  check.hold()
  for (const [index, { change, task }] of addresses.entries()) {
    agents[index].finish()
    const shown = index === 0 ? /^Running/ : new RegExp(`number ${index} in the queue`)
    await eventually(async () => shown.test((await deck.task(task, change)).reason.text))
  }
  const { terminals } = (await deck.call('project.get')).project
  expect(terminals.filter(({ kind }) => kind === 'checks')).toMatchObject([{ checkout: 1 }])

  await deck.call('task.hurry', addresses[2])
  check.release()
  for (const at of addresses) await deck.ended(at)
  expect(check.runs()).toEqual(['base', 'one', 'three', 'two'])
})

test.each([
  ['passes', 'true', ['A']],
  ['fails', 'false', []],
])(
  'a worktree is set up while the base is checked, and its agent waits to see that this %s',
  async (_how, then, starts) => {
    const check = heldCheck(scratchFolder(), then)
    const deck = openDeck({
      plan: [[1, 'A']],
      config: { ...withCheck(check.command), worktree: { setup: 'touch ready' } },
      play: (agent) => agent.finish(),
    })
    check.hold()
    await deck.call('run.start')
    await eventually(async () => {
      const { worktree, reason } = await deck.task('A')
      return (
        worktree && reason.code === 'checking_base' && fs.existsSync(path.join(worktree, 'ready'))
      )
    })
    expect(deck.starts()).toEqual([])
    check.release()
    await deck.ended()
    expect(deck.starts()).toEqual(starts)
    expect((await deck.task('A')).reason.code).toBe(starts.length > 0 ? 'merged' : 'base_fails')
  },
)

test.each([
  ['one odd failure is cleared', '== 1', 'finished'],
  ['a check that goes on failing now and then is not', '% 2 == 1', 'failed'],
])('when flaky work is handed in unchanged, %s', async (_what, failsWhen, state) => {
  const runs = path.join(scratchFolder(), 'runs')
  const fails = `[ $(($(wc -l < '${runs}') ${failsWhen})) = 1 ]`
  const deck = openDeck({
    plan: planWith(),
    files: LIBRARY,
    config: withCheck(
      `if [ -e test/fine.test.js ]; then echo >> '${runs}'; ${fails} && exit 1; fi; node --test`,
      { max_rounds: 2, mutation_seconds: 0 },
    ),
  })
  await deck.call('run.start')
  const agent = await deck.agent('A')
  agent.finish(HONEST)
  await deck.reaches('A', 'sent_back')
  expect(agent.heard.at(-1)).toContain('failed, and then passed')
  agent.finish({})
  expect(await deck.ended()).toEqual({ A: state })
  expect((await deck.task('A')).verdict.text).toContain('failed, and then passed')
})
