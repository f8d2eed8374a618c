import { launchDesktop } from '../support/desktop-host'
import { expect } from '../support/fixtures'
import { Deck, test } from './deck'

const side = (deck: Deck, name: 'Left' | 'Right') =>
  deck.terminals.getByRole('group', { name: `${name} terminal` })

test('two terminals show side by side, and the keys go to one @browser', async ({ openDeck }) => {
  const deck = await openDeck()
  const [left, right] = [side(deck, 'Left'), side(deck, 'Right')]
  await deck.openShell()
  await deck.enter('echo first-$((6 * 7))')

  await test.step('with one tab, the other side is a new shell', async () => {
    await deck.button('Split the terminal').click()
    await expect(right.getByRole('textbox')).toBeFocused()
    await deck.enter('echo second-$((6 * 7))')
    await expect(right).toContainText('second-42')
    await expect(left).toContainText('first-42')
    await expect(left).not.toContainText('second')
  })

  await test.step('a key changes sides, and search follows', async () => {
    await deck.pressShortcut('BracketLeft')
    await expect(left.getByRole('textbox')).toBeFocused()
    await deck.pressShortcut('F')
    await expect(left.getByRole('search')).toBeVisible()
    await expect(right.getByRole('search')).toBeHidden()
    await deck.page.keyboard.press('Escape')
  })

  await test.step('another tab takes the side that has the keys', async () => {
    await deck.pressShortcut('S')
    await expect(deck.tab('Shell')).toHaveCount(3)
    await expect(left).not.toContainText('first-42')
    await expect(right).toContainText('second-42')
  })

  await test.step('ending one side leaves the other', async () => {
    await deck.button('End this shell').click()
    await expect(deck.screen).toHaveCount(1)
    await expect(deck.screen).toContainText('second-42')
  })

  await test.step('the key splits with a tab that is there, and joins again', async () => {
    await deck.pressShortcut('Backslash')
    await expect(right).toContainText('first-42')
    await deck.pressShortcut('Backslash')
    await expect(deck.screen).toHaveCount(1)
    await expect(deck.screen).toContainText('first-42')
    await expect(deck.terminalInput).toBeFocused()
  })
})

test('the project, the selection, the panes and the window come back after a restart', async ({
  sandbox,
  openDesktop,
}) => {
  const { repo } = sandbox
  repo.plan([
    { id: 'STORE', wave: 0, script: 'echo store-speaks' },
    { id: 'PICKER', wave: 1, script: 'echo picker-speaks' },
  ])
  const bounds = { x: 60, y: 40, width: 1300, height: 820 }
  const sizesOfPanes = ({ page }: Deck) =>
    page
      .getByRole('separator')
      .evaluateAll((all) => all.map((each) => Math.round(Number(each.ariaValueNow))))

  const first = await openDesktop([repo.path])
  const before = new Deck(first.page)
  const window = await first.app.browserWindow(first.page)
  await window.evaluate((it, bounds) => it.setBounds(bounds), bounds)
  await expect.poll(() => first.page.evaluate(() => outerWidth)).toBe(bounds.width)
  await before.prefer('Never use the GPU')
  await before.run()
  await before.expectState('PICKER', 'finished')
  await before.showOutput('STORE')
  await before.button('Split the terminal').click()
  await expect(side(before, 'Right')).toContainText('picker-speaks')
  const usual = await sizesOfPanes(before)
  for (const divider of await first.page.getByRole('separator').all()) {
    const isUpright = (await divider.getAttribute('aria-orientation')) === 'vertical'
    await divider.press(isUpright ? 'ArrowRight' : 'ArrowUp')
  }
  const chosen = await sizesOfPanes(before)
  expect(chosen.filter((size, index) => size !== usual[index])).toHaveLength(4)

  await expect(before.tab('PICKER')).toHaveAttribute('aria-selected', 'true')
  await first.app.close()

  const second = await launchDesktop(sandbox, [], { keepsSize: true })
  const after = new Deck(second.page)
  await expect(after.card('STORE')).toHaveAttribute('aria-selected', 'true')
  await expect(side(after, 'Left')).toContainText('store-speaks')
  await expect(side(after, 'Right')).toContainText('picker-speaks')
  await expect(after.tab('PICKER')).toHaveAttribute('aria-selected', 'true')
  expect(await sizesOfPanes(after)).toEqual(chosen)
  const reopened = await second.app.browserWindow(second.page)
  expect(await reopened.evaluate((it) => it.getBounds())).toEqual(bounds)
})
