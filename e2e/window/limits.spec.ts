import path from 'node:path'
import {
  bash,
  claudeConfig,
  FINISH,
  heldStep,
  say,
  StepModel,
  UNSANDBOXED,
} from '../support/claude'
import { expect } from '../support/fixtures'
import { Deck, test } from './deck'

test('a rate limit and a budget hold the work, and one inbox serves two projects', async ({
  sandbox,
  fleet,
  openDesktop,
}) => {
  const { repo } = sandbox
  const ledger = sandbox.createRepository('ledger')
  const last = heldStep(say('Done.'))
  const model = new StepModel({ TAGS: [FINISH, last.step], TOTALS: [bash('npm run migrate')] })
  const inThreeDays = new Date(Date.now() + 3 * 24 * 3_600_000)
  const message = `Your limit resets ${inThreeDays.toISOString()}`
  let isLimited = true
  await sandbox.scriptModel((request) =>
    isLimited
      ? { error: { status: 429, type: 'rate_limit_error', message } }
      : model.script(request),
  )
  sandbox.env.CLAUDE_CODE_MAX_RETRIES = '0'
  repo.plan([{ id: 'TAGS', wave: 1 }], claudeConfig())
  ledger.plan([{ id: 'TOTALS', wave: 1 }], claudeConfig({}, UNSANDBOXED))
  const { app, page } = await openDesktop([repo.path])
  const deck = new Deck(page)
  const item = (name: string) => deck.inbox.getByRole('article', { name })

  await test.step('a banner gives the end of a rate limit, and lets the user try before it', async () => {
    const banner = page.getByRole('status').filter({ hasText: 'The rate limit is reached' })
    await deck.run()
    await expect(banner).toContainText(
      inThreeDays.toLocaleDateString('en', { dateStyle: 'medium' }),
    )
    await deck.expectState('TAGS', 'paused')
    isLimited = false
    await deck.button('Try now', banner).click()
    await expect(banner).toBeHidden()
    await last.reached
  })

  await test.step('a spent budget waits beside the other project’s permission', async () => {
    const cost = async () => (await fleet.status('add-tags/TAGS')).costUsd
    await expect.poll(cost).toBeGreaterThan(0)
    await fleet.run('config', '--set', `budget.task_usd=${((await cost()) * 0.9).toFixed(8)}`)
    await app.evaluate(({ dialog }, chosen) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] })
    }, ledger.path)
    await page.getByRole('button', { name: 'Switch project' }).click()
    await page.getByRole('menu').getByText('Open another…').click()
    await deck.button('Choose a folder…').click()
    await deck.expectWave(1, ['TOTALS'])
    await deck.button('Run').click()
    await deck.pressShortcut('B')
    await expect(item('TAGS')).toContainText(/my 项目.*budget/)
    await expect(item('TOTALS')).toContainText(/ledger.*npm run migrate/)
  })

  await test.step('the budget is resumed without leaving the project in front', async () => {
    await deck.button('Resume', item('TAGS')).click()
    await expect(item('TAGS')).toBeHidden()
    await expect(item('TOTALS')).toBeVisible()
    await fleet.run('config', '--set', 'budget.task_usd=')
    last.release()
    await fleet.reaches('add-tags/TAGS', 'merged')
  })
})

test('the box chooses a worktree, an agent, a profile, urgency and what to continue', async ({
  sandbox,
  fleet,
  openDeck,
}) => {
  const { repo, agent } = sandbox
  const { command } = agent
  const mine = path.join(sandbox.root, 'mine')
  repo.configure({
    agents: { default: 'usual', custom: { usual: { command }, other: { command } } },
    subagent: { max_concurrent: 1, profiles: { bold: { permissionMode: 'bypassPermissions' } } },
  })
  repo.commit()
  repo.git('worktree', 'add', '--quiet', '-b', 'spike', mine)
  for (const name of ['first', 'later', 'urgent']) agent.setScript(name, 'hold')
  agent.setScript('sequel', 'cp first.txt inherited.txt')
  const deck = await openDeck()
  const { page, dialog } = deck
  async function pick(chip: string, choice: string) {
    await dialog.getByRole('button', { name: new RegExp(`^${chip}:`) }).click()
    await page.getByRole('menuitemradio', { name: choice }).click()
  }
  async function start(name: string) {
    await dialog.getByRole('textbox', { name: 'What should be done?' }).fill(`Work on ${name}`)
    await dialog.getByRole('textbox', { name: 'Name' }).fill(name)
    await deck.button('Start', dialog).click()
  }

  await deck.spawn('first', 'Work on first', { isFirst: true })
  await agent.holding('first')
  await deck.spawn('later', 'Work on later')

  await test.step('an urgent agent goes first, in the user’s worktree, and says that it skips permissions', async () => {
    await deck.pressShortcut('K')
    await pick('Where it works', 'Existing worktree')
    await pick('Worktree', 'spike')
    await pick('Agent', 'other')
    await expect(dialog).not.toContainText('Skips permissions')
    await pick('Profile', 'bold')
    await deck.button('Urgent').click()
    await expect(dialog).toContainText('Skips permissions')
    await start('urgent')
    await expect(page.locator('.consent-items')).toContainText('bypassPermissions')
    await deck.allow()
    agent.release('first')
    await agent.holding('urgent')
    await deck.expectAgent('later', 'pending')
    await expect(deck.agent).toContainText('Skips permissions')
    await expect(deck.statusBar).toContainText('Skips permissions')
    expect(await fleet.status('urgent')).toMatchObject({ agent: 'other', worktree: mine })
    await deck.button('Overview').click()
    await expect(deck.card('urgent')).toContainText('Skips permissions')
    agent.release('urgent')
    agent.release('later')
  })

  await test.step('a new agent continues from the first one’s work', async () => {
    await deck.agentRow('first').click()
    await deck.chooseForAgent('Continue in a new agent')
    await expect(dialog).toContainText('Continues first')
    await start('sequel')
    await deck.expectAgent('sequel', 'passed')
    expect(repo.git('ls-tree', '--name-only', 'wavedeck/agent/sequel')).toContain('inherited.txt')
  })
})
