import fs from 'node:fs'
import path from 'node:path'
import { expect } from '../support/fixtures'
import { test } from './deck'

const keys = {
  'Shift+Enter': '\x1b\r',
  'Shift+Tab': '\x1b[Z',
  Tab: '\t',
  Escape: '\x1b',
  'Control+c': '\x03',
  'Control+r': '\x12',
  'Control+b': '\x02',
  'Control+w': '\x17',
  'Control+z': '\x1a',
  'Control+f': '\x06',
  'Control+l': '\x0c',
  ArrowLeft: '\x1b[D',
}

// The only test that uses the clipboard, which all windows on a display share.
test('an agent receives every key, composed text and a long paste intact @browser', async ({
  host,
  sandbox,
  openDeck,
}) => {
  const record = path.join(sandbox.root, 'bytes')
  const script = [
    'stty raw -echo',
    String.raw`printf '\033[?2004hcopyme ready\r\n'`,
    'hold attached',
    String.raw`printf '\033[5n\033[c'`,
    // It goes on drawing, as a spinner does, while the user types.
    String.raw`while printf '\033[3H%s' $((frame += 1)); do sleep 0.05; done &`,
    `cat > '${record}'`,
  ]
  sandbox.repo.plan([{ id: 'KEYS', wave: 0, script: script.join('\n') }])
  const deck = await openDeck()
  const { page } = deck
  if (host === 'browser')
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])

  let expected = ''
  async function expectReceived(bytes: string) {
    expected += bytes
    await expect.poll(() => fs.existsSync(record) && fs.readFileSync(record, 'utf8')).toBe(expected)
  }

  await deck.run()
  await expect(deck.screen).toContainText('copyme ready')
  await deck.tab('KEYS').click()
  await expect(deck.terminalInput).toBeFocused()

  await test.step('a query is answered once, though the window sees it too', async () => {
    sandbox.agent.release('attached')
    await expectReceived('\x1b[0n\x1b[?1;2c')
  })

  await test.step('no shortcut takes a key', async () => {
    for (const key of Object.keys(keys)) await page.keyboard.press(key)
    await expectReceived(Object.values(keys).join(''))
  })

  await test.step('the Enter that picks a candidate is not sent', async () => {
    await deck.compose('nihaoshijie', '你好世界')
    await expectReceived('你好世界')
  })

  await test.step('a paste of 50 KB', async () => {
    const lines = Array.from({ length: 2500 }, (_, line) => `${line} 粘贴 pasted 🌊`)
    await page.evaluate((text) => navigator.clipboard.writeText(text), lines.join('\n'))
    await deck.pressShortcut('V')
    await expectReceived(`\x1b[200~${lines.join('\r')}\x1b[201~`)
  })

  await test.step('copy by key, and paste from the menu', async () => {
    const { x, y, height } = await deck.screen.getByText('copyme').boundingBox()
    await page.mouse.dblclick(x + 10, y + height / 2)
    await deck.pressShortcut('C')
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('copyme')
    await page.mouse.click(x + 200, y + 60, { button: 'right' })
    await page.getByRole('menuitem', { name: 'Paste' }).click()
    await expectReceived('\x1b[200~copyme\x1b[201~')
    await expect(deck.terminalInput).toBeFocused()
  })
})
