import { expect } from '../support/fixtures'
import { test, type Deck } from './deck'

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
