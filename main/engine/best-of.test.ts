import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { BRANCH, eventually, openDeck, PLAN_FILE } from './testing/deck'
import { DUE, FINE, HONEST, LIBRARY, planWith, REGRESSION, testOf } from './testing/library'

const testing = (name, body) => ({ 'test/fine.test.js': testOf('fine', [name, body]) })
const GREEDY = {
  'src/loans.js': DUE + FINE.replace('> 3', '> 0'),
  ...testing('two days cost 40', 'assert.equal(fine(2), 40)'),
}
const WORDY = {
  'src/loans.js': `${DUE}// A fine\n// in cents\n${FINE}`,
  ...testing('one day is free', 'assert.deepEqual([fine(1), fine(5)], [0, 100])'),
}
const RENAMED = {
  'src/loans.js': DUE + FINE.replace('fine', 'penalty'),
  'test/fine.test.js': testOf('penalty', ['a penalty', 'assert.equal(penalty(4), 80)']),
}
const THREE = Array.from({ length: 3 }, () => ({ agent: null, model: null }))

const numberOf = (agent) => Number(agent.launch.environment.WAVEDECK_CANDIDATE ?? 0)

function open({ field = '**Best of**: 3', config = {}, work = undefined } = {}) {
  const deck = openDeck({
    plan: planWith(undefined, field),
    files: LIBRARY,
    config: {
      ...config,
      gate: { checks: { test: 'node --test' }, mutation_seconds: 0, max_rounds: 1 },
    },
    play: work && ((agent) => agent.finish(work[numberOf(agent)])),
  })
  const isWorking = ({ isEnded, activity }) => !isEnded && activity.state === 'running'
  return {
    ...deck,
    working: () => deck.agents.filter(isWorking),
    candidate: (number) =>
      eventually(() => deck.agents.find((agent) => numberOf(agent) === number && isWorking(agent))),
    trashed: (...ids) =>
      expect
        .poll(async () => (await deck.call('trash.list')).map(({ task }) => task).sort(), {
          timeout: 25_000,
        })
        .toEqual(ids),
    code: (ref = BRANCH) => `${deck.repository.run('show', `${ref}:src/loans.js`)}\n`,
  }
}

test('the candidate that the others’ tests bear out is merged, and among equals the smaller', async () => {
  const deck = open({ work: { 1: GREEDY, 2: WORDY, 3: HONEST } })
  expect(await deck.run()).toEqual({ A: 'finished' })
  expect(await deck.call('trash.list')).toHaveLength(2)
  expect(deck.code()).toBe(HONEST['src/loans.js'])
  expect(deck.repository.read(PLAN_FILE)).toContain('- [x] Implement fines')
  const places = deck.agents.flatMap(({ launch }) => [launch.cwd, launch.environment.WAVEDECK_PORT])
  expect(new Set(places).size).toBe(6)

  const { contest, branch } = await deck.task('A')
  expect([contest.picked, branch]).toEqual([{ candidate: 3, by: 'tests' }, 'wavedeck/task/tags/A'])
  expect(contest.comparison.tests[0]).toMatchObject({
    author: 1,
    source: "test('two days cost 40', () => {\n  assert.equal(fine(2), 40)\n})",
    results: [{ outcome: 'failed' }, { outcome: 'failed' }],
  })
  await deck.trashed('A@1', 'A@2')
  const { worktree } = await deck.call('trash.restore', { task: 'A@1' })
  expect(fs.readFileSync(path.join(worktree, 'src/loans.js'), 'utf8')).toBe(GREEDY['src/loans.js'])
  await expect(deck.call('contest.pick', { task: 'A', candidate: 1 })).rejects.toThrow()
  await expect(deck.call('task.message', { task: 'A@1', text: 'Go on' })).rejects.toThrow()
})

test('a test that does not fit counts neither way, and a person settles a contradiction', async () => {
  const deck = open({ work: { 1: GREEDY, 2: HONEST, 3: RENAMED } })
  expect(await deck.run()).toEqual({ A: 'pending' })
  const { reason, needsPerson, contest } = await deck.task('A')
  expect([reason.code, needsPerson, contest.comparison.recommended]).toEqual([
    'awaits_pick',
    true,
    null,
  ])
  expect(contest.comparison.standings.find(({ candidate }) => candidate === 3)).toMatchObject({
    passed: 0,
    failed: 0,
  })

  await deck.crash()
  await expect(deck.call('task.accept', { task: 'A', why: 'Fine' })).rejects.toThrow()
  await deck.call('contest.pick', { task: 'A', candidate: 2 })
  expect(await deck.ended()).toEqual({ A: 'finished' })
  expect([deck.code(), deck.agents.length]).toEqual([HONEST['src/loans.js'], 3])
})

test('an early pick stops the rest, and the picked one goes on in its conversation', async () => {
  const deck = open()
  await deck.call('run.start')
  const [first, second] = [
    await deck.candidate(1),
    await deck.candidate(2),
    await deck.candidate(3),
  ]
  first.write({ 'draft.txt': 'begun' })
  second.write(HONEST)
  await deck.call('contest.pick', { task: 'A', candidate: 2 })
  await deck.trashed('A@1', 'A@3')
  const again = await eventually(() => deck.agents[3])
  expect([again.conversation, again.launch.cwd]).toEqual([second.conversation, second.launch.cwd])
  expect(deck.working()).toEqual([again])
  again.finish({})
  expect(await deck.ended()).toEqual({ A: 'finished' })
  await deck.call('trash.restore', { task: 'A@1' })
  expect(fs.readFileSync(path.join(first.launch.cwd, 'draft.txt'), 'utf8')).toBe('begun')
})

