import { expect, test } from 'vitest'
import { openDeck } from './testing/deck'

const PAGE = { 'page.txt': 'page\n' }
const PLAN = [[1, 'A']]

async function spawned(files, message, options = {}) {
  const deck = openDeck(options)
  const address = await deck.spawn('page')
  const agent = await deck.agent('page')
  agent.finish(files, message)
  return { deck, agent, address, reaches: (code) => deck.reaches('page', code, address.change) }
}

test.each([
  "I added the page.\n\nLet me know if you'd like anything else?",
  'I added the page. Would you like me to add tests too?',
  '页面已添加。还需要我做什么吗？',
])('work that ends in %j passes, and asks nobody', async (message) => {
  const { agent, reaches } = await spawned(PAGE, message)
  expect((await reaches('passed')).lastMessage).toBe(message)
  expect(agent.heard).toHaveLength(1)
})

test('an offer does not get work past a check that fails', async () => {
  const config = { gate: { checks: { test: 'test ! -e page.txt' } } }
  const { agent, reaches } = await spawned(PAGE, 'Done. Shall I commit it?', { config })
  await reaches('sent_back')
  expect(agent.heard).toHaveLength(2)
})

test.each([
  ['an offer with no work', {}, 'The fix is ready in my head. Would you like me to add it too?'],
  ['a decision', PAGE, 'I added the page. Which title should it have?'],
  ['a question that may be either', PAGE, 'I added the page. Is the old one still linked?'],
  ['giving up in prose', PAGE, "I added a stub, but I couldn't finish the page."],
])('with no checks, %s reaches the user unjudged', async (_name, files, message) => {
  const { reaches } = await spawned(files, message)
  expect(await reaches('question')).toMatchObject({ needsPerson: true, rounds: [] })
})

test('an offer in reply to a follow-up needs new work', async () => {
  const { deck, address, reaches } = await spawned(PAGE, 'Done.')
  await reaches('passed')
  await deck.call('task.message', { ...address, text: 'Add a footer' })
  ;(await deck.agent('page')).endTurn('The footer is ready to go in. Shall I also add it?')
  expect((await reaches('question')).rounds).toHaveLength(1)
})

test.each([
  ['Is the old page still linked?', 'merged'],
  ['Which title should it have?', 'question'],
])('with every item ticked, %j ends in %s', async (message, code) => {
  const deck = openDeck({ plan: PLAN })
  await deck.call('run.start')
  ;(await deck.agent('A')).finish(PAGE, message)
  expect((await deck.reaches('A', code)).rounds).toHaveLength(code === 'merged' ? 1 : 0)
})

test('the question of an agent that has exited waits, and the answer starts it again', async () => {
  const deck = openDeck({ plan: PLAN })
  await deck.call('run.start')
  const agent = await deck.agent('A')
  agent.awaitAnswer = () => false
  agent.finish(PAGE, 'Question: which title?')
  await deck.ended()
  expect(await deck.task('A')).toMatchObject({ reason: { code: 'question' }, needsPerson: true })

  await deck.call('task.message', { task: 'A', text: 'Home' })
  const again = await deck.agent('A')
  expect(again.brief).toContain('Home')
  again.finish(PAGE)
  await deck.reaches('A', 'merged')
})

test.each([
  ['in prose', (_deck, agent) => agent.endTurn('Which title?')],
  ['in a dialog', (_deck, agent) => agent.ask('Which title?')],
  [
    'that outlasted its engine',
    async (deck, agent) => {
      agent.endTurn('Which title?')
      await deck.reaches('page', 'question', '@page')
      await deck.crash()
    },
  ],
])('checking now, at a question %s, costs no turn', async (_name, ask) => {
  const deck = openDeck()
  const address = await deck.spawn('page')
  const agent = await deck.agent('page')
  agent.write(PAGE)
  await expect(deck.call('task.checkNow', address)).rejects.toThrow('no longer being asked')
  await ask(deck, agent)
  await deck.reaches('page', 'question', address.change)

  await deck.call('task.checkNow', address)

  expect((await deck.reaches('page', 'passed', address.change)).rounds).toHaveLength(1)
  expect(deck.agents.flatMap(({ heard }) => heard)).toHaveLength(1)
})

test('checking now waives nothing: work that falls short goes back to its agent', async () => {
  const deck = openDeck({ plan: PLAN })
  await deck.call('run.start')
  const agent = await deck.agent('A')
  agent.write(PAGE)
  agent.endTurn('Which title?')
  await deck.reaches('A', 'question')

  await deck.call('task.checkNow', { task: 'A' })

  const again = await deck.agent('A')
  expect(again.conversation).toBe(agent.conversation)
  expect((await deck.task('A')).rounds[0].failures).not.toEqual([])
})
