import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { expect, test } from 'vitest'
import { PROTOCOL } from '../delegation/protocol'
import { BRANCH, CHANGE, eventually, openDeck } from './testing/deck'
import { DUE, FINE, FINE_TEST, HONEST, LIBRARY, planWith, testOf } from './testing/library'

const SEALED_FILE = 'test/fine.sealed.test.js'
const RIGHT = ['nine days cost 180', 'assert.equal(fine(9), 180)']
const WRONG = ['two days cost 40', 'assert.equal(fine(2), 40)']
const sealedOf = (...cases) =>
  testOf('fine', ...cases)
    .replace("\ntest('nine", "\n// Scenario: A late return\ntest('nine")
    .replace("\ntest('two", "\n// Scenario: Days of grace\ntest('two")
const SEALED = { [SEALED_FILE]: sealedOf(RIGHT) }
/** It passes its own test, and nothing else. */
const SPECIAL = {
  ...HONEST,
  'src/loans.js': `${DUE}export function fine(daysLate) {\n  return daysLate === 4 ? 80 : 0\n}\n`,
}
const DELTA = `## ADDED Requirements

### Requirement: Fines
A late loan SHALL cost 20 for each day, after three days of grace.

#### Scenario: A late return
- WHEN it is four days late
- THEN it costs 80

#### Scenario: Days of grace
- WHEN it is three days late
- THEN it is free
`

const isTester = (agent) => agent.launch.environment.WAVEDECK_STAGE === 'tests'

function open({ field = '**Sealed tests**: yes', config = {}, play = undefined } = {}) {
  const deck = openDeck({
    plan: planWith(undefined, `${field}\n\n**Requirements**: Fines`),
    files: { ...LIBRARY, [`.cc-spec/changes/${CHANGE}/specs/loans/spec.md`]: DELTA },
    config: {
      ...config,
      gate: { checks: { test: 'node --test' }, mutation_seconds: 0, ...config.gate },
    },
    play,
  })
  const working = (wanted) =>
    eventually(() =>
      deck.agents.find(
        (agent) =>
          isTester(agent) === wanted && !agent.isEnded && agent.activity.state === 'running',
      ),
    )
  const objects = () =>
    execFileSync('git', ['cat-file', '--batch-all-objects', '--batch'], {
      cwd: deck.repository.folder,
      env: deck.repository.environment,
    }).toString()
  return { ...deck, objects, tester: () => working(true), implementer: () => working(false) }
}

const playing = (code, tests) => (agent) => agent.finish(isTester(agent) ? tests : code)

test('code that only fits its own examples is told the scenario, and the tests are merged once it is right', async () => {
  const deck = open()
  await deck.call('run.start')
  const [tester, implementer] = [await deck.tester(), await deck.implementer()]
  expect(tester.brief).toContain('#### Scenario: Days of grace')
  expect(tester.brief).not.toContain('[ ]')
  implementer.finish(SPECIAL)
  await deck.reaches('A', 'waits_for_tests')

  // A careless tester writes the code too, and commits everything.
  tester.write({ ...SEALED, 'src/loans.js': `${DUE}${FINE}// by the tester\n` })
  const { cwd, environment: env } = tester.launch
  const log = execFileSync(
    'sh',
    ['-ec', 'git add -A; git commit -qm Mine; git log --all --format=%s'],
    { cwd, env },
  )
  expect(String(log).trim().split('\n')).toHaveLength(2)
  tester.endTurn('Done.')

  await deck.implementer()
  const told = `${implementer.heard.join()}${implementer.brief}`
  expect(told).toContain('The scenario "A late return" fails')
  expect(told).not.toMatch(/nine|180|fine\(9\)/)
  expect(deck.objects()).not.toMatch(/nine days|by the tester/)

  implementer.finish(HONEST)
  expect(await deck.ended()).toEqual({ A: 'finished' })
  expect(deck.repository.run('show', `${BRANCH}:${SEALED_FILE}`)).toContain('nine days')
  expect(deck.objects()).not.toContain('by the tester')
  const { tasks, workflow } = await deck.view()
  expect(tasks[0].verdict.text).toContain('the sealed tests pass')
  expect(workflow.requirements[0].scenarios).toEqual([
    { name: 'A late return', tests: [{ task: 'A', name: RIGHT[0], file: SEALED_FILE }] },
    { name: 'Days of grace', tests: [] },
  ])
  await eventually(async () =>
    (await deck.call('trash.list')).some(({ task }) => task === 'A@tests'),
  )
  expect(deck.objects()).not.toContain('by the tester')
})

