import { expect, test } from 'vitest'
import { openDeck } from './testing/deck'

const A = { task: 'A' }
const shownNotes = async (deck, id) => (await deck.task(id)).followUps.map(({ text }) => text)

test('a note to a paused task survives Stop and a crash', async () => {
  const deck = openDeck({ plan: [[1, 'A']] })
  await deck.call('run.start')
  await deck.agent('A')
  await deck.call('run.pause')
  await deck.call('task.rework', { ...A, note: 'Use tabs' })
  await deck.call('run.stop')
  await deck.ended()
  await deck.crash()
  expect(await shownNotes(deck, 'A')).toEqual(['Use tabs'])

  await deck.call('run.start')
  expect((await deck.agent('A')).heard[0]).toContain('Use tabs')
  expect(await shownNotes(deck, 'A')).toEqual([])
})

test('two notes that wait for a slot are both shown, and both delivered', async () => {
  const deck = openDeck({
    plan: [
      [1, 'A'],
      [1, 'B'],
    ],
    config: { subagent: { max_concurrent: 1 } },
  })
  await deck.call('run.start')
  ;(await deck.agent('A')).finish()
  const b = await deck.agent('B')
  for (const note of ['First', 'Second']) await deck.call('task.rework', { ...A, note })
  expect(await shownNotes(deck, 'A')).toEqual(['First', 'Second'])

  b.finish()
  expect((await deck.agent('A')).heard[0]).toMatch(/First[^]*Second/)
})

test('a note that comes while the agent works is delivered before the work is judged', async () => {
  const deck = openDeck({ plan: [[1, 'A']] })
  await deck.call('run.start')
  const a = await deck.agent('A')
  await deck.call('task.message', { ...A, text: 'Add a title' })
  a.finish()
  expect((await deck.agent('A')).heard.at(-1)).toContain('Add a title')
  expect((await deck.task('A')).rounds).toEqual([])
})

test.each([
  {
    how: 'in a dialog',
    ask: (agent) => agent.ask('Which port?'),
    answer: ({ dialog }) => [
      'task.answer',
      { ...A, dialog: dialog.id, answer: { kind: 'answers', answers: ['8080'] } },
    ],
  },
  {
    how: 'in prose',
    ask: (agent) => agent.endTurn('Which port?'),
    answer: () => ['task.message', { ...A, text: '8080' }],
  },
])(
  'a question asked $how outlives the engine, and its answer resumes the agent',
  async ({ ask, answer }) => {
    const deck = openDeck({ plan: [[1, 'A']] })
    await deck.call('run.start')
    const first = await deck.agent('A')
    ask(first)
    await deck.reaches('A', 'question')
    await deck.crash()

    const task = await deck.task('A')
    expect([task.needsPerson, task.reason.text]).toEqual([
      true,
      expect.stringContaining('Which port?'),
    ])
    await deck.call(...answer(task))
    const second = await deck.agent('A')
    expect(second.launch.conversation).toBe(first.conversation)
    expect(second.heard[0]).toContain('8080')
    expect((await deck.task('A')).needsPerson).toBe(false)
  },
)
