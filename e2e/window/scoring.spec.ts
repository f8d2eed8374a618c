import { expect } from '../support/fixtures'
import { test } from './deck'

test('the score follows the boxes, and each item shows its evidence @browser', async ({
  sandbox,
  openDeck,
}) => {
  const { repo, agent } = sandbox
  const items = [
    'Implement saving',
    'Implement loading',
    'Unit tests pass (verify: `echo proved-$((6 * 7))`)',
  ]
  const script = 'hold first; tick saving; hold second'
  repo.plan([{ id: 'STORE', wave: 0, items, script }])
  const deck = await openDeck()
  const functionality = deck.scoring.getByRole('meter', { name: 'Functionality' })

  await expect(deck.section('Progress')).toContainText('0 of 1 merged')
  await deck.card('STORE').click()
  await deck.run()
  await agent.holding('first')
  await expect(deck.section('Score')).toContainText('0 of 80 needed')
  await expect(deck.section('What is missing')).toContainText('Implement saving')

  agent.release('first')
  await expect(functionality).toHaveAttribute('aria-valuenow', '50')
  await expect(deck.section('What is missing')).not.toContainText('Implement saving')
  await expect(deck.item('Implement saving')).toContainText('self-reported')
  await expect(deck.item('Implement loading')).not.toContainText('self-reported')
  await expect(deck.item('Unit tests')).toContainText('not run yet')

  agent.release('second')
  await deck.expectState('STORE', 'finished')
  await expect(deck.section('Score')).toContainText('100 with 80 needed')
  await expect(deck.section('What is missing')).toBeHidden()
  await expect(deck.card('STORE')).toContainText('+1 −0')
  await expect(deck.item('Unit tests')).toContainText(/ran.*exit 0.*[0-9a-f]{7}/)

  await deck.item('Unit tests').getByRole('button', { name: 'Open the log' }).click()
  await expect(deck.dialog).toContainText('proved-42')
})

test('a failed task can be reworked with a note, or accepted with a reason', async ({
  sandbox,
  openDeck,
}) => {
  const { repo } = sandbox
  const breaksUnlessTold = 'grep -q 删除 "$WAVEDECK_TASK_FILE" && rm broken || touch broken'
  const tasks = [
    { id: 'MEND', wave: 1, script: breaksUnlessTold },
    { id: 'SHORT', wave: 1, script: 'echo half > half.txt; exit 0' },
  ]
  const checks = { intact: 'echo looked-$((6 * 7)); test ! -e broken' }
  repo.plan(tasks, { config: { gate: { checks, max_rounds: 1 } } })
  const deck = await openDeck()

  await deck.card('MEND').click()
  await deck.expectBlocked(deck.button('Rework'), 'no worktree')
  await deck.run()
  await deck.expectState('MEND', 'failed')
  await deck.expectState('SHORT', 'failed')

  await test.step('the failed check and its log are shown', async () => {
    const check = deck.proof('Checks').getByRole('button', { name: 'intact' })
    await expect(check).toContainText('exit 1')
    await check.click()
    await expect(deck.dialog).toContainText('looked-42')
    await deck.button('Close').click()
  })

  await test.step('Rework', async () => {
    await deck.button('Rework').click()
    await expect(deck.dialog.getByRole('textbox')).toBeFocused()
    await deck.compose('shanchu', '删除')
    await expect(deck.dialog.getByRole('textbox')).toHaveValue('删除')
    await deck.button('Send back').click()
    await deck.expectState('MEND', 'finished')
    await expect(deck.section('Rounds').getByRole('listitem')).toHaveCount(2)
  })

  await test.step('Accept', async () => {
    await deck.needsYou.getByRole('button', { name: 'SHORT' }).click()
    await expect(deck.tab('SHORT')).toHaveAttribute('aria-selected', 'true')
    await deck.button('Accept without proof').click()
    await deck.expectBlocked(deck.button('Accept and merge'), 'Give a reason')
    await deck.dialog.getByRole('textbox', { name: 'Reason' }).fill('Half is enough for now')
    await deck.button('Accept and merge').click()

    await deck.expectState('SHORT', 'finished')
    await expect(deck.card('SHORT')).toContainText('Not proved: accepted by Test')
    await expect(deck.section('Override')).toContainText('Half is enough for now')
    await expect(deck.section('Override')).toContainText('Accepted by Test')
    await expect(deck.needsYou).toContainText('Nothing waits for you')
    expect(repo.mergedFiles()).toContain('half.txt')
  })
})