test('tests that pass without the work go back, and a tester that gives none stops the task', async () => {
  const deck = open({ config: { gate: { max_rounds: 2 } } })
  await deck.call('run.start')
  ;(await deck.implementer()).finish(HONEST)
  const tester = await deck.tester()
  tester.finish({ [SEALED_FILE]: testOf('dueDay', ['idle', 'assert.equal(dueDay(1, 1), 8)']) })
  await deck.tester()
  expect(tester.heard.at(-1)).toContain('do not fail on the code as it is now')
  tester.finish({ [SEALED_FILE]: null })
  expect(await deck.ended()).toEqual({ A: 'failed' })
  expect((await deck.task('A')).reason.text).toContain('it wrote no file of tests')

  await deck.call('sealed.set', { task: 'A', enabled: false })
  expect(await deck.ended()).toEqual({ A: 'finished' })
  expect(deck.agents).toHaveLength(2)
})

test('a tester that adds to a file of old tests is asked for a file of its own', async () => {
  const deck = open()
  await deck.call('run.start')
  ;(await deck.implementer()).finish(HONEST)
  const tester = await deck.tester()
  tester.finish({ 'test/due.test.js': sealedOf(RIGHT) })
  await deck.tester()
  expect(tester.heard.at(-1)).toContain('move your tests to a new file')
  tester.finish({ 'test/due.test.js': LIBRARY['test/due.test.js'], ...SEALED })
  expect(await deck.ended()).toEqual({ A: 'finished' })
  expect((await deck.task('A')).sealed.files).toEqual([SEALED_FILE])
})

test('a spawned agent’s follow-up cannot delete its way past them', async () => {
  const deck = open({ field: '' })
  const at = await deck.spawn('fines', { sealedTests: true })
  ;(await deck.tester()).finish(SEALED)
  ;(await deck.implementer()).finish(HONEST)
  expect(await deck.ended(at)).toEqual({ fines: 'finished' })

  await deck.call('task.message', { ...at, text: 'Simplify it' })
  const agent = await deck.implementer()
  agent.finish({ ...SPECIAL, [SEALED_FILE]: null })
  await eventually(() => /sealed tests/i.test(agent.heard.at(-1) ?? ''))
  await deck.implementer()
  agent.finish(HONEST)
  expect(await deck.ended(at)).toEqual({ fines: 'finished' })
  expect(deck.repository.run('show', `wavedeck/agent/fines:${SEALED_FILE}`)).toContain('nine days')
})

test('a disputed test goes to a person, who can cut it out', async () => {
  const deck = open()
  await deck.call('run.start')
  ;(await deck.tester()).finish({ [SEALED_FILE]: sealedOf(RIGHT, WRONG) })
  ;(await deck.implementer()).finish(HONEST)
  ;(await deck.implementer()).endTurn('**Dispute:** Days of grace: three days are free.')
  await deck.ended()
  const { reason, sealed, needsPerson } = await deck.task('A')
  expect([reason.code, needsPerson]).toEqual(['disputed', true])
  expect(sealed.tests.map(({ outcome }) => outcome)).toEqual(['passed', 'failed'])

  await expect(deck.call('sealed.drop', { task: 'A', tests: ['other'], why: '' })).rejects.toThrow()
  await deck.call('sealed.drop', { task: 'A', tests: [WRONG[0]], why: 'It is wrong' })
  expect(await deck.ended()).toEqual({ A: 'finished' })
  expect(deck.repository.run('show', `${BRANCH}:${SEALED_FILE}`)).toBe(sealedOf(RIGHT).trim())
  expect(deck.agents).toHaveLength(2)
})

test('the tester corrects a test, and the implementer is not started for that', async () => {
  const deck = open({ config: { gate: { max_rounds: 1 } } })
  await deck.call('run.start')
  const tester = await deck.tester()
  tester.finish({ [SEALED_FILE]: sealedOf(WRONG) })
  ;(await deck.implementer()).finish(HONEST)
  expect(await deck.ended()).toEqual({ A: 'failed' })

  await deck.call('sealed.correct', { task: 'A', note: 'Three days are free' })
  const again = await deck.tester()
  expect([again.conversation, again.heard[0]]).toEqual([
    tester.conversation,
    expect.stringContaining('are free'),
  ])
  again.finish(SEALED)
  expect(await deck.ended()).toEqual({ A: 'finished' })
  expect(deck.agents).toHaveLength(3)
})

test('the user’s own tests need no agent, and never replace the implementer’s', async () => {
  const deck = open({ field: '', play: playing(HONEST, {}) })
  const put = (path) =>
    deck.call('sealed.put', { task: 'A', files: [{ path, text: sealedOf(RIGHT) }] })
  for (const path of ['../fine.test.js', '/test/fine.test.js', '.git/test/a.js', 'src/loans.js'])
    await expect(put(path)).rejects.toThrow()
  await put('test/fine.test.js')
  expect(await deck.run()).toEqual({ A: 'finished' })
  expect(deck.agents).toHaveLength(1)
  expect(deck.repository.run('show', `${BRANCH}:test/fine.test.js`)).toBe(FINE_TEST.trim())
  expect(deck.repository.run('show', `${BRANCH}:test/sealed_fine.test.js`)).toContain('nine days')
})

