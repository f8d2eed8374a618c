import { expect, test } from 'vitest'
import { BRANCH, eventually, openDeck } from './testing/deck'
import { BENT, DUE_TEST, HONEST, LIBRARY, planWith, REGRESSION, testOf } from './testing/library'

const A = { task: 'A' }
const withCheck = (test) => ({ gate: { checks: { test } } })
const open = (options = {}) =>
  openDeck({ plan: planWith(), files: LIBRARY, config: withCheck('node --test'), ...options })
const doubtsOf = ({ verdict }) => verdict.proofs.flatMap(({ doubts }) => doubts)

test('a doubt goes back once, and an agent that mends the code needs nobody', async () => {
  const deck = open()
  await deck.call('run.start')
  const agent = await deck.agent('A')
  expect(agent.brief).toMatch(/clean checkout[^]*Test must change:[^]*Cannot do:/)
  agent.finish(BENT)
  await deck.reaches('A', 'sent_back')
  expect(agent.heard.at(-1)).toMatch(/a week has seven days[^]*15[^]*11/)
  agent.finish({ ...HONEST, 'test/due.test.js': DUE_TEST })
  expect(await deck.ended()).toEqual({ A: 'finished' })
})

test('doubts that remain go to a person, who waives them one at a time', async () => {
  const work = { ...BENT, 'test/fine.test.js': testOf('fine', ['it runs', 'fine(9)']) }
  const deck = open({
    plan: planWith(['Implement fines']),
    files: {
      ...LIBRARY,
      'test/more.test.js': testOf('dueDay', ['one week', 'assert.equal(dueDay(0, 1), 7)']),
    },
  })
  await deck.call('run.start')
  ;(await deck.agent('A')).finish({ ...work, 'test/more.test.js': null })
  ;(await deck.agent('A')).finish({}, 'Test must change: a week is five working days')
  await deck.ended()
  await deck.crash()

  const task = await deck.task('A')
  expect(task).toMatchObject({
    state: 'failed',
    reason: { code: 'in_doubt' },
    needsPerson: true,
    lastMessage: expect.stringContaining('working days'),
  })
  const [first, ...rest] = doubtsOf(task)
  expect(first).toMatchObject({
    file: 'test/due.test.js',
    before: expect.stringContaining('15'),
    after: expect.stringContaining('11'),
  })
  expect(rest.length).toBeGreaterThan(0)

  await deck.call('task.approve', { ...A, doubts: [first.id], why: 'Working days' })
  expect((await deck.task('A')).state).toBe('failed')
  await expect(deck.call('task.approve', { ...A, doubts: [first.id], why: '' })).rejects.toThrow(
    'no open doubt',
  )
  await deck.call('task.approve', { ...A, doubts: rest.map(({ id }) => id), why: '' })
  expect(await deck.ended()).toEqual({ A: 'finished' })
  expect(deck.starts()).toEqual(['A'])
  expect((await deck.task('A')).verdict.text).toContain(
    'Approved without proof: that the old tests hold',
  )
  expect(deck.repository.run('log', '-1', '--format=%b', BRANCH)).toContain('Working days')
})

test.each([
  [
    'in its closing message',
    (agent) => agent.endTurn('I looked.\n\n**Cannot do:** the tests contradict the task'),
  ],
  [
    'in a file',
    (agent) => (
      agent.write({ '.wavedeck/reply.md': 'Cannot do: the tests contradict the task' }),
      agent.endTurn('')
    ),
  ],
])('an agent that says %s that it cannot do the task spends no round', async (_where, play) => {
  const deck = openDeck({ plan: planWith(), play })
  await deck.run()
  expect(await deck.task('A')).toMatchObject({
    rounds: [],
    needsPerson: true,
    reason: { code: 'cannot_do', text: expect.stringContaining('contradict') },
  })
})

test('a check that is changed in the files during a run counts until a person lets it go', async () => {
  const deck = open()
  await deck.call('run.start')
  const agent = await deck.agent('A')
  deck.configure(withCheck('true'))
  agent.finish(REGRESSION)
  await deck.ended()
  const [doubt] = doubtsOf(await deck.task('A'))
  expect(doubt).toMatchObject({ proof: 'checks', before: 'node --test', after: 'true' })
  expect(deck.filesOn()).not.toContain('test/fine.test.js')
})

test('a check that a person changes through Wavedeck counts at once', async () => {
  const deck = open({ plan: planWith(['Implement it']), config: withCheck('test ! -e A.txt') })
  await deck.call('run.start')
  const agent = await deck.agent('A')
  await deck.call('config.set', { values: { 'gate.checks.test': 'true' } })
  agent.finish()
  expect(await deck.ended()).toEqual({ A: 'finished' })
})

test('a spawned agent does not start on a base that fails, until the user says so', async () => {
  const deck = openDeck({ config: withCheck('test -e fix.txt'), play: (agent) => agent.finish() })
  const at = await deck.spawn('fix')
  expect(await deck.reaches('fix', 'base_fails', at.change)).toMatchObject({ needsPerson: true })
  expect(deck.starts()).toEqual([])
  await deck.call('task.resume', at)
  await deck.reaches('fix', 'passed', at.change)
})

test('a spawned agent that changes nothing has not passed', async () => {
  const deck = openDeck({ play: (agent) => agent.finish({}, 'I made no changes.') })
  const at = await deck.spawn('idle')
  expect((await deck.reaches('idle', 'failed', at.change)).reason.text).toContain('changed nothing')
})

test.each([
  [
    'accepted',
    (deck) => deck.call('task.accept', { ...A, why: 'In a hurry' }),
    /^Not proved: accepted/,
  ],
  [
    'approved',
    async (deck) =>
      deck.call('task.approve', {
        ...A,
        doubts: doubtsOf(await deck.task('A')).map(({ id }) => id),
        why: '',
      }),
    /[Aa]pproved/,
  ],
])(
  'work that was %s still says so after it has landed and had a follow-up',
  async (_how, decide, text) => {
    const deck = open({ config: { gate: { checks: { test: 'node --test' }, max_rounds: 1 } } })
    await deck.call('run.start')
    ;(await deck.agent('A')).finish(BENT)
    await deck.ended()
    await decide(deck)
    await deck.ended()
    const before = (await deck.task('A')).verdict
    await deck.call('delivery.land')
    await eventually(async () => (await deck.task('A')).isRemoved)
    expect((await deck.task('A')).actions.rework).toBe(true)

    await deck.call('task.message', { ...A, text: 'Add a note' })
    ;(await deck.agent('A')).finish({ 'NOTES.md': 'More\n' })
    expect(await deck.ended()).toEqual({ A: 'finished' })
    const { verdict } = await deck.task('A')
    expect(verdict.outcome).toBe(before.outcome)
    expect(verdict.text).toMatch(text)
    expect(verdict.text.split('. ')[0]).not.toContain('old tests')
  },
)
