import { expect, planFile } from '../support/fixtures'
import { test } from './deck'

const COPY = 1

const TASK_LIST = `# Tasks: Albums

## Phase 1: Setup

- [x] T001 Create the folders

## Phase 2: Albums

- [ ] T002 [P] Add the model in src/album.js
- [ ] T003 [P] Add the view in src/view.js
`

test('a task list is imported by the button or by a drop @browser', async ({
  host,
  sandbox,
  openDeck,
}) => {
  const { repo } = sandbox
  repo.write('specs/001-albums/tasks.md', TASK_LIST)
  repo.write('specs/001-albums/plan.md', '# The plan for albums\n')
  const deck = await openDeck()
  const { page, dialog } = deck
  const title = deck.board.locator('.change-header h1')

  /** Drags a file in from outside, onto a column that takes cards too. */
  async function drop(name: string, text: string) {
    repo.write(name, text)
    const box = await deck.wave(0).boundingBox()
    const data = { items: [], files: [repo.file(name)], dragOperationsMask: COPY }
    const drag = { x: box.x + 20, y: box.y + 20, data }
    const session = await page.context().newCDPSession(page)
    await session.send('Input.dispatchDragEvent', { type: 'dragEnter', ...drag })
    await session.send('Input.dispatchDragEvent', { type: 'dragOver', ...drag })
    await expect(page.getByText('Drop to import')).toBeVisible()
    await session.send('Input.dispatchDragEvent', { type: 'drop', ...drag })
    await expect(page.getByText('Drop to import')).toBeHidden()
    await session.detach()
  }

  await test.step('a chosen file brings its neighbours, where its path is known', async () => {
    await deck.board
      .locator('.plan-guide input[type=file]')
      .setInputFiles(repo.file('specs/001-albums/tasks.md'))
    await expect(dialog).toContainText('Checklist items: 3')
    await expect(dialog.getByRole('region', { name: 'What was guessed' })).toBeVisible()
    await deck.button('Done').click()

    await expect(deck.board).toContainText('Add the model')
    const change = await title.innerText()
    expect(repo.read(planFile(change))).toMatch(/- \[x\] .*Create the folders/)
    expect(repo.exists(`.cc-spec/changes/${change}/plan.md`)).toBe(host === 'electron')
  })

  await test.step('a file with no tasks is refused', async () => {
    await drop('notes.md', 'Only words.\n')
    await expect(dialog).toContainText('notes.md was not imported')
    await expect(dialog.getByRole('alert')).toContainText('notes.md')
    await deck.button('Cancel').click()
  })

  await test.step('a dropped file becomes the change on show', async () => {
    await drop('sharing.md', '## 1. Sharing\n\n- [ ] 1.1 分享相册\n')
    await expect(dialog).toContainText('Checklist items: 1')
    await deck.button('Done').click()
    await expect(deck.board).not.toContainText('Add the model')
    expect(repo.read(planFile(await title.innerText()))).toContain('分享相册')
  })
})