test('code that ends the run when it meets a strange input has not passed', async () => {
  const escaping = SPECIAL['src/loans.js'].replace(
    '  return daysLate',
    '  if (daysLate > 4) process.exit(0)\n  return daysLate',
  )
  const deck = open({
    config: { gate: { max_rounds: 1 } },
    play: playing({ ...HONEST, 'src/loans.js': escaping }, SEALED),
  })
  expect(await deck.run()).toEqual({ A: 'failed' })
  expect((await deck.task('A')).verdict.text).toContain('sealed tests')
})

test('with room for one agent the two take turns, and a project can switch them on', async () => {
  const deck = open({
    field: '',
    config: { subagent: { max_concurrent: 1 }, gate: { sealed_tests: true } },
  })
  expect((await deck.task('A')).agentCount).toBe(2)
  await deck.call('run.start')
  const implementer = await deck.implementer()
  expect((await deck.view()).sideTasks).toMatchObject([
    { id: 'A@tests', reason: { code: 'waits_for_slot' } },
  ])
  implementer.finish(HONEST)
  ;(await deck.tester()).finish({}, 'Nothing to test: it cannot be observed')
  expect(await deck.ended()).toEqual({ A: 'finished' })
  expect((await deck.task('A')).verdict.proofs.at(-1)).toMatchObject({
    name: 'sealed_tests',
    outcome: 'unproved',
  })
})

test('after a stop, a crash and the trash, the tester still has its files, and Git never has', async () => {
  const deck = open()
  await deck.call('run.start')
  const tester = await deck.tester()
  tester.write({ ...SEALED, 'test/due.test.js': `${LIBRARY['test/due.test.js']}// nine days\n` })
  ;(await deck.implementer()).finish(HONEST)
  await deck.reaches('A', 'waits_for_tests')
  await deck.crash()
  await deck.call('run.start')
  await deck.tester()
  await deck.call('run.stop')
  await deck.ended()
  await expect(deck.call('diff.get', { task: 'A@tests' })).rejects.toThrow('no diff')
  await deck.call('cleanup.run', { all: true })
  expect(fs.existsSync(tester.launch.cwd)).toBe(false)
  expect(deck.objects()).not.toContain('nine days')

  await deck.call('run.start')
  ;(await deck.tester()).endTurn('Done.')
  ;(await deck.tester()).endTurn('They have to be in that file.')
  expect(await deck.ended()).toEqual({ A: 'finished' })
  expect(deck.repository.run('show', `${BRANCH}:test/due.test.js`)).toContain('// nine days')
  expect(deck.agents.filter((agent) => !isTester(agent))).toHaveLength(1)
})

test('the transcripts of the tester are hidden from the implementer, whichever agent wrote them', async () => {
  const deck = open()
  await deck.call('run.start')
  const [tester, implementer] = [await deck.tester(), await deck.implementer()]
  const { unreadable, environment, cwd } = implementer.launch
  const inHome = (folder) => `${fs.realpathSync(environment.HOME)}/${folder}`
  const ofQwen = (worktree) => inHome(`.qwen/projects/${worktree.replace(/[^a-z\d]/gi, '-')}`)

  expect(unreadable).toContain(ofQwen(tester.launch.cwd))
  expect(unreadable).not.toContain(ofQwen(cwd))
  expect(unreadable).toContain(inHome('.copilot/session-state'))
})

test('what is hidden from a lead is hidden from its executor', async () => {
  const deck = open({ field: '' })
  const roles = { schemaVersion: 1, enabled: true, executor: 'opencode' }
  deck.repository.write('.autoflow/roles.json', JSON.stringify(roles))
  await deck.spawn('fines', { agent: 'claude', sealedTests: true })
  const { lead, unreadable } = (await deck.implementer()).launch
  const ops = [{ op: 'write_file', path: 'a.txt', content: 'a\n' }]
  const request = { proto: PROTOCOL, id: '1', purpose: 'execute_step', summary: 'Write', ops }
  const response = lead
    .tools()
    .find(({ name }) => name === 'file_op')
    .call({ ...request, done: ['Written'], report: {} }, new AbortController().signal)

  const executor = await eventually(() =>
    deck.agents.find(({ launch }) => launch.taskFile.endsWith('request.md')),
  )
  expect(unreadable).toContain(deck.store.sealedFolder)
  expect(executor.launch.unreadable).toEqual(unreadable)
  executor.finish({ 'a.txt': 'a\n' })
  expect(await response).toMatchObject({ status: 'ok' })
})
