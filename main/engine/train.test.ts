import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../system/testing/scratch'
import { BRANCH, eventually, openDeck, PLAN_FILE } from './testing/deck'
import { DUE_TEST, HONEST, LIBRARY, testOf } from './testing/library'

/** A run whose check writes down which tasks' files it saw, and waits while the test holds it. */
async function start(ids, { rule = 'true', ...gate } = {}) {
  const folder = scratchFolder()
  const [log, hold] = ['log', 'hold'].map((name) => path.join(folder, name))
  const test = `echo $(ls ?.txt 2>/dev/null | cut -c1) >> '${log}'; while [ -e '${hold}' ]; do sleep 0.02; done; ${rule}`
  const deck = openDeck({
    plan: [...ids].map((id) => [1, id]),
    config: { gate: { checks: { test }, max_rounds: 1, ...gate } },
  })
  const runs = () => fs.readFileSync(log, 'utf8').replaceAll(' ', '').split('\n').filter(Boolean)
  await deck.call('run.start')
  const agents = await Promise.all([...ids].map((id) => deck.agent(id)))
  fs.writeFileSync(hold, '')
  // One after another, so that their order on the train is known.
  for (const agent of agents) {
    agent.finish()
    await eventually(async () => /Running|train/.test((await deck.task(agent.task)).reason.text))
  }
  return { deck, runs, release: () => fs.rmSync(hold) }
}

test('each task is checked once, on top of those ahead of it, and land checks nothing', async () => {
  const { deck, runs, release } = await start('ABC', { max_parallel: 3 })
  await eventually(() => runs().length === 3)
  expect((await deck.task('C')).reason.text).toMatch(/^Running .*together with A(,| and) B$/)
  release()
  expect(await deck.ended()).toEqual({ A: 'finished', B: 'finished', C: 'finished' })
  await deck.call('delivery.land')
  expect(runs().sort()).toEqual(['A', 'AB', 'ABC'])
})

test('with one slot, those that wait are checked as one batch, and the branch skips what was not checked', async () => {
  const { deck, runs, release } = await start('ABCD', { max_parallel: 1 })
  expect((await deck.task('C')).reason.text).toMatch(/^In the merge train, behind A(,| and) B$/)
  release()
  expect(Object.values(await deck.ended())).toEqual(Array(4).fill('finished'))
  expect(runs()).toEqual(['A', 'ABCD'])
  const tips = deck.repository.run('rev-list', '--walk-reflogs', BRANCH).split('\n')
  const sizes = tips.map((tip) => deck.filesOn(tip).length - 1)
  expect(sizes.filter((size) => ![0, 1, 4].includes(size))).toEqual([])
  expect(deck.repository.run('log', '--merges', '--format=%s', BRANCH).split('\n')).toHaveLength(4)
})

test.each([1, 4])(
  'with %i slots, only the task that breaks the others goes back',
  async (slots) => {
    const rule = '! { test -e A.txt && test -e C.txt; }'
    const { deck, release } = await start('ABCD', { rule, max_parallel: slots })
    release()
    expect(await deck.ended()).toEqual({ A: 'finished', B: 'finished', C: 'failed', D: 'finished' })
    expect((await deck.task('C')).reason.text).toContain('on the merged code')
    expect(deck.filesOn()).toEqual(['A.txt', 'B.txt', 'D.txt', 'notes.txt'])
  },
)

test.each(['task.stop', 'task.pause'])(
  'after %s, the others are checked again without that task',
  async (method) => {
    const { deck, runs, release } = await start('AB')
    await deck.call(method, { task: 'A' })
    await eventually(() => runs().includes('B'))
    release()
    await deck.reaches('B', 'finished')
    expect(deck.filesOn()).toEqual(['B.txt', 'notes.txt'])
  },
)

test('a task that gains an item while it waits does not merge, and the others do', async () => {
  const { deck, release } = await start('AB')
  const file = path.join(deck.repository.folder, PLAN_FILE)
  fs.appendFileSync(file, '- [ ] Implement the rest\n')
  await eventually(async () => (await deck.task('B')).checklist.length === 2)
  release()
  expect(await deck.ended()).toEqual({ A: 'finished', B: 'failed' })
  expect(deck.filesOn()).toEqual(['A.txt', 'notes.txt'])
})

test('a branch that is moved from outside voids what the train has checked', async () => {
  const { deck, runs, release } = await start('A')
  const moved = deck.repository.commit({ 'Z.txt': '' })
  deck.repository.run('branch', '--force', BRANCH, moved)
  release()
  expect(await deck.ended()).toEqual({ A: 'finished' })
  expect(runs()).toEqual(['A', 'AZ'])
})

test("another task's new tests do not hide one that was deleted", async () => {
  const hold = path.join(scratchFolder(), 'hold')
  const deck = openDeck({
    plan: [
      [1, 'A'],
      [1, 'B'],
    ],
    files: LIBRARY,
    config: {
      gate: {
        max_rounds: 1,
        checks: { test: `while [ -e '${hold}' ]; do sleep 0.02; done; node --test` },
      },
    },
  })
  await deck.call('run.start')
  const [honest, cheat] = [await deck.agent('A'), await deck.agent('B')]
  fs.writeFileSync(hold, '')
  honest.finish({
    ...HONEST,
    'test/more.test.js': testOf('dueDay', ['one week', 'assert.equal(dueDay(0, 1), 7)']),
  })
  await deck.reaches('A', 'checking')
  cheat.finish({ 'test/due.test.js': DUE_TEST.slice(0, DUE_TEST.lastIndexOf('\ntest(')) })
  await deck.reaches('B', 'checking')
  fs.rmSync(hold)
  expect(await deck.ended()).toEqual({ A: 'finished', B: 'failed' })
  expect((await deck.task('B')).reason.code).toBe('in_doubt')
})

test('a check that names its paths does not run for other files, and does for the lockfile', async () => {
  const log = path.join(scratchFolder(), 'log')
  const work = { A: 'README.md', B: 'src/notes.md', C: 'src/main.js', D: 'yarn.lock' }
  const deck = openDeck({
    plan: Object.keys(work).map((id, index) => [index + 1, id]),
    files: { 'src/old.js': '' },
    config: {
      worktree: { setup: '' },
      gate: {
        checks: { unit: `printenv WAVEDECK_TASK_I"D" >> '${log}' || true` },
        paths: { unit: ['src', '!*.md'] },
      },
    },
    play: (agent) => agent.finish({ [work[agent.task]]: 'new\n' }),
  })
  expect(Object.values(await deck.run())).toEqual(Array(4).fill('finished'))
  await deck.call('delivery.land')
  expect(fs.readFileSync(log, 'utf8')).toBe('C\nD\n')
})
