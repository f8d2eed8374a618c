import { expect, planFile, planText, CHANGE } from '../support/fixtures'
import { test } from './deck'

const tasks = [
  { id: 'STORE', wave: 0 },
  { id: 'PICKER', wave: 1, dependencies: ['STORE'] },
  { id: 'DOCS', wave: 1 },
  { id: 'REPORT', wave: 2, dependencies: ['PICKER'] },
]

test('dragging with the mouse edits tasks.md, and can be undone @browser', async ({
  sandbox,
  openDeck,
}) => {
  sandbox.repo.plan(tasks)
  const plan = () => sandbox.repo.read(planFile())
  const original = plan()
  const deck = await openDeck()

  await test.step('a drop that breaks a dependency names it', async () => {
    await deck.drag('REPORT', deck.card('STORE'))
    await expect(deck.alert).toContainText('PICKER')
    await deck.expectWave(2, ['REPORT'])
    expect(plan()).toBe(original)
  })

  await test.step('within a wave', async () => {
    await deck.drag('DOCS', deck.card('PICKER'))
    await deck.expectWave(1, ['DOCS', 'PICKER'])
    expect(plan()).toMatch(/\| 1 \| DOCS .*\n\| 1 \| PICKER /)
    await expect(deck.alert).toBeHidden()
  })

  await test.step('to another wave, and to a new one', async () => {
    await deck.drag('DOCS', deck.card('REPORT'))
    await deck.expectWave(2, ['DOCS', 'REPORT'])
    expect(plan()).toContain('| 2 | DOCS |')
    await deck.drag('DOCS', deck.wave('New wave'))
    await deck.expectWave(3, ['DOCS'])
    expect(plan()).toContain('| 3 | DOCS |')
  })

  await test.step('undo and redo', async () => {
    await deck.page.keyboard.press('ControlOrMeta+z')
    await deck.expectWave(2, ['DOCS', 'REPORT'])
    await deck.button('Undo').click()
    await deck.expectWave(1, ['DOCS', 'PICKER'])
    await deck.button('Undo').click()
    await deck.expectWave(1, ['PICKER', 'DOCS'])
    expect(plan()).toBe(original)
    await deck.expectBlocked(deck.button('Undo'), 'no edit to undo')

    await deck.button('Redo').click()
    await deck.expectWave(1, ['DOCS', 'PICKER'])
  })
})

test('cards are selected and moved by keyboard @quick', async ({ sandbox, openDeck }) => {
  sandbox.repo.plan(tasks)
  const deck = await openDeck()
  const { keyboard } = deck.page

  await test.step('the selected card shows its dependencies and dependents', async () => {
    await deck.card('STORE').click()
    await keyboard.press('ArrowRight')
    await expect(deck.card('PICKER')).toBeFocused()
    await expect(deck.card('STORE')).toContainText('Needed by PICKER')
    await expect(deck.card('REPORT')).toContainText('Needs PICKER')
    await expect(deck.card('DOCS')).not.toContainText('PICKER')
    await expect(deck.board.locator('.dependency-lines path')).toHaveCount(2)
    await keyboard.press('Escape')
    await expect(deck.board.locator('.dependency-lines path')).toHaveCount(0)
  })

  await test.step('dragging by the handle', async () => {
    await keyboard.press('ArrowDown')
    await keyboard.press('Tab')
    await expect(deck.button('Drag DOCS')).toBeFocused()
    await keyboard.press('Enter')
    await expect(deck.wave(1).locator('.drop-line[data-drop-target]')).toBeAttached()
    await keyboard.press('Tab')
    await expect(deck.wave(2)).toHaveAttribute('data-drop-target')
    await keyboard.press('Enter')
    await deck.expectWave(2, ['REPORT', 'DOCS'])
    expect(sandbox.repo.read(planFile())).toContain('| 2 | DOCS |')
  })

  await test.step('Shift and an arrow carry the card, which keeps the focus', async () => {
    await expect(deck.card('DOCS')).toBeFocused()
    await keyboard.press('Shift+ArrowUp')
    await deck.expectWave(2, ['DOCS', 'REPORT'])
    await keyboard.press('Shift+ArrowLeft')
    await deck.expectWave(1, ['PICKER', 'DOCS'])
    await expect(deck.card('DOCS')).toBeFocused()
  })

  await test.step('the Move to menu', async () => {
    await deck.button('Actions for DOCS').press('Enter')
    await deck.page.getByRole('menuitem', { name: 'Move to' }).press('ArrowRight')
    await deck.page.getByRole('menuitem', { name: 'Wave 0' }).press('Enter')
    await deck.expectWave(0, ['STORE', 'DOCS'])
  })
})

test('the board follows files written in another editor', async ({ sandbox, openDeck }) => {
  const deck = await openDeck()

  await test.step('the sample of an empty project is a working plan', async () => {
    await expect(deck.board).toContainText('No changes yet')
    sandbox.repo.write(planFile(), await deck.board.locator('pre').innerText())
    await deck.expectWave(0, ['01-STORE'])
    await deck.expectWave(1, ['02-PICKER'])
    await expect(deck.button('Run')).toBeEnabled()
  })

  await test.step('an edit shows, with sparse waves and unproved work', async () => {
    const edited = [
      { id: 'OLD', wave: 0, status: 'completed' },
      { id: 'FAR', wave: 5000, name: '导出 <b>tags' },
    ]
    sandbox.repo.write(planFile(), planText(CHANGE, edited))
    await deck.expectWave(5000, ['FAR'])
    await expect(deck.card('FAR')).toContainText('导出 <b>tags')
    await expect(deck.wave(1)).toContainText('Waves 1 to 4999 are empty')
    await expect(deck.board.getByRole('grid')).toHaveCount(4)
    await expect(
      deck.card('OLD').getByRole('img', { name: 'Marked done, not merged' }),
    ).toBeVisible()
    await expect(deck.board).toContainText('0 of 2 merged')
  })

  await test.step('a change with no plan says where to write one', async () => {
    sandbox.repo.write('.cc-spec/changes/later/proposal.md', '# Later\n')
    await deck.page.getByRole('button', { name: 'later' }).click()
    await deck.showView('Board')
    await expect(deck.board).toContainText('later has no tasks yet')
    await expect(deck.board.getByRole('figure')).toContainText(planFile('later'))
  })
})

test('a plan that cannot be read is not called empty', async ({ sandbox, openDeck }) => {
  sandbox.repo.plan([{ id: 'API', wave: 1 }])
  const file = `.cc-spec/changes/${CHANGE}/tasks.md`
  sandbox.repo.write(file, sandbox.repo.read(file).replace(/\|\s*1\s*\|/, '| x |'))
  const deck = await openDeck()
  await expect(deck.board.locator('.board-problems')).toContainText('tasks.md')
  await expect(deck.board).not.toContainText('no tasks yet')
})
