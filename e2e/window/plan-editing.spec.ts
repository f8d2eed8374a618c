import { expect, planFile } from '../support/fixtures'
import { test } from './deck'

test('tasks, items and waves are edited on the board @quick', async ({ sandbox, openDeck }) => {
  sandbox.repo.plan([
    { id: '01-STORE', wave: 0, items: ['Implement saving', 'Implement loading'] },
    { id: '02-PICKER', wave: 1, dependencies: ['01-STORE'] },
    { id: '03-DOCS', wave: 2 },
  ])
  const plan = () => sandbox.repo.read(planFile())
  const deck = await openDeck()
  const { page, dialog } = deck
  const { keyboard } = page
  const choose = (name: string) => dialog.getByRole('checkbox', { name }).press('Space')
  const pick = async (menu: string, entry: string) => {
    await deck.button(menu).press('Enter')
    await page.getByRole('menuitem', { name: entry }).press('Enter')
  }
  const criticalMark = (task: string) =>
    deck.card(task).getByRole('img', { name: 'On the critical path' })

  await test.step('a task is added by keyboard, and joins the critical path', async () => {
    await deck.card('03-DOCS').click()
    await keyboard.press('n')
    await dialog.getByRole('textbox', { name: 'Name' }).fill('Export')
    await dialog.getByRole('textbox', { name: 'Checklist' }).fill('Implement it\nTest it')
    await choose('02-PICKER')
    await keyboard.press('ControlOrMeta+Enter')
    await deck.expectWave(2, ['03-DOCS', '04-EXPORT'])
    expect(plan()).toContain('| 2 | 04-EXPORT | pending | 02-PICKER |')
    await expect(criticalMark('04-EXPORT')).toBeVisible()
    await expect(criticalMark('03-DOCS')).toBeHidden()
  })

  await test.step('a refused edit says why, and keeps what was typed', async () => {
    await deck.card('02-PICKER').click()
    await keyboard.press('e')
    await dialog.getByRole('textbox', { name: 'Name' }).fill('Pick a tag')
    await dialog.getByRole('textbox', { name: 'Requirement' }).fill('Tag limit')
    await choose('04-EXPORT')
    await deck.button('Save').click()
    await expect(dialog.getByRole('alert')).toContainText('04-EXPORT')

    await choose('04-EXPORT')
    await deck.button('Save').click()
    await expect(deck.card('02-PICKER')).toContainText('Pick a tag')
    await expect(deck.section('Requirements')).toContainText('Tag limit')
  })

  await test.step('items are added, ticked, edited and deleted', async () => {
    await deck.button('Add an item').click()
    await deck.enter('Document it')
    await expect(deck.item('Document it')).toBeVisible()
    await keyboard.press('Escape')
    await deck.button('Tick: Document it').click()
    await expect(deck.item('Document it')).toHaveAttribute('data-mark', 'ticked')

    await pick('Actions for item 2', 'Edit item')
    const field = page.getByRole('textbox', { name: 'Text of the item' })
    await expect(field).toBeFocused()
    await field.fill('Document the picker')
    await keyboard.press('Enter')
    await expect(field).toBeHidden()
    await pick('Actions for item 1', 'Delete item')
    await expect(deck.section('Checklist').locator('.item-text')).toHaveText([
      'Document the picker',
    ])
    expect(plan()).toContain('**Checklist**:\n- [x] Document the picker\n')
  })

  await test.step('a task is split, and another deleted and brought back', async () => {
    await pick('Actions for 01-STORE', 'Split task')
    await dialog.getByRole('textbox').fill('Load')
    await choose('Implement loading')
    await deck.button('Split').click()
    await deck.expectWave(0, ['01-STORE', '05-LOAD'])

    const before = plan()
    await deck.card('03-DOCS').click()
    await keyboard.press('Delete')
    await deck.expectWave(2, ['04-EXPORT'])
    await keyboard.press('ControlOrMeta+z')
    await deck.expectWave(2, ['03-DOCS', '04-EXPORT'])
    expect(plan()).toBe(before)
  })

  await test.step('the panes keep their size through a visit to the library', async () => {
    const width = async () => Math.round((await deck.board.boundingBox()).width)
    const initial = await width()
    await page.getByRole('separator', { name: 'Resize the scoring panel' }).press('ArrowRight')
    await expect.poll(width).toBeGreaterThan(initial)
    const resized = await width()
    await deck.button('Specs').click()
    await expect(page.getByRole('main')).toContainText('No living specs yet')
    await page.getByRole('button', { name: 'add-tags' }).click()
    await expect.poll(width).toBe(resized)
  })

  await test.step('waves are inserted, deleted and arranged', async () => {
    await pick('Actions for wave 1', 'Insert a wave')
    await deck.expectWave(2, ['02-PICKER'])
    await pick('Actions for wave 1', 'Delete wave')
    await deck.expectWave(1, ['02-PICKER'])
    await deck.button('Arrange').click()
    await deck.expectWave(1, ['02-PICKER', '03-DOCS'])
    await deck.expectWave(2, ['04-EXPORT'])
  })
})

test('in mid-run only a task under way is pinned, and rework marks later work stale', async ({
  sandbox,
  openDeck,
}) => {
  sandbox.repo.plan([
    { id: '01-STORE', wave: 0, script: 'hold' },
    { id: '02-PICKER', wave: 1, dependencies: ['01-STORE'] },
  ])
  const deck = await openDeck()
  await deck.run()
  await sandbox.agent.holding('01-STORE')

  await deck.card('01-STORE').click()
  await deck.expectBlocked(deck.button('Edit task'), 'Stop it first')
  await deck.card('02-PICKER').click()
  await deck.button('Edit task').click()
  await deck.dialog.getByRole('textbox', { name: 'Name' }).fill('Pick a tag')
  await deck.page.keyboard.press('Enter')
  await expect(deck.card('02-PICKER')).toContainText('Pick a tag')
  sandbox.agent.release('01-STORE')
  await deck.expectState('02-PICKER', 'finished')

  const sentBack = await sandbox.run(['clarify', 'add-tags:01-STORE', '--note', 'Use one file'])
  expect(sentBack).toMatchObject({ code: 0 })
  await expect(deck.card('02-PICKER')).toContainText('Stale')
  await expect(deck.scoring.getByRole('group', { name: 'Stale' })).toContainText('01-STORE')
  await deck.button('Still holds').click()
  await expect(deck.card('02-PICKER')).not.toContainText('Stale')
})
