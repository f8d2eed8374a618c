import { DEMO_CHANGE, DEMO_TASKS, demoProject, expectDemoMerged } from '../support/demo-project'
import { expect, planFile } from '../support/fixtures'
import { test } from './deck'

/** The demo is paced for a person, so one task takes longer than an assertion usually waits. */
const PACED = { timeout: 180_000 }

test('the demo goes from a dragged card to merged, working code @browser', async ({
  sandbox,
  openDeck,
}) => {
  test.setTimeout(600_000)
  const deck = await openDeck(['--demo'])
  const reaches = (task: string, state: string) =>
    expect(deck.card(task)).toHaveAttribute('data-state', state, PACED)

  await deck.expectWave(1, ['02-LEDGER', '03-SPLIT', '04-CURRENCY'])
  await expect(deck.page.getByText('The model is scripted')).toBeVisible()

  await test.step('a dragged card moves in tasks.md', async () => {
    await deck.drag('04-CURRENCY', deck.card('02-LEDGER'))
    await deck.expectWave(1, ['04-CURRENCY', '02-LEDGER', '03-SPLIT'])
    const plan = demoProject(sandbox).read(planFile(DEMO_CHANGE))
    expect(plan).toMatch(/\| 1 \| 04-CURRENCY .*\n\| 1 \| 02-LEDGER /)
  })

  await test.step('the run starts once its commands are allowed', async () => {
    await deck.button('Run').click()
    await expect(deck.dialog).toContainText('node tools/lint.js')
    await deck.allow()
    await reaches('01-MONEY', 'finished')
  })

  await test.step('the question is answered in the terminal', async () => {
    // Not just any wait: an agent that is slow to start is taken to be at a start-up dialog for a while.
    await deck.needsYou.getByRole('button', { name: /04-CURRENCY.*Which currency/ }).click(PACED)
    await expect(deck.screen).toContainText('3. Pounds (GBP)')
    await expect(deck.terminalInput).toBeFocused()
    await deck.page.keyboard.type('3')
  })

  await test.step('every task is proved, three of them at the second try', async () => {
    for (const task of DEMO_TASKS) await reaches(task, 'finished')
    const rounds = deck.section('Rounds').getByRole('listitem')
    await deck.card('02-LEDGER').click()
    await expect(rounds).toHaveCount(2)
    await expect(rounds.first()).toContainText(/Failed.*scored 55/i)
    await deck.card('03-SPLIT').click()
    await expect(rounds).toHaveCount(2)
    await expect(rounds.first()).toContainText(/Failed.*node --test exited with 1/)
    await deck.card('05-TOTALS').click()
    await expect(rounds).toHaveText([/In doubt.*changes test\/table\.test\.js/, /Proved/])
    for (const task of DEMO_TASKS)
      await expect(deck.card(task)).toContainText(/Proved:.*old tests hold.*new tests work\./)
  })

  const { settlement } = await expectDemoMerged(sandbox)
  expect(settlement).toMatch(/Heron pays Otter +£16\.57/)
})
