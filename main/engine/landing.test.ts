import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { expect, test } from 'vitest'
import { inEnglish } from '#contract/messages/render'
import { planOf } from '../specs/testing/fixtures'
import { problemsOf } from '../system/problem'
import { BRANCH, openDeck, PLAN_FILE } from './testing/deck'

const play = (agent) => agent.finish()
const TWO_TASKS = [
  [1, 'A'],
  [2, 'B'],
]
const FOLDER = '.cc-spec/changes/tags'

async function finished(options = {}) {
  const deck = openDeck({ plan: TWO_TASKS, play, ...options })
  expect(await deck.run()).toEqual({ A: 'finished', B: 'finished' })
  return deck
}

test('an old copy of the plan does not run merged tasks again', async () => {
  const deck = await finished()
  deck.repository.run('stash')
  expect(deck.repository.read(PLAN_FILE)).toBe(planOf(TWO_TASKS))
  expect(await deck.run()).toEqual({ A: 'finished', B: 'finished' })
  expect(deck.starts()).toEqual(['A', 'B'])
})

test('landing leaves edits to other files alone, and refuses to overwrite one', async () => {
  const deck = await finished()
  const { repository } = deck
  repository.write('notes.txt', 'mine\n')
  repository.write('A.txt', 'mine\n')
  await expect(deck.call('delivery.land')).rejects.toThrow('A.txt')
  expect(repository.read('A.txt')).toBe('mine\n')

  fs.rmSync(repository.at('A.txt'))
  await deck.call('delivery.land')
  expect(deck.filesOn('main')).toEqual(['A.txt', 'B.txt', 'notes.txt'])
  expect(repository.read('notes.txt')).toBe('mine\n')
})

test('work that fails its checks on a branch that has moved does not land', async () => {
  const deck = await finished({
    config: { gate: { checks: { test: 'test ! -e A.txt || test ! -e clash' } } },
  })
  const tip = deck.repository.commit({ clash: '' })
  await expect(deck.call('delivery.land')).rejects.toThrow('test')
  expect(deck.repository.run('rev-parse', 'main')).toBe(tip)
})

test('a renamed change keeps its merged work', async () => {
  const deck = openDeck({ plan: TWO_TASKS, play })
  await deck.call('task.run', { task: 'A' })
  await deck.ended()
  fs.renameSync(deck.repository.at(FOLDER), deck.repository.at('.cc-spec/changes/labels'))

  await deck.run({ change: 'labels' })
  await deck.call('delivery.land', { change: 'labels' })
  expect(deck.starts()).toEqual(['A', 'B'])
  expect(deck.filesOn('main')).toEqual(['A.txt', 'B.txt', 'notes.txt'])
})

test.each([
  ['deleted', (deck) => fs.rmSync(deck.repository.at(FOLDER), { recursive: true })],
  ['archived', (deck) => deck.call('archive.apply')],
])('a change with the name of one that was %s starts from HEAD', async (_how, remove) => {
  const deck = await finished()
  const rejected = deck.repository.run('rev-parse', BRANCH)
  await remove(deck)
  await deck.view()
  deck.repository.write(PLAN_FILE, planOf([[1, 'C']]))

  expect(await deck.run()).toEqual({ C: 'finished' })
  expect(deck.filesOn()).toEqual(['C.txt', 'notes.txt'])
  expect(deck.repository.run('branch', '--points-at', rejected)).not.toBe('')
})

test('an archived change can still be reviewed and landed', async () => {
  const deck = await finished()
  await deck.call('archive.apply')
  const listed = async () =>
    (await deck.call('project.get', { withArchived: true })).project.unlanded
  expect(await listed()).toEqual(['tags'])

  const { files } = await deck.call('diff.get', { task: null })
  expect(files.map(({ path }) => path)).toEqual(['A.txt', 'B.txt'])
  await deck.call('delivery.land')
  expect(deck.filesOn('main')).toEqual(['A.txt', 'B.txt', 'notes.txt'])
  expect(await listed()).toEqual([])
})

test('an agent that was killed half way stays stopped after an update from its base', async () => {
  const deck = openDeck()
  const at = await deck.spawn('half')
  ;(await deck.agent('half')).write({ 'half.txt': 'half' })
  await deck.call('task.kill', { ...at, force: true })
  deck.repository.commit({ 'new.txt': 'new' })

  await deck.call('delivery.sync', at)
  const task = await deck.task('half', at.change)
  expect([task.state, task.reason.code]).toEqual(['pending', 'stopped'])
  expect(deck.filesOn(task.branch)).toEqual(['half.txt', 'new.txt', 'notes.txt'])
  expect(deck.starts()).toEqual(['half'])
})

test("the project's cost stays when an agent is trashed, and then deleted", async () => {
  const deck = openDeck({ play: (agent) => (agent.spend(1.5), agent.finish()) })
  const at = await deck.spawn('costly')
  await deck.ended(at)
  for (const method of ['task.remove', 'trash.delete']) {
    await deck.call(method, at)
    await deck.crash()
    expect((await deck.call('project.get')).project.fleet.usage.costUsd).toBe(1.5)
  }
})

test('a landed agent says so, until its worktree is edited or rewound', async () => {
  const deck = openDeck({ play })
  const at = await deck.spawn('fix')
  await deck.ended(at)
  const land = async () => {
    await deck.call('delivery.land', at)
    await deck.reaches('fix', 'landed', at.change)
  }

  await land()
  deck.agents[0].write({ 'more.txt': 'more' })
  await deck.reaches('fix', 'passed', at.change)
  expect((await deck.call('delivery.get', at)).state).toBe('unlanded')

  await land()
  await deck.call('snapshot.rewind', { ...at, snapshot: 1 })
  await deck.reaches('fix', 'rewound', at.change)
  expect((await deck.call('delivery.get', at)).state).toBe('empty')
})

test('the stash that land advises takes only the files in the way', async () => {
  const names = ["it's [1].txt", 'gone.txt', 'edited.txt']
  const filled = (text) => Object.fromEntries(names.map((name) => [name, text]))
  const deck = openDeck({
    plan: [[1, 'A']],
    files: { ...filled('old\n'), "it's 1.txt": 'old\n' },
    play: (agent) => agent.finish(filled('new\n')),
  })
  await deck.run()
  const { repository } = deck
  for (const name of [...names, "it's 1.txt"]) repository.write(name, 'mine\n')
  fs.rmSync(repository.at('gone.txt'))
  const plan = repository.read(PLAN_FILE)

  const [{ remedy }] = await deck.call('delivery.land').catch(problemsOf)
  const command = /`(.+)`/.exec(inEnglish(remedy))[1]
  execFileSync('sh', ['-c', command], { env: repository.environment })
  expect([repository.read(PLAN_FILE), repository.read("it's 1.txt")]).toEqual([plan, 'mine\n'])
  await deck.call('delivery.land')
  expect(repository.read('edited.txt')).toBe('new\n')
})
