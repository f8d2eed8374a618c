import { expect, test } from 'vitest'
import { eventually, openDeck } from './testing/deck'

test('a draft that starts while the project is paused waits until it is resumed', async () => {
  const deck = openDeck({ files: { '.cc-spec/changes/tags/proposal.md': '# Tags\n' } })
  const state = async () => (await deck.view()).workflow.draft.state
  await deck.call('fleet.pause', { paused: true })
  await deck.call('draft.start', { stage: 'plan', note: '' })
  await eventually(() => deck.agents[0])
  expect(await state()).toBe('paused')

  await deck.call('fleet.pause', { paused: false })
  expect(await state()).toBe('running')
})
