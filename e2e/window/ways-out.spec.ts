import { applied, commitFile, spawned } from '../commands/delivering'
import { changeBranch, expect, planFile } from '../support/fixtures'
import { test } from './deck'

const FOLDER = '.cc-spec/changes/add-tags'
const SPEC = '.cc-spec/specs/notes/spec.md'

test('a conflict is handed to an agent, and work lands in any branch', async ({
  sandbox,
  openDeck,
}) => {
  const { repo, agent } = sandbox
  await applied(sandbox, [{ id: 'A', wave: 0, script: 'echo theirs > README.md' }])
  repo.git('branch', 'release')
  commitFile(sandbox, 'README.md', 'mine\n')
  const deck = await openDeck()
  const { dialog } = deck

  await test.step('another branch', async () => {
    await deck.button('Land in main').click()
    await deck.choose(dialog, 'release')
    await deck.button('Land', dialog).click()
    await expect(dialog).toContainText('Landed in release')
    await deck.button('Done').click()
    expect(repo.git('show', 'release:README.md')).toBe('theirs')
  })

  await test.step('the conflict', async () => {
    await deck.button('Land in main').click()
    await deck.button('Land', dialog).click()
    await expect(dialog.getByRole('alert')).toContainText('conflicts with main in README.md')
    await expect(dialog).not.toContainText('wavedeck sync')
    agent.setScript('SYNC-1', 'echo both > README.md')
    await deck.button('Update from main', dialog).click()
    await deck.allow()
    await deck.expectState('SYNC-1', 'finished')
    expect(repo.merged('README.md')).toBe('both')
  })

  await test.step('the header follows Git while the window keeps the focus', async () => {
    const before = repo.git('rev-parse', 'HEAD')
    repo.git('merge', changeBranch())
    await expect(deck.board).toContainText('Landed in main')
    repo.git('reset', '--keep', before)
    await expect(deck.button('Land in main')).toBeVisible()
  })

  await test.step('a remedy is a button', async () => {
    await deck.command('Archive the change')
    await expect(dialog).not.toContainText('wavedeck land')
    await deck.button('Land in your branch…', dialog).click()
    await expect(dialog.getByRole('heading', { name: 'Land in main' })).toBeVisible()
  })
})

test('a teardown is approved on the way to the trash, and a double click restores once', async ({
  sandbox,
  openDeck,
}) => {
  const { repo } = sandbox
  const marker = `${sandbox.root}/torn-down`
  repo.configure({ worktree: { teardown: `touch '${marker}'` } })
  repo.commit()
  await spawned(sandbox, 'fix', 'Fix it', '')
  const deck = await openDeck()

  await deck.agentRow('fix').click()
  await deck.chooseForAgent('Move to the trash')
  await expect(deck.dialog).toContainText('torn-down')
  await deck.allow()
  await deck.command('Trash')
  await deck.button('Restore').dblclick()
  await expect(deck.agentRow('fix')).toBeVisible()
  await expect(deck.button('Restore')).toBeHidden()
  await expect(deck.alert).toBeHidden()
  expect(repo.exists(marker)).toBe(true)
})

test('a change is renamed, deleted and brought back', async ({ sandbox, openDeck }) => {
  const { repo } = sandbox
  repo.plan([{ id: 'A', wave: 0 }], { change: 'tags' })
  repo.plan([{ id: 'B', wave: 0 }], { change: 'colours' })
  const deck = await openDeck()
  const { page } = deck
  const title = deck.board.getByRole('heading', { level: 1 })
  async function choose(entry: string) {
    await deck.button('Actions for the change').click()
    await page.getByRole('menuitem', { name: entry }).click()
  }

  await choose('Rename…')
  await deck.dialog.getByRole('textbox').fill('tags')
  await deck.button('Rename').click()
  await expect(deck.dialog.getByRole('alert')).toContainText('tags')
  await deck.dialog.getByRole('textbox').fill('tints')
  await deck.button('Rename').click()
  await expect(title).toHaveText('tints')

  await choose('Delete')
  await expect(title).toHaveText('tags')
  await deck.button('Undo', page.locator('.notice')).click()
  await expect(title).toHaveText('tints')

  await choose('Delete')
  await expect(title).toHaveText('tags')
  await deck.command('Trash')
  await deck.button('Restore').click()
  await expect.poll(() => repo.exists(planFile('tints'))).toBe(true)
})

test('deltas, answers and kept edits can all be put right', async ({ sandbox, openDeck }) => {
  const { repo } = sandbox
  repo.write(`${FOLDER}/proposal.md`, '## Clarifications\n\n- **Q:** How many?\n  **A:** Nine\n')
  repo.write(SPEC, '# Notes\n\nShort.\n')
  repo.write(SPEC.replace('.md', '.yours.md'), '# Notes\n\nLong.\n')
  const deck = await openDeck()
  const { page, dialog } = deck
  const shown = page.getByRole('article')

  await test.step('a delta for a new spec, and then for one that exists', async () => {
    await deck.button('Add a delta spec').click()
    await dialog.getByRole('textbox').fill('tags')
    await deck.button('Add', dialog).click()
    await expect(shown).toContainText('It starts a new spec, tags.')
    await deck.button('Choose another spec…').click()
    await dialog.locator('.select > button').click()
    await page.getByRole('option', { name: 'notes' }).click()
    await deck.button('Move', dialog).click()
    await expect(shown).toContainText('It changes the spec notes.')
    expect(repo.exists(`${FOLDER}/specs/notes/spec.md`)).toBe(true)
  })

  await test.step('an answer', async () => {
    await deck.showView('Questions')
    await deck.button('Change the answer').click()
    const field = page.getByRole('textbox', { name: 'How many?' })
    await expect(field).toHaveValue('Nine')
    await field.fill('Ten')
    await field.press('Enter')
    await expect(field).toBeHidden()
    expect(repo.read(`${FOLDER}/proposal.md`).match(/Nine|Ten/g)).toEqual(['Ten'])
  })

  await test.step('an edit of a spec that collided', async () => {
    await page.getByRole('button', { name: 'Specs 1' }).click()
    await deck.button('spec.yours.md').click()
    await expect(shown.locator('[data-kind=added]')).toContainText('Long.')
    await deck.button('Move to the trash').click()
    await expect(deck.button('spec.yours.md')).toBeHidden()
  })
})

test('resuming a task of a paused run offers to resume the run', async ({ sandbox, openDeck }) => {
  sandbox.repo.plan([{ id: 'A', wave: 0, script: 'hold' }])
  const deck = await openDeck()
  await deck.run()
  await sandbox.agent.holding('A')
  await deck.button('Pause', deck.board).click()
  await deck.card('A').click()

  await deck.button('Resume', deck.scoring).click()
  await deck.button('Run the change').click()

  await deck.expectState('A', 'running')
})

test('a project that is not set up says which checks were found in it', async ({
  sandbox,
  openDeck,
}) => {
  commitFile(sandbox, 'package.json', JSON.stringify({ scripts: { test: 'node --test' } }))
  const deck = await openDeck()
  await expect(deck.board).toContainText('Work is checked with npm test')
})
