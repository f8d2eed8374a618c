import fs from 'node:fs'
import { expect, test } from 'vitest'
import { scratchFolder } from '../system/testing/scratch'
import { eventually, heldCheck, openDeck, PLAN_FILE } from './testing/deck'
import { DUE, FINE, LIBRARY, planWith, testOf } from './testing/library'

const A = { task: 'A' }
const OLD = 'Call it fine.'
const NEW = 'Call it penalty, NOT fine.'

function open({ field = '', gate = {}, files = {} } = {}) {
  const deck = openDeck({
    plan: planWith(['Implement fines'], `${field}\n\n${OLD}`),
    config: { gate: { max_rounds: 1, mutation_seconds: 0, ...gate } },
    files,
  })
  const file = deck.repository.at(PLAN_FILE)
  const read = () => fs.readFileSync(file, 'utf8')
  return {
    ...deck,
    read,
    async edit(from, to) {
      fs.writeFileSync(file, read().replace(from, to))
      await deck.view()
    },
    working: (isWanted) =>
      eventually(() =>
        deck.agents.find(
          ({ isEnded, activity, launch }) =>
            !isEnded && activity.state === 'running' && isWanted(launch.environment),
        ),
      ),
  }
}

/** Starts a run, and holds the check of the agent's finished work. */
async function atTheGate(then = 'true') {
  const check = heldCheck(scratchFolder(), then)
  const deck = open({ gate: { checks: { test: check.command } } })
  await deck.call('run.start')
  const agent = await deck.agent('A')
  await eventually(() => check.runs().length > 0)
  check.hold()
  agent.finish()
  await eventually(() => check.runs().includes('A'))
  return { deck, agent, check }
}

test.each([
  ['description', OLD, NEW],
  ['name', 'A - Fines', 'A - Penalties'],
])('an edited %s reaches the agent when its turn ends, and costs no round', async (_, from, to) => {
  const deck = open()
  await deck.call('run.start')
  const agent = await deck.agent('A')
  await deck.edit(from, to)
  agent.finish()
  await eventually(() => agent.heard.length === 2)
  const text = to.replace('A - ', '')
  expect(agent.heard[1]).toContain(text)
  expect(agent.brief.split('## Feedback')[0]).toContain(text)

  agent.finish({ 'new.txt': 'new\n' })
  expect(await deck.ended()).toEqual({ A: 'finished' })
  expect(deck.filesOn()).toContain('new.txt')
  expect((await deck.task('A')).rounds).toHaveLength(1)
})

test.each([
  ['passes', 'true', OLD, NEW],
  ['fails', 'test ! -e A.txt || test -e new.txt', OLD, NEW],
  ['passes, and whose ticked item is reworded,', 'true', 'Implement fines', 'Implement penalties'],
])('work that %s is taken back from the gate by an edit', async (_, then, from, to) => {
  const { deck, agent, check } = await atTheGate(then)
  await deck.edit(from, to)
  check.release()
  await eventually(() => agent.heard.length === 2)
  expect(agent.heard[1]).toContain(to)
  agent.finish({ 'new.txt': 'new\n' })
  expect(await deck.ended()).toEqual({ A: 'finished' })
  expect((await deck.task('A')).rounds).toHaveLength(1)
})

test('finished work that was stopped goes to its agent after an edit, even past a crash', async () => {
  const { deck, agent, check } = await atTheGate()
  await deck.call('run.stop')
  await deck.ended()
  check.release()
  await deck.crash()
  await deck.edit(OLD, NEW)
  await deck.call('run.start')
  const resumed = await deck.agent('A')
  expect(resumed.launch.conversation).toBe(agent.conversation)
  expect(resumed.heard[0]).toContain(NEW)
})

test('layout, fields and announced tests are no edit', async () => {
  const deck = open({ field: '**Status**: pending' })
  await deck.call('run.start')
  const agent = await deck.agent('A')
  await deck.edit(OLD, 'Call  it\nfine.  \n\n---\n\n**Changes tests**: `test/a.js`')
  await deck.edit(/\n/g, '\r\n')
  agent.finish()
  expect(await deck.ended()).toEqual({ A: 'finished' })
  expect(agent.heard).toHaveLength(1)
})

test('work that a person accepts after an edit is merged', async () => {
  const deck = open({ gate: { checks: { test: 'test ! -e A.txt' } } })
  await deck.call('run.start')
  ;(await deck.agent('A')).finish()
  expect(await deck.ended()).toEqual({ A: 'failed' })
  await deck.edit(OLD, NEW)
  await deck.call('task.accept', { ...A, why: 'It will do' })
  await deck.reaches('A', 'finished')
  expect(deck.starts()).toEqual(['A'])
})

test('a candidate that passed before the edit is given it once it is picked', async () => {
  const deck = open({ field: '**Best of**: 2' })
  const candidate = (number) => deck.working((each) => each.WAVEDECK_CANDIDATE === number)
  await deck.call('run.start')
  const [first, second] = [await candidate('1'), await candidate('2')]
  first.finish()
  await eventually(() => first.isEnded)
  await deck.edit(OLD, NEW)
  second.endTurn('Cannot do: no idea')
  await eventually(() => second.isEnded)
  const resumed = await deck.working(() => true)
  expect(resumed.launch.conversation).toBe(first.conversation)
  expect(resumed.heard[0]).toContain(NEW)
})

test('sealed tests of the old text go back to their writer', async () => {
  const deck = open({
    field: '**Sealed tests**: yes',
    gate: { checks: { test: 'node --test' } },
    files: LIBRARY,
  })
  const tester = () => deck.working((each) => each.WAVEDECK_STAGE === 'tests')
  const testsOf = (name) => ({
    'test/late.test.js': testOf(name, ['nine days cost 180', `assert.equal(${name}(9), 180)`]),
  })
  await deck.call('run.start')
  const implementer = await deck.working((each) => each.WAVEDECK_STAGE !== 'tests')
  const first = await tester()
  first.finish(testsOf('fine'))
  await eventually(() => first.isEnded)
  await deck.edit(OLD, NEW)
  implementer.finish({ 'src/loans.js': DUE + FINE })
  await eventually(() => implementer.heard.length === 2)
  implementer.finish({ 'src/loans.js': DUE + FINE.replace('fine', 'penalty') })

  const second = await tester()
  expect(second.heard[0]).toContain(NEW)
  second.finish(testsOf('penalty'))
  expect(await deck.ended()).toEqual({ A: 'finished' })
})
