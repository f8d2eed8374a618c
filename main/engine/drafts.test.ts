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

test('what a draft costs counts towards the project, also after a restart', async () => {
  const deck = openDeck({ files: { '.cc-spec/changes/tags/proposal.md': '# Tags\n' } })
  await deck.call('draft.start', { stage: 'plan', note: '' })
  const agent = await eventually(() => deck.agents[0])
  agent.spend(0.25)
  await deck.crash()

  const { project } = await deck.call('project.get')
  expect(project.fleet.usage.costUsd).toBe(0.25)
})
