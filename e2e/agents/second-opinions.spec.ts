import { MoveModel, scriptAgents, worktreeOf } from '../support/any-agent'
import {
  GREEDY,
  HONEST,
  planFines,
  SEALED_FILE,
  sealedTests,
  WORDY,
  writing,
} from '../support/fines'
import { expect } from '../support/fixtures'
import { test } from '../window/deck'

test('Claude Code and Codex compete in the window, against tests that Codex seals', async ({
  sandbox,
  fleet,
  openDeck,
}) => {
  const tests = sealedTests(['nine days cost 180', 'assert.equal(fine(9), 180)', 'A late return'])
  const work = { 'A@1': GREEDY, 'A@2': HONEST, 'A@3': WORDY, tester: tests }
  const models = Object.fromEntries(
    Object.entries(work).map(([name, files]) => [name, new MoveModel([{ run: writing(files) }])]),
  )
  await scriptAgents(sandbox, ['claude', 'codex'], (request) =>
    models[worktreeOf(request).split('/').at(-1)].script(request),
  )
  planFines(sandbox, '**Best of**: 3 (claude, codex)\n**Sealed tests**: yes', {
    agents: { default: 'claude' },
  })
  await fleet.run('roles', 'set', 'tester=codex')
  const deck = await openDeck()
  await expect(deck.page.getByRole('note')).toContainText('4 agents in place of 1')
  await deck.run()
  await expect(deck.card('A')).toHaveAttribute('data-state', 'finished', { timeout: 240_000 })

  expect(Object.values(models).map(({ last }) => last.cli)).toEqual([
    'claude',
    'codex',
    'claude',
    'codex',
  ])
  expect(`${sandbox.repo.merged('src/loans.js')}\n`).toBe(HONEST['src/loans.js'])
  expect(sandbox.repo.mergedFiles()).toContain(SEALED_FILE)
  await deck.card('A').click()
  await deck.button('Compare').click()
  await expect(deck.dialog.getByRole('columnheader', { name: /Candidate 2/ })).toContainText(
    /Recommended.*Codex/,
  )
})
