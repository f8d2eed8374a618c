import type { Locator } from '@playwright/test'
import { expect } from '../support/fixtures'
import { Deck, test } from './deck'

const MAX_STOPS = 60

/** Presses Tab, or Shift+Tab, until the target has the keyboard, and checks that this shows. */
async function tabTo(target: Locator, key = 'Tab'): Promise<void> {
  await expect(target).toBeEnabled()
  const hasFocus = () => target.evaluate((element) => element === document.activeElement)
  for (let stop = 0; stop < MAX_STOPS && !(await hasFocus()); stop++)
    await target.page().keyboard.press(key)
  await expect(target).toBeFocused()
  await expect(target).toHaveCSS('outline-style', 'solid')
}

test('an empty project gets a landed agent with no mouse @browser', async ({
  sandbox,
  openWindow,
}) => {
  const { repo, agent } = sandbox
  repo.configure({
    gate: { checks: { test: 'test ! -e greeting.txt || grep -q Hello greeting.txt' } },
  })
  repo.commit()
  agent.setScript('greet', 'hold asking; read word; echo "$word" > greeting.txt')
  const deck = new Deck(await openWindow([repo.path]))
  const { keyboard } = deck.page
  await expect(deck.prompt).toBeVisible()

  await test.step('it is started, and its commands are allowed', async () => {
    await deck.pressShortcut('K')
    await expect(deck.dialog.getByRole('textbox', { name: 'What should be done?' })).toBeFocused()
    await deck.enter('Greet')
    await tabTo(deck.button('Allow and continue'))
    await keyboard.press('Enter')
    await agent.holding('asking')
    agent.release('asking')
  })

  await test.step('it is answered in its terminal', async () => {
    await deck.command('greet')
    await expect(deck.terminalInput).toBeFocused()
    await deck.enter('Hello')
    await deck.expectAgent('greet', 'passed')
  })

  await test.step('its work is read and landed', async () => {
    await deck.command('review the work')
    await expect(deck.agent.getByRole('article', { name: 'greeting.txt' })).toContainText('Hello')
    await tabTo(deck.button('Land in main'), 'Shift+Tab')
    await keyboard.press('Enter')
    await tabTo(deck.button('Land', deck.dialog))
    await keyboard.press('Enter')
    await expect(deck.dialog).toContainText('Landed in main')
    await deck.page.keyboard.press('Escape')
    await expect(deck.agent).toContainText('Landed in main')
    expect(repo.read('greeting.txt')).toBe('Hello\n')
  })
})
