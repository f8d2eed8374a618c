import { expect } from '../support/fixtures'
import { Deck, test } from './deck'

test('two projects share a window, and each says when it needs you', async ({
  sandbox,
  openDesktop,
}) => {
  const { repo, agent } = sandbox
  const other = sandbox.createRepository('ledger')
  const config = { gate: { max_rounds: 1 } }
  repo.plan([{ id: 'SHORT', wave: 0, script: 'hold; exit 0' }], { config })
  other.plan([{ id: 'TOTALS', wave: 0 }])

  const { app, page } = await openDesktop([repo.path])
  const deck = new Deck(page)
  const switcher = page.getByRole('button', { name: 'Switch project' })
  async function choose(entry: string) {
    await switcher.click()
    await page.getByRole('menu').getByText(entry, { exact: true }).click()
  }

  await deck.run()
  await agent.holding('SHORT')

  await test.step('opening a second project stops nothing', async () => {
    // The system's own dialog is out of Playwright's reach.
    await app.evaluate(({ dialog }, chosen) => {
      dialog.showOpenDialog = async ({ defaultPath }) => {
        globalThis.dialogOpenedIn = defaultPath
        return { canceled: false, filePaths: [chosen] }
      }
    }, other.path)
    await choose('Open another…')
    await deck.button('Choose a folder…').click()
    await deck.expectWave(0, ['TOTALS'])
    expect(await app.evaluate(() => globalThis.dialogOpenedIn)).toBe(sandbox.root)
    await deck.run()
    await deck.expectState('TOTALS', 'finished')
    await expect(deck.terminals.getByRole('tab')).toHaveText(['TOTALS'])
  })

  await test.step('a task that waits in the other project is one key away', async () => {
    agent.release('SHORT')
    await expect(switcher).toHaveAccessibleName(/1 task needs you in another project/)
    await deck.pressShortcut('Y')
    await expect(switcher).toContainText('my 项目')
    await expect(deck.card('SHORT')).toHaveAttribute('aria-selected', 'true')
    await expect(deck.terminalInput).toBeFocused()
  })

  await test.step('a closed project stays among the recent ones', async () => {
    await choose('ledger')
    await deck.expectWave(0, ['TOTALS'])
    await choose('Close ledger')
    await expect(switcher).not.toContainText('ledger')
    await choose('Open another…')
    const recent = page.getByRole('region', { name: 'Recent projects' })
    await recent.getByText('ledger', { exact: true }).click()
    await deck.expectState('TOTALS', 'finished')
  })
})

test('the chosen theme applies, and outlasts a reload @browser', async ({ openDeck }) => {
  const deck = await openDeck([])
  const root = deck.page.locator('html')
  await deck.prefer('Light')
  await expect(root).toHaveCSS('color-scheme', 'light')
  await deck.prefer('Dark')
  await expect(root).toHaveCSS('color-scheme', 'dark')
  await deck.page.reload()
  await expect(root).toHaveCSS('color-scheme', 'dark')
})
