import { expect, planFile } from '../support/fixtures'
import { Deck, test } from './deck'

test('a task’s description is read, edited and taken back', async ({ sandbox, openDeck }) => {
  const { repo } = sandbox
  repo.plan([{ id: 'A', wave: 0 }])
  const plan = repo.read(planFile()).replace('**Checklist', 'Keep **tags** on disk.\n\n**Checklist')
  repo.write(planFile(), plan)
  const deck = await openDeck()

  await deck.card('A').click()
  await expect(deck.section('Description').locator('strong')).toHaveText('tags')
  await deck.button('Edit task').click()
  await deck.dialog.getByRole('textbox', { name: 'Description' }).fill('Keep them in memory.')
  await deck.button('Save').click()
  await expect(deck.section('Description')).toHaveText('Keep them in memory.')
  await deck.button('Undo').click()
  await expect(deck.section('Description')).toHaveText('Keep tags on disk.')
  expect(repo.read(planFile())).toBe(plan)
})

test('every one of several quick Shift+arrows moves the card', async ({ sandbox, openDeck }) => {
  const others = [0, 1, 2, 3].map((wave) => ({ id: `W${wave}`, wave }))
  sandbox.repo.plan([{ id: 'A', wave: 0 }, ...others])
  const deck = await openDeck()

  await deck.card('A').click()
  for (const key of ['Right', 'Right', 'Right', 'Left', 'Up'])
    await deck.page.keyboard.press(`Shift+Arrow${key}`)
  await deck.expectWave(2, ['A', 'W2'])
  await expect(deck.card('A')).toBeFocused()
})

test('the settings open on checks and permissions, and follow the file', async ({
  sandbox,
  openDeck,
}) => {
  const { repo } = sandbox
  repo.configure({ gate: { max_rounds: 4 } })
  const deck = await openDeck()
  const { page } = deck

  await deck.pressShortcut('Comma')
  const headings = page.getByRole('main', { name: 'Settings' }).getByRole('heading', { level: 2 })
  await expect(headings.first()).toBeVisible()
  expect((await headings.allInnerTexts()).slice(0, 3)).toEqual(['Checks', 'Permissions', 'Roles'])
  const rounds = page.getByRole('group', { name: 'gate.max_rounds' }).getByRole('textbox')
  await expect(rounds).toHaveValue('4')
  repo.configure({ gate: { max_rounds: 7 } })
  await expect(rounds).toHaveValue('7')
})

test('the palette finds decisions, preferences and settings', async ({ sandbox, openDeck }) => {
  const { repo } = sandbox
  repo.plan([{ id: 'LAZY', wave: 0, script: 'exit 0' }], { config: { gate: { max_rounds: 1 } } })
  await sandbox.run(['apply', 'add-tags'])
  const deck = await openDeck()
  const { page } = deck

  await deck.card('LAZY').click()
  await deck.command('accept')
  await expect(deck.dialog).toContainText('Accept LAZY as it is')
  await deck.button('Cancel').click()

  await deck.command('supervisor')
  await expect.poll(() => repo.read('.cc-spec/config.yaml')).toMatch(/supervisor:\s+enabled: true/)

  await deck.pressShortcut('P')
  await page.keyboard.type('max_rounds')
  await page.getByRole('menuitem').first().click()
  await expect(page.getByRole('main').getByRole('group')).toHaveAccessibleName('gate.max_rounds')

  await deck.command('language chinese')
  await expect(page.locator('html')).toHaveAttribute('lang', /^zh/)
})

test('the welcome screen shows what is needed, and folds the rest', async ({ openDeck }) => {
  const { page } = await openDeck([])
  const machine = page.getByRole('region', { name: 'This machine' })
  await expect(machine.getByRole('listitem')).toHaveText([/^Git/, /^Claude Code/])
  await machine.getByText(/^Optional: \d+ of \d+ ready$/).click()
  await expect(machine.getByRole('listitem').filter({ hasText: 'Sandbox' })).toBeVisible()
})

test('the agent that was chosen is still chosen after a reload', async ({ sandbox, openDeck }) => {
  const { repo, agent } = sandbox
  const custom = { shell: { command: agent.command }, other: { command: agent.command } }
  repo.configure({ agents: { custom } })
  const deck = await openDeck()
  const chip = deck.page.getByRole('button', { name: /^Agent: / })

  await chip.click()
  await deck.page.getByRole('menu').getByText('other').click()
  await expect(chip).toHaveText('other')
  await deck.page.reload()
  await expect(chip).toHaveText('other')
})

test('each browser tab keeps its own project, and namesakes are told apart @browser', async ({
  host,
  sandbox,
  openDeck,
}) => {
  test.skip(host !== 'browser', 'The desktop has one window.')
  const [work, play] = ['work/app', 'play/app'].map((name) => sandbox.createRepository(name))
  const first = await openDeck([work.path])
  const second = new Deck(await first.page.context().browser().newPage())
  await second.page.goto(first.page.url())
  const switcher = ({ page }: Deck) => page.getByRole('button', { name: 'Switch project' })
  await expect(switcher(second)).toHaveText('app')

  await second.command('Open a repository')
  await second.page.getByRole('textbox', { name: 'Path of the repository' }).fill(play.path)
  await second.button('Open').click()
  await expect(switcher(second)).toHaveText('play/app')
  await expect(switcher(first)).toHaveText('work/app')
  await first.page.reload()
  await expect(switcher(first)).toHaveText('work/app')
})
