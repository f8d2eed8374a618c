import path from 'node:path'
import { CHANGE, expect } from '../support/fixtures'
import { Deck, test } from './deck'

const plan = [
  { id: '01-STORE', name: 'Keep tags on disk', wave: 0, script: 'hold' },
  { id: '02-PICKER', name: 'Pick a tag', wave: 1, dependencies: ['01-STORE'] },
]

test('the palette runs commands and goes to places @browser', async ({ sandbox, openDeck }) => {
  sandbox.repo.plan(plan)
  const deck = await openDeck()
  const { page } = deck
  const entry = (name: string) => deck.dialog.getByRole('menuitem', { name })
  await deck.expectWave(1, ['02-PICKER'])

  await test.step('a command shows its key, or why it cannot run', async () => {
    await deck.pressShortcut('P')
    await expect(entry('New agent')).toContainText(/(Ctrl\+Shift\+|⌘)K/)
    await page.keyboard.type('stop the')
    await expect(entry('Stop the change')).toBeDisabled()
    await expect(entry('Stop the change')).toContainText('The change is not running.')
    await expect(entry('Stop the task')).toContainText('Select a task or an agent first.')
    await page.keyboard.type('xyz')
    await expect(deck.dialog).toContainText('Nothing matches.')
    await deck.pressShortcut('P')
    await expect(deck.dialog).toBeHidden()
  })

  await test.step('a task is found by its name', async () => {
    await deck.command('pick tag')
    await expect(deck.card('02-PICKER')).toBeFocused()
    await expect(deck.scoring).toContainText('Pick a tag')
  })

  await test.step('a run starts, with consent', async () => {
    await deck.command('run the change')
    await deck.allow()
    await deck.expectState('01-STORE', 'running')
  })

  await test.step('a command finds the focus where it was', async () => {
    await deck.tab('01-STORE').click()
    await expect(deck.terminalInput).toBeFocused()
    await deck.command('light theme')
    await expect(page.locator('html')).toHaveAttribute('data-theme', 'light')
    await expect(deck.terminalInput).toBeFocused()
    await deck.command('switch between')
    await expect(deck.card('01-STORE')).toBeFocused()
  })

  await test.step('a dialog that it opens takes the keyboard', async () => {
    await deck.command('new agent')
    await expect(deck.prompt).toBeFocused()
    await deck.pressShortcut('P')
    await expect(deck.prompt).toBeFocused()
    await page.keyboard.press('Escape')
  })

  await test.step('a change, and a project that was closed', async () => {
    await deck.command('settings')
    await expect(deck.board).toBeHidden()
    await deck.command(CHANGE)
    await expect(deck.board).toBeVisible()
    await deck.command('close this project')
    await expect(deck.button('Try the demo')).toBeVisible()
    await deck.command(path.basename(sandbox.repo.path))
    await deck.expectState('01-STORE', 'running')
  })

  await test.step('the sheet lists the keys', async () => {
    await deck.pressShortcut('Slash')
    await expect(deck.dialog).toContainText(/Command palette…(Ctrl\+Shift\+|⌘)P/)
    await expect(deck.dialog).toContainText('Move the card')
  })
})

test('the native menus follow the page, and run its commands', async ({ sandbox, openDesktop }) => {
  sandbox.repo.plan(plan)
  const { app, page } = await openDesktop([sandbox.repo.path])
  const deck = new Deck(page)
  const menus = () =>
    app.evaluate(({ Menu }) =>
      Menu.getApplicationMenu().items.map(({ label, submenu }) => ({
        label,
        items: submenu.items.map(({ label, enabled }) => ({ label, enabled })),
      })),
    )
  const isEnabled = async (label: string) =>
    (await menus()).flatMap(({ items }) => items).find((item) => item.label === label)?.enabled
  const choose = (id: string) =>
    app.evaluate(({ Menu }, id) => Menu.getApplicationMenu().getMenuItemById(id).click(), id)

  await expect.poll(() => isEnabled('Run the change')).toBe(true)
  const names = (await menus()).map(({ label }) => label)
  expect(names.slice(-7)).toEqual(['File', 'Edit', 'View', 'Go', 'Run', 'Window', 'Help'])
  expect(await isEnabled('Install the wavedeck command')).toBe(true)
  expect(await isEnabled('Stop the change')).toBe(false)

  await choose('runChange')
  await deck.allow()
  await expect.poll(() => isEnabled('Stop the change')).toBe(true)
  await choose('stopChange')
  await expect(deck.card('01-STORE')).toContainText('Stopped')

  const chooser = page.waitForEvent('filechooser')
  await choose('import')
  const buffer = Buffer.from('## 1. Store\n\n- [ ] 1.1 Keep tags on disk\n')
  await (await chooser).setFiles({ name: 'tasks.md', mimeType: 'text/markdown', buffer })
  await expect(deck.dialog).toContainText(/imported/i)
})
