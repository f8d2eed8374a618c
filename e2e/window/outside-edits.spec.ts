import { applied } from '../commands/delivering'
import { expect, planFile } from '../support/fixtures'
import { test } from './deck'

const CONFIG = '.cc-spec/config.yaml'

test('an edit of the plan finds what it meant, whatever an editor did meanwhile', async ({
  sandbox,
  openDeck,
}) => {
  const { repo } = sandbox
  repo.plan([
    { id: '01-A', wave: 0, items: ['Save', 'Load', 'Wrap this\n  onto a second line'] },
    { id: '02-B', wave: 0 },
    { id: '03-C', wave: 1 },
  ])
  const plan = () => repo.read(planFile())
  const editOutside = (old: string, edited: string) => {
    expect(plan()).toContain(old)
    repo.write(planFile(), plan().replace(old, edited))
  }
  const deck = await openDeck()
  const { page, dialog } = deck
  const box = (name: string) => dialog.getByRole('checkbox', { name })
  const field = page.getByRole('textbox', { name: 'Text of the item' })
  const pick = async (menu: string, entry: string) => {
    await deck.button(menu).click()
    await page.getByRole('menuitem', { name: entry }).press('Enter')
  }

  await test.step('Edit task keeps a new dependency, and asks before it replaces a new name', async () => {
    await pick('Actions for 03-C', 'Edit task')
    await box('01-A').press('Space')
    await dialog.getByRole('textbox', { name: 'Name' }).fill('Mine')
    editOutside('03-C | pending | -', '03-C | pending | 02-B')
    editOutside('Build 03-C', 'Theirs')
    await expect(deck.card('03-C')).toContainText('Theirs')
    await deck.button('Save').click()
    await expect(dialog.getByRole('alert')).toContainText('was changed to "Theirs"')
    await deck.button('Save').click()
    await expect(dialog).toBeHidden()
    await expect(deck.card('03-C')).toContainText('Mine')
    expect(plan()).toContain('03-C | pending | 02-B, 01-A')
  })

  await test.step('an undo that would overwrite an edit can be skipped, to reach a deleted task', async () => {
    await pick('Actions for 02-B', 'Delete task')
    await deck.expectWave(0, ['01-A'])
    await deck.card('03-C').click()
    await page.keyboard.press('Shift+ArrowRight')
    await deck.expectWave(2, ['03-C'])
    editOutside('| 2 | 03-C', '| 3 | 03-C')
    await deck.expectWave(3, ['03-C'])
    await deck.button('Undo').click()
    await expect(deck.alert).toContainText('from wave 2 to wave 3')
    await deck.button('Skip this undo').click()
    await deck.button('Undo').click()
    await deck.expectWave(0, ['01-A', '02-B'])
    expect(plan()).toContain('| 3 | 03-C | pending | 02-B, 01-A')
  })

  await test.step('Split moves the item that was ticked', async () => {
    await pick('Actions for 01-A', 'Split task')
    await dialog.getByRole('textbox').fill('Part')
    await box('Load').press('Space')
    editOutside('- [ ] Save', '- [ ] First\n- [ ] Save')
    await expect(box('First')).toBeAttached()
    await deck.button('Split').click()
    await expect(dialog).toBeHidden()
    expect(plan()).toMatch(/04-PART - Part[^#]*\] Load\n\n#/)
    expect(plan()).toContain('- [ ] First\n- [ ] Save\n- [ ] Wrap')
  })

  await test.step('an item that wraps is edited whole, also after it has moved', async () => {
    await deck.card('01-A').click()
    await pick('Actions for item 3', 'Edit item')
    await expect(field).toHaveValue('Wrap this onto a second line')
    await field.fill('One line')
    editOutside('- [ ] First\n', '')
    await expect(deck.item('First')).toBeHidden()
    await field.press('Enter')
    await expect(field).toBeHidden()
    expect(plan()).toContain('- [ ] Save\n- [ ] One line\n\n')
  })

  await test.step('what is typed for an item that vanishes stays in sight', async () => {
    await pick('Actions for item 1', 'Edit item')
    await field.fill('Save twice')
    editOutside('- [ ] Save\n', '- [ ] Store\n')
    await expect(deck.item('Store')).toBeVisible()
    await field.press('Enter')
    await expect(deck.alert).toContainText('no longer has the item "Save"')
    await expect(field).toHaveValue('Save twice')
  })
})

test('a check or a tool that is removed stays removed', async ({ sandbox, openDeck }) => {
  const { repo } = sandbox
  const checks = { test: 'make test', lint: 'make lint', types: 'tsc', docs: 'mkdocs' }
  repo.configure({ gate: { checks } })
  await sandbox.run(['init', '--agent', 'claude,cursor', '--no-try'])
  const deck = await openDeck()
  const { page, dialog } = deck
  const field = (key: string) =>
    page.getByRole('group', { name: key, exact: true }).getByRole('textbox')

  await test.step('in the settings, while it is half typed', async () => {
    await deck.pressShortcut('Comma')
    await field('gate.checks.lint').fill('make li')
    await deck.button('Remove lint').click()
    await expect(field('gate.checks.lint')).toBeHidden()
    // A save that was still on its way would have arrived before this one.
    await field('gate.max_rounds').fill('5')
    await page.keyboard.press('Enter')
    await expect.poll(() => repo.read(CONFIG)).toContain('max_rounds: 5')
    expect(repo.read(CONFIG)).not.toContain('lint:')
  })

  await test.step('a value that was changed outside is replaced only on purpose', async () => {
    await field('gate.checks.docs').fill('mine')
    repo.write(CONFIG, repo.read(CONFIG).replace('mkdocs', 'theirs'))
    await page.keyboard.press('Enter')
    await expect(deck.alert).toContainText('was changed to "theirs"')
    await page.keyboard.press('Enter')
    await expect.poll(() => repo.read(CONFIG)).toContain('docs: mine')
  })

  await test.step('in the set-up', async () => {
    await deck.command('Set up this project')
    await deck.button('Remove check 2').click()
    await dialog.getByRole('checkbox', { name: 'Cursor' }).press('Space')
    await deck.button('Set up').click()
    await expect(dialog).toContainText('removed')
    expect(repo.read(CONFIG)).not.toMatch(/types:|cursor/)
    expect(repo.read(CONFIG)).toContain('test: make test')
    expect(repo.exists('.cursor/commands/wavedeck-plan.md')).toBe(false)
  })
})

test('a clean-up whose teardowns fail says so', async ({ sandbox, openDeck }) => {
  const { repo } = sandbox
  await applied(sandbox, [{ id: '01-A', wave: 0 }])
  repo.configure({ worktree: { teardown: 'echo the database is busy; exit 3' } })
  const deck = await openDeck()
  const dialog = deck.page.getByRole('dialog', { name: 'Clean up worktrees' })

  await deck.button('Trash').click()
  await deck.button('Clean up…').click()
  await dialog.getByText('All that is not under way').click()
  await expect(dialog.getByRole('region', { name: /^To the trash/ })).toContainText('01-A')
  await deck.button('Move to the trash', dialog).click()
  await deck.button('Allow and continue').click()
  await expect(dialog.getByRole('alert')).toContainText(/01-A was not moved.*teardown/is)
})

test('an archive waits until each scenario that it would drop is ticked', async ({
  sandbox,
  openDeck,
}) => {
  const { repo } = sandbox
  const spec = '.cc-spec/specs/notes/spec.md'
  const kept = '### Requirement: Tags\nIt SHALL.\n#### Scenario: Usual\n- ok\n'
  repo.write(spec, `## Requirements\n${kept}#### Scenario: Rare\n- ok\n`)
  repo.write('.cc-spec/changes/add-tags/specs/notes/spec.md', `## MODIFIED Requirements\n${kept}`)
  repo.plan([{ id: '01-A', wave: 0, items: ['[x] Implement it'] }])
  const deck = await openDeck()
  const { page, dialog } = deck

  await page.getByRole('button', { name: /^Archive: / }).click()
  await page.getByRole('menuitem', { name: 'Preview the archive' }).click()
  await expect(dialog.getByRole('checkbox', { name: 'Rare' })).not.toBeChecked()
  await expect(deck.button('Archive', dialog)).toBeDisabled()
  await dialog.getByRole('checkbox', { name: 'Rare' }).press('Space')
  await deck.button('Archive', dialog).click()
  await expect(dialog).toBeHidden()
  expect(repo.read(spec)).not.toContain('Rare')
})
