import { expect } from '../support/fixtures'
import { setRoles } from '../support/lead'
import { test } from './deck'

const CONFIG = '.cc-spec/config.yaml'

test('roles and the configuration are edited in the settings @browser', async ({
  sandbox,
  openDeck,
}) => {
  const { repo } = sandbox
  repo.write(CONFIG, '# Ours\ngate:\n  checks:\n    test: npm test # slow\n')
  setRoles(sandbox, { executor: 'nobody' })
  const deck = await openDeck()
  const { page } = deck
  const roles = page.getByRole('region', { name: 'Roles' })
  const row = (name: string) => page.getByRole('group', { name, exact: true }).first()
  const file = () => expect.poll(() => repo.read(CONFIG))
  async function type(key: string, text: string) {
    await row(key).getByRole('textbox').fill(text)
    await page.keyboard.press('Enter')
  }

  await test.step('a skipped file is explained, and the session overrides it until cleared', async () => {
    await deck.pressShortcut('Comma')
    await expect(roles).toContainText('No roles file is in force')
    await expect(roles.getByRole('alert')).toContainText(/cannot be "nobody".*roles\.json/)
    await deck.choose(row('Executor'), 'Gemini')
    await expect(roles).toContainText('The session’s file is in force')
    await row('Designers').getByText('Codex').click()
    await expect(row('Designers')).toContainText('Claude merges the drafts')
    expect(JSON.parse(repo.read('.autoflow/roles.session.json'))).toMatchObject({
      executor: 'gemini',
      designer: ['claude', 'codex'],
    })

    await roles.getByText('System', { exact: true }).click()
    await expect(roles).toContainText('the session’s file comes first')
    await deck.button('Clear the session’s roles').click()
    await expect(roles).toContainText('No roles file is in force')
    await deck.choose(row('Reviewer'), 'Codex')
    await expect(roles).toContainText('The system’s file is in force')
  })

  await test.step('a wrong value is refused in place, and a reset brings the default back', async () => {
    const rounds = row('gate.max_rounds')
    await type('gate.max_rounds', '0')
    await expect(rounds.getByRole('alert')).toContainText('a whole number from 1 to 100')
    await expect(rounds.getByRole('textbox')).toHaveValue('0')
    // This Escape only closes an input method's candidates.
    await rounds.getByRole('textbox').dispatchEvent('keydown', { key: 'Escape', isComposing: true })
    await expect(rounds.getByRole('textbox')).toHaveValue('0')
    await page.keyboard.press('Escape')
    await expect(rounds.getByRole('textbox')).toHaveValue('3')
    await type('gate.max_rounds', '5')
    await expect(rounds).toContainText('Default: 3')
    await file().toContain('max_rounds: 5')
    await deck.button('Reset gate.max_rounds').click()
    await expect(rounds.getByRole('textbox')).toHaveValue('3')
  })

  await test.step('checks and profiles are added and removed by name', async () => {
    await type('gate.checks', 'lint')
    await deck.enter('npm run lint')
    await file().toContain('    test: npm test # slow\n    lint: "npm run lint"\n')
    await deck.button('Remove test').click()
    await expect(row('gate.checks.test')).toBeHidden()
    await type('subagent.profiles', 'quick')
    await deck.enter('haiku')
    await file().toMatch(/quick:\s+model: haiku/)
    await deck.button('Remove quick').click()
    await file().not.toContain('quick')
  })

  await test.step('a choice, a list and a switch are saved, and skipping permissions warns', async () => {
    await deck.choose(row('subagent.schedule'), 'eager')
    await file().toContain('schedule: eager')
    await page.getByRole('textbox', { name: 'Filter settings' }).fill('skip')
    await expect(roles).toBeHidden()
    await expect(row('agents.skip_permissions')).toContainText('any command with your rights')
    await row('agents.skip_permissions').getByRole('switch').press('Space')
    await expect(deck.statusBar).toContainText('Skips permissions')

    await page.getByRole('textbox', { name: 'Filter settings' }).fill('copy')
    await row('worktree.copy').getByRole('textbox').fill('.env\nlocal.json')
    await deck.pressShortcut('B')
    await file().toMatch(/^# Ours\n[^]*\.env[^]*local\.json/)
  })
})
