import fs from 'node:fs'
import { expect, test } from 'vitest'
import { planOf } from '../specs/testing/fixtures'
import { openDeck, PLAN_FILE } from './testing/deck'

const FOLDER = '.cc-spec/changes/tags'
const SPEC = '.cc-spec/specs/notes/spec.md'
const plan = [
  [1, 'A'],
  [2, 'B', 'A'],
]

test('a change keeps its id and its merged work through a rename, a deletion and a restore', async () => {
  const deck = openDeck({ plan, files: { '.cc-spec/changes/other/proposal.md': '# Other\n' } })
  const { id } = (await deck.view()).workflow
  await deck.call('task.run', { task: 'A' })
  const agent = await deck.agent('A')
  await expect(deck.call('change.delete')).rejects.toThrow('running')
  await expect(deck.call('change.rename', { name: 'labels' })).rejects.toThrow('running')
  agent.finish()
  await deck.ended()

  for (const name of ['Other', '../out', 'archive', 'C-007'])
    await expect(deck.call('change.rename', { name })).rejects.toThrow(name)
  await deck.call('change.rename', { name: 'labels' })
  const entry = await deck.call('change.delete', { change: 'labels' })
  expect(await deck.view('labels')).toBeUndefined()
  expect(deck.repository.run('status', '--porcelain', '-uall')).not.toContain('.trash')

  await deck.call('deleted.restore', { id: entry.id })
  const { workflow, tasks } = await deck.view('labels')
  expect([workflow.id, ...tasks.map(({ reason }) => reason.code)]).toEqual([id, 'merged', 'ready'])
  expect(await deck.call('deleted.list')).toEqual([])
})

test('a restore never overwrites, and goes nowhere but into .cc-spec/', async () => {
  const deck = openDeck({ plan })
  const { repository } = deck
  const { id } = await deck.call('change.delete')
  repository.write(PLAN_FILE, planOf([[1, 'NEW']]))

  const record = `.cc-spec/.trash/${id}/entry.json`
  const saved = repository.read(record)
  for (const forged of [{ name: '../../src' }, { kind: 'document', name: 'README.md' }]) {
    repository.write(record, JSON.stringify({ ...JSON.parse(saved), ...forged }))
    await expect(deck.call('deleted.restore', { id })).rejects.toThrow()
  }
  repository.write(record, saved)
  expect(await deck.call('deleted.restore', { id })).toEqual({ name: 'tags-2' })
  expect(repository.read(PLAN_FILE)).toContain('NEW')

  await deck.call('deleted.purge', await deck.call('change.delete', { change: 'tags-2' }))
  expect(fs.readdirSync(repository.at('.cc-spec/.trash'))).toEqual(['.gitignore'])
})

test('a delta is added, and then moved to a spec that exists', async () => {
  const deck = openDeck({ plan, files: { [SPEC]: '# Notes\n' } })
  const { path } = await deck.call('delta.add', { spec: 'tags' })
  expect(path).toBe(`${FOLDER}/specs/tags/spec.md`)
  await expect(deck.call('delta.add', { spec: 'Tags' })).rejects.toThrow('already')
  await expect(deck.call('delta.add', { spec: '../../x' })).rejects.toThrow('cannot name a spec')

  const delta = deck.repository.read(path).replace('Its name', 'Limit').replace('do this', 'count')
  deck.repository.write(path, delta)
  await deck.call('delta.move', { from: 'tags', spec: 'Notes' })
  const { requirements } = (await deck.view()).workflow
  expect(requirements).toMatchObject([{ name: 'Limit', capability: 'notes' }])
  expect(fs.readdirSync(deck.repository.at(`${FOLDER}/specs`))).toEqual(['notes'])
})

test('an edit of a spec that collided is listed with that spec', async () => {
  const deck = openDeck({ files: { [SPEC]: 'theirs\n' } })
  const { keptIn } = await deck.call('document.write', {
    path: SPEC,
    base: 'old\n',
    text: 'mine\n',
  })
  const copies = async () => (await deck.call('library.list')).specs[0].copies
  expect(await copies()).toMatchObject([{ path: keptIn, name: 'spec.yours.md' }])
  await deck.call('document.delete', { path: keptIn })
  expect(await copies()).toEqual([])
})

test('a new answer replaces the old one where that is written', async () => {
  const design = '## Clarifications\n\n- Q: How many? → A: Nine,\n  at most\n- Q: Why? → A: So\n'
  const deck = openDeck({ plan, files: { [`${FOLDER}/plan.md`]: design } })
  await deck.call('question.answer', { question: 'How many?', answer: 'Ten' })
  expect(deck.repository.read(`${FOLDER}/plan.md`)).toBe(design.replace('Nine,\n  at most', 'Ten'))

  for (const answer of ['Red', 'Blue'])
    await deck.call('question.answer', { question: 'Which colour?', answer })
  expect(deck.repository.read(`${FOLDER}/proposal.md`).match(/Red|Blue/g)).toEqual(['Blue'])
})

test('the tasks of a deleted last wave join the one before', async () => {
  const deck = openDeck({ plan })
  const remove = (wave) => deck.call('plan.edit', { operation: { op: 'delete_wave', wave } })
  await remove(2)
  expect((await deck.view()).tasks.map(({ wave }) => wave)).toEqual([1, 1])
  await expect(remove(1)).rejects.toThrow('no other')
})
