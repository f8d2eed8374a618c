import { AxeBuilder } from '@axe-core/playwright'
import type { Page } from '@playwright/test'
import { bash, StepModel, UNSANDBOXED } from '../support/claude'
import { CHANGE, expect } from '../support/fixtures'
import { Deck, test } from './deck'
import { CHECKS, saying, work, writeShop } from './shop'

async function axeFor(page: Page): Promise<AxeBuilder> {
  // Loading axe takes longer than running it, so each page loads it once.
  const isLoaded = await page.evaluate(() => 'axe' in window)
  return (
    new AxeBuilder({ page, axeSource: isLoaded ? ';' : undefined })
      // Electron cannot open the second page in which axe would sum up its results.
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      // What a program prints as faint is its own choice.
      .exclude('.xterm-dim')
  )
}

/** Only colours differ between the themes, so the second needs only the one rule. */
async function audit(page: Page, screen: string): Promise<void> {
  for (const theme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme: theme, reducedMotion: 'reduce' })
    await expect(page.locator('html')).toHaveAttribute('data-theme', theme)
    const axe = await axeFor(page)
    if (theme === 'light') axe.withRules('color-contrast')
    const { violations } = await axe.analyze()
    const found = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      )
    expect.soft(found, `${screen}, ${theme}`).toEqual([])
  }
}

async function auditDialog({ page, dialog }: Deck, name: string): Promise<void> {
  await expect(dialog).toBeVisible()
  await audit(page, name)
  await page.keyboard.press('Escape')
  await expect(dialog).toBeHidden()
}

const PROPOSAL = '# Tags\n\nNotes get `tags`.\n\n## Open questions\n\n- Are tags case-sensitive?\n'
const DELTA = `## ADDED Requirements

### Requirement: Tags
A note SHALL keep its tags.

#### Scenario: Saving
- **WHEN** a tag is added
- **THEN** it is saved
`

test('axe finds nothing serious around a plan', async ({ sandbox, openDeck }) => {
  test.slow()
  const { repo } = sandbox
  const source = String.raw`printf '// Tags\nexport const most: number = 20 + "a".length\n' > tags.ts; echo new > README.md`
  repo.write(`.cc-spec/changes/${CHANGE}/proposal.md`, PROPOSAL)
  repo.write(`.cc-spec/changes/${CHANGE}/specs/tags/spec.md`, DELTA)
  repo.plan(
    [
      { id: '01-STORE', wave: 0, script: source, items: ['Tests pass (verify: `true`)'] },
      { id: '02-FAILS', wave: 1, dependencies: ['01-STORE'], script: 'exit 0' },
      { id: '03-WORKS', wave: 1, script: 'echo working; hold' },
      { id: '04-WAITS', wave: 2, dependencies: ['02-FAILS'] },
    ],
    { config: { gate: { max_rounds: 1, checks: { test: 'true' } } } },
  )
  const deck = await openDeck()
  const { page } = deck

  await deck.command('run the change')
  await expect(deck.button('Allow and continue')).toBeVisible()
  await audit(page, 'consent')
  await deck.allow()
  await deck.expectState('02-FAILS', 'failed')
  await deck.expectState('03-WORKS', 'running')
  await audit(page, 'board and summary')

  await deck.card('02-FAILS').click()
  await audit(page, 'a failed task')
  await deck.showInPanel('Checks')
  await deck.board.getByText('Attention').click()
  await audit(page, 'attention and checks')
  await deck.showInPanel('Supervisor')
  await deck.showView('Timeline')
  await expect(deck.board.getByRole('option')).toHaveCount(4)
  await audit(page, 'timeline and supervisor')

  const views = {
    'show the documents': 'Notes get',
    'show the questions': 'case-sensitive',
    'show the requirements': 'No task',
    'review the work': 'export const most',
    inbox: 'Rework',
    overview: 'For your review',
    trash: 'Disk use',
    settings: 'Executor',
  }
  for (const [command, text] of Object.entries(views)) {
    await deck.command(command)
    await expect(page.getByRole('main')).toContainText(text)
    await audit(page, command)
  }
})

