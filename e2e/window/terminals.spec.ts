import { expect } from '../support/fixtures'
import { test, type Deck } from './deck'

/** Asks the shell, so this is the size of the pty and not of the picture. */
async function columnsOfShell(deck: Deck): Promise<number> {
  const label = `size${Date.now()}`
  await deck.enter(`clear; echo ${label} $(stty size) end`)
  const pattern = new RegExp(`${label} \\d+ (\\d+) end`)
  await expect(deck.screen).toContainText(pattern)
  return Number(pattern.exec(await deck.screen.textContent())[1])
}

test('a shell takes typing, resizes, and keeps its scrollback @browser @quick', async ({
  openDeck,
}) => {
  const deck = await openDeck()
  const { page } = deck
  await deck.openShell()

  await test.step('it starts in the checkout, and shows wide characters', async () => {
    await deck.enter('echo "in $(basename "$PWD") $((6 * 7))"')
    await expect(deck.screen).toContainText('in my 项目 42')
  })

  await test.step('the pty follows the size of the pane', async () => {
    const narrow = await columnsOfShell(deck)
    await deck.pressShortcut('Enter')
    await expect(deck.board).toBeHidden()
    await expect.poll(() => columnsOfShell(deck)).toBeGreaterThan(narrow + 20)
    await deck.button('Back to the board').click()
    await expect(deck.terminalInput).toBeFocused()
    await expect.poll(() => columnsOfShell(deck)).toBe(narrow)
  })

  await test.step('a flood is shown to its end', async () => {
    await deck.enter('seq -f line-%.0f-of-many 200000')
    await expect(deck.screen).toContainText('line-200000-of-many')
  })

  await test.step('search finds the scrollback after a reload', async () => {
    await page.reload()
    await expect(deck.screen).toContainText('line-200000-of-many')
    await deck.pressShortcut('F')
    await page.getByRole('textbox', { name: 'Search the terminal' }).fill('line-195100-of')
    await expect(page.getByRole('search')).toContainText('1 of 1')
    await expect(deck.screen).toContainText('line-195100-of-many')
    await page.keyboard.press('Escape')
    await expect(deck.terminalInput).toBeFocused()
  })

  await test.step('the place is kept across a switch of tab', async () => {
    await deck.openShell()
    await expect(deck.screen).not.toContainText('of-many')
    await deck.pressShortcut('BracketLeft')
    await expect(deck.screen).toContainText('line-195100-of-many')
    await deck.button('Jump to bottom').click()
    await expect(deck.screen).toContainText('line-200000-of-many')
    await expect(deck.button('Jump to bottom')).toBeHidden()
  })

  await test.step('a link opens outside the window', async () => {
    await page.evaluate(() => {
      window.open = (...args) => ((document.body.dataset.opened = args.join(' ')), null)
    })
    await expect(deck.terminalInput).toBeFocused()
    await deck.enter('clear; echo http://127.0.0.1/page-$((6 * 7))')
    await expect(deck.screen).toContainText('page-42')
    const { x, y } = await deck.screen.boundingBox()
    // xterm finds a link only once the pointer has moved onto it.
    async function clickLink() {
      await page.mouse.move(x + 400, y + 100)
      await page.mouse.click(x + 40, y + 8)
      return page.locator('body').getAttribute('data-opened')
    }
    await expect.poll(clickLink).toBe('http://127.0.0.1/page-42 _blank noopener')
  })

  await test.step('closing a shell removes its tab', async () => {
    await deck.button('End this shell').click()
    await expect(deck.tab('Shell')).toHaveCount(1)
  })
})

test('a shell opens in a worktree, and a new tab does not take the keyboard', async ({
  sandbox,
  openDeck,
}) => {
  const { repo, agent } = sandbox
  repo.plan([
    { id: 'STORE', wave: 0, script: 'hold' },
    { id: 'PICKER', wave: 1, script: 'echo picker-speaks; hold' },
  ])
  const deck = await openDeck()
  await deck.run()
  await agent.holding('STORE')

  await deck.card('STORE').click()
  await deck.openShell()
  await deck.enter('git branch --show-current')
  await expect(deck.screen).toContainText('wavedeck/task/add-tags/STORE')

  await deck.card('PICKER').click()
  await deck.pressShortcut('L')
  await expect(deck.terminalInput).toBeFocused()
  await deck.page.keyboard.type('echo typed-$((6 ')
  agent.release('STORE')
  await expect(deck.tab('PICKER')).toBeVisible()
  await deck.enter('* 7))')
  await expect(deck.screen).toContainText('typed-42')

  await deck.tab('PICKER').click()
  await expect(deck.screen).toContainText('picker-speaks')
  await deck.pressShortcut('L')
  await expect(deck.card('PICKER')).toBeFocused()
})
