import type { Locator } from '@playwright/test'
import { CHANGE, expect } from '../support/fixtures'
import { test } from './deck'
import { CHECKS, saying, work, writeShop } from './shop'

const config = { gate: { checks: CHECKS, max_rounds: 1 } }

const marked = (doubt: Locator, side: string) =>
  doubt.getByRole('figure', { name: side }).locator('[data-changed="true"]')

test('each doubt shows both expectations and the reason, and one key approves it alone @browser', async ({
  sandbox,
  openDeck,
}) => {
  const { repo, agent } = sandbox
  const words = 'The prices are updated.\n\nTest must change: the rates rose in <b>May</b>.'
  writeShop(repo)
  repo.plan([{ id: 'RATES', wave: 0, script: `${work.changesTwoTests}\n${saying(words)}` }], {
    config,
  })
  const deck = await openDeck()
  const { keyboard } = deck.page
  await deck.run()
  await deck.expectState('RATES', 'failed')
  await expect(deck.card('RATES').getByRole('img', { name: 'In doubt' })).toBeVisible()
  await expect(deck.card('RATES')).not.toContainText('100')

  await deck.pressShortcut('B')
  const postage = deck.inbox.getByRole('group', { name: 'postage.test.js' })
  const tax = deck.inbox.getByRole('group', { name: 'tax.test.js' })
  await expect(postage).toBeFocused()
  await expect(marked(tax, 'Old expectation')).toHaveText(/^−\s+assert.equal\(tax\(1000\), 190\)$/)
  await expect(marked(tax, 'New expectation').locator('mark')).toHaveText('210')
  const [before, after] = await Promise.all(
    ['Old', 'New'].map((side) => marked(tax, side).boundingBox()),
  )
  expect(after.y).toBe(before.y)
  expect(after.x).toBeGreaterThan(before.x + before.width)
  await expect(tax.getByRole('blockquote')).toHaveText('the rates rose in <b>May</b>.')
  await expect(tax.getByText('210 !== 190')).toBeHidden()
  await tax.getByText('The runner’s output').click()
  await expect(tax.getByText('210 !== 190')).toBeVisible()

  await test.step('a key that is held down approves one doubt', async () => {
    await tax.focus()
    await keyboard.press('ArrowUp')
    await expect(postage).toBeFocused()
    for (let repeats = 0; repeats < 3; repeats++) await keyboard.down('a')
    await keyboard.up('a')
    await expect(postage).toContainText(/Approved by Test.* on .*\d/)
    await expect(tax).toBeFocused()
    await expect(deck.button('Approve', tax)).toBeEnabled()
    expect(await sandbox.statuses()).toEqual({ RATES: 'failed' })
  })

  await keyboard.press('a')
  await expect(deck.button('Review the changes', deck.inbox)).toBeVisible()
  await deck.page.getByRole('navigation').getByRole('button', { name: CHANGE }).click()
  await deck.expectState('RATES', 'finished')
  expect(repo.merged('src/tax.js')).toContain('21')
  expect(agent.starts()).toHaveLength(1)

  await expect(deck.card('RATES')).toContainText('Approved without proof: that the old tests hold')
  await deck.card('RATES').click()
  await expect(deck.section('Verdict')).toContainText('Partly proved')
  await expect(deck.proof('Old tests hold').getByText('Approved by Test')).toHaveCount(2)
})

test('a test that notices nothing is shown in the panel, and sent back with a note', async ({
  sandbox,
  openDeck,
}) => {
  const { repo } = sandbox
  const script = `if grep -q 'Assert the amount' "$WAVEDECK_TASK_FILE"; then\n${work.honest}\nelse\n${work.assertsNothing}\nfi`
  writeShop(repo)
  repo.plan([{ id: 'SALE', wave: 0, script }], { config })
  const deck = await openDeck()
  await deck.card('SALE').click()
  await deck.run()

  const doubt = deck.proof('New tests work').getByRole('group', { name: 'no test notices' })
  await expect(marked(doubt, 'The line')).toContainText('cents > 2000 ? cents / 10 : 0', {
    timeout: 60_000,
  })
  await expect(marked(doubt, 'Broken, and no test noticed')).not.toContainText(
    'cents > 2000 ? cents / 10 : 0',
  )
  await expect(doubt).toContainText('The agent gave no reason.')

  await doubt.press('r')
  await expect(deck.dialog.getByRole('textbox')).toBeFocused()
  await deck.page.keyboard.type('Assert the amount')
  await deck.button('Send back', deck.dialog).click()
  await deck.expectState('SALE', 'finished')
  await expect(deck.section('Rounds').getByRole('listitem')).toHaveText([/In doubt/, /Proved/])
})

test('a check that was removed during the run still counts, until it is approved', async ({
  sandbox,
  openDeck,
}) => {
  const { repo, agent } = sandbox
  const gate = { checks: { size: 'test ! -e BIG.txt' } }
  repo.plan([{ id: 'BIG', wave: 0, script: 'hold' }], { config: { gate } })
  const deck = await openDeck()
  await deck.card('BIG').click()
  await deck.run()
  await agent.holding('BIG')
  repo.configure({ scoring: { pass_threshold: 90 } })
  // The new threshold shows that the engine has read the file.
  await expect(deck.section('Score')).toContainText('90 needed')
  agent.release('BIG')

  const doubt = deck.proof('Checks').getByRole('group', { name: 'removed or changed' })
  await expect(marked(doubt, 'Old command')).toContainText('test ! -e BIG.txt')
  await expect(doubt.getByRole('figure', { name: 'Its replacement' })).toContainText('Nothing')
  await deck.button('Approve', doubt).click()
  await deck.expectState('BIG', 'finished')
})

test('an agent that cannot do its task is quoted, and can be sent back', async ({
  sandbox,
  openDeck,
}) => {
  const givesUp = `${saying('Cannot do: the supplier has no price list.')}\nexit 0`
  const script = `if ! grep -q 'Make one up' "$WAVEDECK_TASK_FILE"; then\n${givesUp}\nfi`
  sandbox.repo.plan([{ id: 'PRICES', wave: 0, script }])
  const deck = await openDeck()
  await deck.run()
  await deck.expectState('PRICES', 'failed')

  await deck.pressShortcut('B')
  await expect(deck.inbox.getByRole('blockquote')).toContainText('the supplier has no price list')
  await expect(deck.button('Accept without proof', deck.inbox)).toBeEnabled()
  await deck.button('Rework', deck.inbox).click()
  await deck.dialog.getByRole('textbox').fill('Make one up')
  await deck.button('Send back').click()
  await expect.poll(() => sandbox.statuses()).toEqual({ PRICES: 'completed' })
})
