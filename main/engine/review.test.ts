import { expect, test } from 'vitest'
import { edit, LINES, openScripted } from './testing/scripted-deck'

async function changes(deck, params) {
  const { files } = await deck.call('diff.get', { task: null, ...params })
  const lines = []
  for (const file of files) {
    const { hunks } = await deck.call('diff.file', {
      old: file.old?.id ?? null,
      new: file.new?.id ?? null,
    })
    lines.push(...hunks.split('\n').filter((line) => /^[+-]/.test(line)))
  }
  return lines
}

test('comments on a task and on one that depends on it are both sent, and both fixes are new', async () => {
  const deck = openScripted(
    { A: ['', 'echo fixed A > A.txt'], B: ['', 'cp A.txt B.txt'] },
    {
      plan: [
        [1, 'A'],
        [2, 'B', 'A'],
      ],
    },
  )
  await deck.run()
  const { files } = await deck.call('diff.get', { task: null })
  for (const {
    path,
    new: { id: blob },
  } of files.toReversed())
    await deck.call('review.comment', {
      task: null,
      path,
      blob,
      side: 'new',
      first: 1,
      last: 1,
      text: 'Mend',
    })
  expect(await deck.call('review.send', { task: null })).toEqual({ tasks: ['B', 'A'], count: 2 })
  expect(await deck.ended()).toEqual({ A: 'finished', B: 'finished' })
  expect(await changes(deck, { sinceReview: true })).toEqual([
    '-done',
    '+fixed A',
    '-done',
    '+fixed A',
  ])
})

test.each([
  ['a change', 'A', null],
  ['a task', 'A', 'A'],
  ['an agent', 'fix', null],
])("after an update, %s is not shown with a colleague's lines", async (_what, id, task) => {
  const deck = openScripted({ [id]: [edit('one', '1'), edit('five', '5')], B: ['echo > B.txt'] })
  const at = id === 'fix' ? await deck.spawned(id) : (await deck.run(), {})
  await deck.call('review.send', { ...at, task })
  deck.commit({ 'lines.txt': LINES.replace('nine', 'colleague') })
  await deck.call('delivery.sync', at)
  await deck.ended(at)
  expect(await changes(deck, { ...at, task, sinceReview: true })).toEqual([])
  await deck.followUp(id, at)
  expect(await changes(deck, { ...at, task, sinceReview: true })).toEqual(['-five', '+5'])
  expect(await changes(deck, { ...at, task })).not.toContain('+colleague')
})

test('an agent with only uncommitted work has something to land, at work or stopped', async () => {
  const deck = openScripted({}, { play: undefined })
  const at = await deck.spawn('half')
  const agent = await deck.agent('half')
  expect(await deck.state(at)).toBe('empty')
  agent.write({ 'half.txt': 'half' })
  expect(await deck.state(at)).toBe('unlanded')
  await deck.call('task.kill', { ...at, force: true })
  expect((await deck.call('pr.preview', at)).body).toContain('half.txt')
  await deck.land({ ...at, unfinished: true })
  expect(deck.log('main~..main')).toEqual(['Do it'])
})