test('axe finds nothing serious around a doubt', async ({ sandbox, openDeck }) => {
  test.slow()
  const script = `${work.changesOneTest}\n${saying('Test must change: the rate rose.')}`
  writeShop(sandbox.repo)
  sandbox.repo.plan([{ id: 'RATES', wave: 0, script }], {
    config: { gate: { checks: CHECKS, max_rounds: 1 } },
  })
  const deck = await openDeck()
  await deck.card('RATES').click()
  await deck.run()
  await deck.scoring.getByText('The runner’s output').click()
  await audit(deck.page, 'a doubt in the panel')
  await deck.pressShortcut('B')
  await expect(deck.button('Approve', deck.inbox)).toBeVisible()
  await audit(deck.page, 'a doubt in the inbox')
})

test('axe finds nothing serious in the dialogs', async ({ sandbox, openDeck }) => {
  test.slow()
  sandbox.repo.plan([
    { id: '01-STORE', wave: 0 },
    { id: '02-PICKER', wave: 1 },
  ])
  const deck = await openDeck()
  const { page } = deck

  await deck.card('02-PICKER').click()
  await deck.button('Preferences').click()
  await auditDialog(deck, 'a menu')
  await deck.pressShortcut('P')
  await page.keyboard.type('ta')
  // The field names its first result only once the typing has paused.
  const first = page.getByRole('menuitem').first()
  await expect(async () => {
    const named = await page.getByRole('combobox').getAttribute('aria-activedescendant')
    expect(named).toBe(await first.getAttribute('id'))
  }).toPass()
  await audit(page, 'the palette')
  await deck.pressShortcut('P')
  for (const command of ['shortcuts', 'edit the task', 'new change', 'set up']) {
    await deck.command(command)
    await auditDialog(deck, command)
  }
})

test('axe finds nothing serious around an agent', async ({ sandbox, openDeck }) => {
  test.slow()
  const options = ['SQLite', 'Postgres'].map((label) => ({ label, description: `Use ${label}` }))
  const questions = [{ question: 'Which database?', header: 'Store', multiSelect: false, options }]
  const model = new StepModel({
    store: [
      bash(`node --eval "fs.writeFileSync('store.txt', 'tags')"`),
      { tool: 'AskUserQuestion', input: { questions } },
    ],
  })
  await sandbox.scriptModel(model.script)
  sandbox.repo.configure(UNSANDBOXED)
  sandbox.repo.commit()
  const deck = await openDeck()
  const { page } = deck

  await expect(deck.prompt).toBeVisible()
  await audit(page, 'an empty project')
  await deck.pressShortcut('K')
  await auditDialog(deck, 'a new agent')
  await deck.spawn('store', 'Store the tags')
  await deck.expectAgent('store', 'waiting_input')
  await audit(page, 'an agent that asks permission')
  await deck.pressShortcut('B')
  await deck.button('Allow once', deck.inbox).click()
  await deck.inbox.getByRole('radio', { name: 'Postgres' }).click()
  await audit(page, 'a question in the inbox')
  await deck.button('Answer').click()
  await deck.expectAgent('store', 'passed')

  await deck.agentRow('store').click()
  await expect(deck.button('Land in main')).toBeEnabled()
  await deck.command('land in your branch')
  await auditDialog(deck, 'landing')
  await deck.command('close this project')
  await expect(page.getByRole('region', { name: 'This machine' })).toContainText('Git')
  await audit(page, 'the welcome screen')
})

test('with reduced motion, nothing is animated', async ({ sandbox, openDeck }) => {
  sandbox.repo.plan([{ id: '01-STORE', wave: 0 }])
  const deck = await openDeck()
  const moving = () =>
    deck.page.evaluate(
      () =>
        [...document.querySelectorAll('*')]
          .flatMap((element) =>
            [null, '::before', '::after'].map((part) => getComputedStyle(element, part)),
          )
          .filter((style) => style.transitionDuration !== '0s' || style.animationName !== 'none')
          .length,
    )

  await deck.expectWave(0, ['01-STORE'])
  await deck.page.emulateMedia({ reducedMotion: 'no-preference' })
  expect(await moving()).toBeGreaterThan(0)
  await deck.page.emulateMedia({ reducedMotion: 'reduce' })
  expect(await moving()).toBe(0)
})