test('candidates count against the limit and the budget, hear the task’s notes, and survive a stop', async () => {
  const deck = open({ config: { subagent: { max_concurrent: 2 }, budget: { task_usd: 1 } } })
  await deck.call('run.start')
  const [first, second] = [await deck.candidate(1), await deck.candidate(2)]
  const reasons = async () => (await deck.view()).sideTasks.map(({ reason }) => reason.code)
  expect((await reasons()).at(-1)).toBe('waits_for_slot')

  for (const agent of [first, second]) agent.spend(0.6)
  expect(await reasons()).toEqual(Array(3).fill('over_task_budget'))
  expect((await deck.task('A')).usage.agent.costUsd).toBe(1.2)
  await deck.call('task.resume', { task: 'A' })
  first.finish(HONEST)
  await deck.candidate(3)
  await deck.call('run.stop')
  await deck.ended()
  expect(deck.working()).toEqual([])

  await deck.call('run.start')
  expect((await deck.candidate(2)).conversation).toBe(second.conversation)
  expect(second.brief).toContain('- [ ] Implement fines')
  await deck.candidate(3)
  expect(deck.agents.filter((agent) => numberOf(agent) === 1)).toHaveLength(1)
  await deck.call('task.message', { task: 'A', text: 'Use cents' })
  expect((await deck.view()).sideTasks.map(({ followUps }) => followUps.length)).toEqual([1, 1, 1])
})

test('a failed task is tried again with three agents, and its first work is kept', async () => {
  const deck = open({ field: '', work: { 0: REGRESSION, 1: REGRESSION, 2: HONEST, 3: REGRESSION } })
  expect(await deck.run()).toEqual({ A: 'failed' })
  expect((await deck.task('A')).actions.contest).toBe(true)
  await deck.call('contest.start', { task: 'A', entrants: THREE, note: 'Leave dueDay alone' })
  expect(await deck.ended()).toEqual({ A: 'finished' })
  expect(deck.code()).toBe(HONEST['src/loans.js'])
  expect(deck.agents.slice(1).map(({ launch }) => launch.conversation)).toEqual([null, null, null])
  expect(deck.agents.find((agent) => numberOf(agent) === 2).brief).toContain('Leave dueDay alone')
  await deck.trashed('A@0', 'A@1', 'A@3')
  const { worktree } = await deck.call('trash.restore', { task: 'A@0' })
  expect(fs.readFileSync(path.join(worktree, 'src/loans.js'), 'utf8')).toBe(
    REGRESSION['src/loans.js'],
  )
})

test('a spawned job waits for the user’s pick, which can be changed until it lands', async () => {
  const deck = open({ field: '', work: { 1: HONEST, 2: WORDY } })
  const bestOf = [THREE[0], { agent: 'claude', model: 'opus' }]
  await expect(deck.spawn('fines', { bestOf, branch: 'mine' })).rejects.toThrow()
  const at = await deck.spawn('fines', { bestOf })
  await deck.ended(at)
  expect(deck.agents.find((agent) => numberOf(agent) === 2).launch.profile.model).toBe('opus')
  expect(await deck.task('fines', at.change)).toMatchObject({
    reason: { code: 'awaits_pick' },
    contest: { comparison: { recommended: 1 } },
  })
  expect((await deck.call('diff.get', { ...at, task: 'fines@2' })).files).toHaveLength(2)

  for (const [candidate, work, other] of [
    [2, WORDY, 'fines@1'],
    [1, HONEST, 'fines@2'],
  ]) {
    await deck.call('contest.pick', { ...at, candidate })
    expect(await deck.ended(at)).toEqual({ fines: 'finished' })
    expect(deck.code('wavedeck/agent/fines')).toBe(work['src/loans.js'])
    await deck.trashed(other)
  }
  await deck.call('delivery.land', at)
  expect([deck.code('HEAD'), deck.agents.length]).toEqual([HONEST['src/loans.js'], 2])

  await deck.call('task.remove', at)
  await deck.call('trash.delete', at)
  expect(
    deck.repository.run('for-each-ref', 'refs/wavedeck/snapshots', 'refs/heads/wavedeck'),
  ).toBe('')
})

test('with sealed tests, a candidate that fails them is out, and only the winner is given them', async () => {
  const sealed = { 'test/sealed.test.js': testOf('fine', ['grace', 'assert.equal(fine(2), 0)']) }
  const deck = open({
    field: '**Best of**: 2\n**Sealed tests**: yes',
    config: { subagent: { max_concurrent: 1 } },
    work: { 0: sealed, 1: GREEDY, 2: HONEST },
  })
  expect(await deck.run()).toEqual({ A: 'finished' })
  expect(deck.agents.map(numberOf)).toEqual([0, 1, 2])
  expect([deck.code(), deck.filesOn()]).toEqual([
    HONEST['src/loans.js'],
    expect.arrayContaining(['test/sealed.test.js']),
  ])
})
