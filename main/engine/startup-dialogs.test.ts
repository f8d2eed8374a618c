import { expect, test } from 'vitest'
import { reason } from '../system/reason'
import { eventually, openDeck } from './testing/deck'

const IDS = ['A', 'B', 'C']
const DIALOG = { kind: 'active', state: 'waiting_input', reason: reason('startup_dialog') }

async function threeAtADialog() {
  const deck = openDeck({ plan: IDS.map((id) => [1, id]) })
  await deck.call('run.start')
  const agents = await Promise.all(IDS.map((id) => deck.agent(id)))
  for (const agent of agents) agent.become(DIALOG)
  await eventually(() => agents[1].isEnded && agents[2].isEnded)
  return { deck, asker: agents[0] }
}

test('one agent asks, and its answer starts the others as if for the first time', async () => {
  const { deck, asker } = await threeAtADialog()
  const { tasks } = await deck.view()
  expect(tasks.map(({ reason, needsPerson }) => [reason.code, needsPerson])).toEqual([
    ['startup_dialog', true],
    ['waits_for_dialog', false],
    ['waits_for_dialog', false],
  ])

  asker.finish()
  for (const id of ['B', 'C']) {
    const agent = await deck.agent(id)
    expect(agent.launch.environment.WAVEDECK_ATTEMPT).toBe('1')
    agent.finish()
  }
  expect(await deck.ended()).toEqual({ A: 'finished', B: 'finished', C: 'finished' })
})

test('a refusal stops those that wait for it', async () => {
  const { deck, asker } = await threeAtADialog()
  asker.become({ kind: 'quit' })
  expect(await deck.ended()).toEqual({ A: 'pending', B: 'pending', C: 'pending' })
  expect(deck.agents).toHaveLength(3)
})

test('when the one that asks is stopped, the others go on without it', async () => {
  const { deck } = await threeAtADialog()
  await deck.call('task.stop', { task: 'A' })
  ;(await deck.agent('B')).become(DIALOG)
  expect((await deck.reaches('B', 'startup_dialog')).needsPerson).toBe(true)
})

test('a dialog that opens only after the answer is not asked again', async () => {
  const deck = openDeck({ plan: IDS.slice(0, 2).map((id) => [1, id]) })
  await deck.call('run.start')
  const [first, late] = await Promise.all([deck.agent('A'), deck.agent('B')])
  first.become(DIALOG)
  first.proceed()
  late.become(DIALOG)
  expect(await deck.agent('B')).not.toBe(late)
})
