import { applied } from '../commands/delivering'
import { expect } from '../support/fixtures'
import { test } from './deck'
import { ReviewPane } from './review-pane'

const SMALL = { width: 1024, height: 700 }

test('the terminals take room only while there is something to watch', async ({
  sandbox,
  openDeck,
}) => {
  const ids = ['A', 'B', 'C', 'D']
  const script = 'echo at-work; hold all; seq 60 > "$WAVEDECK_TASK_ID.csv"'
  sandbox.repo.plan(ids.map((id) => ({ id, wave: 1, script })))
  const deck = await openDeck()
  const { page } = deck
  const heightOfTerminals = async () => (await deck.terminals.boundingBox()).height

  await test.step('before the run, and with no wave 0', async () => {
    await deck.expectWave(1, ids)
    await expect(deck.wave(0)).toBeHidden()
    expect(await heightOfTerminals()).toBeLessThan(40)
  })

  await test.step('during it, a wave of four fits above them', async () => {
    await deck.run()
    await expect(deck.screen).toContainText('at-work')
    await deck.expectState('D', 'running')
    await expect(deck.card('D')).toBeInViewport({ ratio: 1 })
  })

  await test.step('after it, a tab brings its output back', async () => {
    sandbox.agent.release('all')
    await expect(deck.nextStep).toContainText('Every task is completed')
    await expect(deck.screen).toBeHidden()
    await deck.tab('B').click()
    await expect(deck.screen).toContainText('at-work')
  })

  await test.step('a diff gets the height, also in a small window', async () => {
    await page.setViewportSize(SMALL)
    await deck.board.getByRole('tab', { name: 'Review' }).click()
    const lines = new ReviewPane(deck).file('A.csv').locator('.diff-code-insert')
    await expect(lines.nth(17)).toBeInViewport()
    expect(await heightOfTerminals()).toBeLessThan(40)
  })

  await test.step('where every stage and both ways to deliver keep their names', async () => {
    const header = page.locator('.change-header')
    for (const name of [
      'Specify',
      'Plan',
      'Checklist',
      'Archive',
      'Pull request',
      'Land in main',
    ]) {
      await expect(header.getByText(name, { exact: true })).toBeInViewport({ ratio: 1 })
    }
  })
})

test('what needs you stays in sight below any number of changes', async ({ sandbox, openDeck }) => {
  const { repo } = sandbox
  for (let n = 0; n < 30; n++) repo.write(`.cc-spec/changes/idea-${n}/proposal.md`, '# An idea\n')
  repo.plan([{ id: 'LAZY', wave: 0, script: 'exit 0' }], { config: { gate: { max_rounds: 1 } } })
  await sandbox.run(['apply', 'add-tags'])
  const deck = await openDeck()
  await deck.page.setViewportSize(SMALL)
  await expect(deck.needsYou.getByRole('button', { name: 'LAZY' })).toBeInViewport({ ratio: 1 })
})

test('an agent’s terminal stays dark in the light theme, and a shell’s does not', async ({
  sandbox,
  openDeck,
}) => {
  await applied(sandbox, [{ id: 'A', wave: 0 }])
  const deck = await openDeck()
  const view = deck.terminals.locator('.terminal-view')
  await deck.prefer('Light')
  await deck.showOutput('A')
  await expect(view).toHaveCSS('background-color', 'rgb(12, 13, 16)')
  await deck.openShell()
  await expect(view).toHaveCSS('background-color', 'rgb(255, 255, 255)')
})
