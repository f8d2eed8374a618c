import { claudeConfig, StepModel } from '../support/claude'
import { expect, planFile } from '../support/fixtures'
import { fileOp, setRoles } from '../support/lead'
import { test } from './deck'

test('a task names its agent, and is handed over in mid-run', async ({ sandbox, openDeck }) => {
  const { repo, agent } = sandbox
  const custom = Object.fromEntries(
    ['first', 'second'].map((name) => [
      name,
      { command: ['env', `WHO=${name}`, ...agent.command] },
    ]),
  )
  const script =
    'echo $WHO >> by.txt; cp "$WAVEDECK_TASK_FILE" brief.txt; [ $WHO = second ] || hold'
  repo.plan([{ id: 'TAGS', wave: 1, script }], {
    config: { agents: { default: 'claude', custom } },
  })
  const deck = await openDeck()
  const card = deck.card('TAGS')
  const assignment = card.locator('.assignment')

  await test.step('the card names no agent until the editor gives it one', async () => {
    await card.click()
    await expect(assignment).toBeHidden()
    await deck.button('Edit task').click()
    await deck.choose(deck.dialog, 'first')
    await deck.button('Save').click()
    await expect(assignment).toHaveAccessibleName('first does the work.')
    expect(repo.read(planFile())).toContain('**Agent**: first')
    await deck.run()
    await agent.holding('TAGS')
  })

  await test.step('a built-in agent needs consent, and one that is missing takes nothing over', async () => {
    await card.getByRole('button', { name: /^Actions/ }).click()
    await deck.page.getByRole('menuitem', { name: 'Hand over to…' }).click()
    await deck.dialog.getByRole('textbox').fill('Mind the edge case')
    await deck.choose(deck.dialog, 'Codex')
    await deck.button('Hand over').click()
    await expect(deck.page.locator('.consent-items')).toContainText('Codex, as installed')
    await deck.button('Allow and continue').click()
    await expect(deck.alert).toContainText('npm install -g @openai/codex')
    await deck.expectState('TAGS', 'running')
  })

  await test.step('the next agent gets the worktree and the note', async () => {
    await deck.choose(deck.dialog, 'second')
    await deck.button('Hand over').click()
    await deck.button('Allow and continue').click()
    await deck.expectState('TAGS', 'finished')
    await expect(assignment).toHaveText('second')
    expect(repo.merged('by.txt')).toBe('first\nsecond')
    expect(repo.merged('brief.txt')).toContain('Mind the edge case')
  })
})

test('a lead asks in the inbox, and its executor works in a tab beside it', async ({
  sandbox,
  openDeck,
}) => {
  const model = new StepModel({
    lead: [
      fileOp([{ op: 'run', cmd: 'touch allowed' }]),
      fileOp([{ op: 'write_file', path: 'lead.txt', content: 'lead' }]),
    ],
  })
  const verdict = { tool: 'StructuredOutput', input: { allow_stop: true, feedback: 'Good.' } }
  await sandbox.scriptModel((request) =>
    request.tools.includes('StructuredOutput') ? verdict : model.script(request),
  )
  sandbox.repo.configure({ ...claudeConfig({}).config, supervisor: { enabled: true } })
  sandbox.agent.setScript('lead', 'echo "Executing now"; hold')
  setRoles(sandbox, { executor: 'shell' })
  const deck = await openDeck()

  await expect(deck.page.locator('.lead-note')).toContainText(/will be a lead.*shell/)
  await deck.spawn('lead', 'Write lead.txt', { isFirst: true })
  await expect(deck.scoring.locator('.assignment')).toHaveAccessibleName(
    'Claude leads, and shell does the work. Claude reviews it.',
  )

  await deck.pressShortcut('B')
  await expect(deck.inbox).toContainText('touch allowed')
  await deck.button('Allow once').click()
  await sandbox.agent.holding('lead')

  await deck.agentRow('lead').click()
  await expect(deck.tab('lead')).toHaveAttribute('aria-selected', 'true')
  await deck.button('Show the executor’s terminal').click()
  await expect(deck.tab('Executor: shell')).toHaveAttribute('aria-selected', 'true')
  await expect(deck.screen).toContainText('Executing now')
  sandbox.agent.release('lead')

  await deck.expectAgent('lead', 'passed')
  await deck.showInPanel('Supervisor')
  await expect(deck.scoring.locator('.review')).toContainText('Supervisor approved (Claude)')
})

test('each designer drafts in a tab with its name', async ({ sandbox, fleet, openDeck }) => {
  const designer = (name: string) => ({ command: ['sh', '-c', `echo ${name} thinks; read line`] })
  sandbox.repo.configure({
    agents: { default: 'one', custom: { one: designer('one'), two: designer('two') } },
  })
  setRoles(sandbox, { designer: ['one', 'two'] })
  await fleet.run('specify', 'tags')
  const deck = await openDeck()
  sandbox.start(['plan', 'tags', '--draft'])

  for (const name of ['two', 'one']) {
    await deck.tab(`by ${name}`).click()
    await expect(deck.screen).toContainText(`${name} thinks`)
  }
})
