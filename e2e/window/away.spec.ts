import { claudeConfig, FINISH, say, StepModel } from '../support/claude'
import { CHANGE, expect } from '../support/fixtures'
import { test } from './deck'

const saying = (words: string) => `cat > .wavedeck/reply.md <<'EOF'\n${words}\nEOF`
const SAID =
  'The redirect now keeps `?next=`.\n\n- It is checked against **our own host**\n- <b>No</b> new dependency\n\nCommit: Fix the redirect'

test('the morning after: the summary, the work to review, and a word to its agent', async ({
  sandbox,
  fleet,
  openDeck,
}) => {
  sandbox.repo.plan(
    [
      { id: '01-STORE', wave: 1, script: saying('Tags are stored with each note.') },
      { id: '02-SYNC', wave: 1, script: saying('Cannot do: there is no server to sync with') },
      { id: '03-UI', wave: 2, dependencies: ['02-SYNC'] },
    ],
    { config: { gate: { checks: { test: 'true' } } } },
  )
  await sandbox.run(['apply', CHANGE])
  await fleet.spawn('fix-login', { prompt: 'Fix the login redirect', script: saying(SAID) })
  await fleet.reaches('fix-login', 'passed')
  const deck = await openDeck()
  const { page } = deck
  const summary = page.getByRole('region', { name: 'Since you last looked' })
  const section = (name: string) => summary.getByRole('region', { name, exact: true })

  await test.step('Overview says what became of each piece', async () => {
    await deck.button('Overview').click()
    await expect(section('Merged into the change')).toContainText(/01-STORE.*Proved/)
    await expect(section('Failed')).toContainText(/no server to sync with.*1 task waits for it/)
    await expect(section('Ready for review')).toContainText('fix-login')
  })

  await test.step('a change of language loses nothing of it', async () => {
    await deck.prefer('中文')
    await expect(page.getByRole('region', { name: '已合并到变更分支', exact: true })).toContainText(
      '01-STORE',
    )
    await page.getByRole('button', { name: '偏好设置' }).click()
    await page.getByRole('menuitemradio', { name: 'English' }).click()
    await expect(section('Merged into the change')).toBeVisible()
  })

  await test.step('following an entry counts as a look, and the summary is still there on return', async () => {
    await deck.button('Decide', section('Failed')).click()
    await expect(deck.scoring).toContainText('02-SYNC')
    await expect.poll(async () => (await fleet.json('summary', '--peek')).merged).toEqual([])
    await deck.button('Overview').click()
    await expect(section('Merged into the change')).toBeVisible()
    await deck.button('Mark as read').click()
    await expect(section('Merged into the change')).toBeHidden()
    await expect(section('Failed')).toBeVisible()
  })

  await test.step('the inbox has the work to review, in the words of its agent', async () => {
    await deck.pressShortcut('B')
    const item = deck.inbox.getByRole('article', { name: 'fix-login' })
    await expect(item).toContainText('<b>No</b> new dependency')
    await expect(item).not.toContainText('Commit:')
    await deck.button('Review the changes', item).click()
    await expect(deck.agent.getByRole('tab', { name: 'Review', exact: true })).toHaveAttribute(
      'aria-selected',
      'true',
    )
    await expect(deck.section('The agent’s summary')).toContainText('The redirect now keeps')
  })

  await test.step('typing in its terminal asks for consent, and starts it again', async () => {
    sandbox.agent.setScript(
      'fix-login',
      `grep -q 'Add a test' "$WAVEDECK_TASK_FILE" && ${saying('I added the test.')}`,
    )
    await deck.agent.getByRole('tab', { name: 'Terminal' }).click()
    await deck.terminalInput.focus()
    await page.keyboard.type('Add a test')
    await expect(deck.screen).toContainText('> Add a test')
    await page.keyboard.press('Enter')
    await deck.allow()
    await expect(deck.section('The agent’s summary')).toContainText('I added the test.')
  })

  await test.step('landed work leaves the inbox', async () => {
    await deck.pressShortcut('B')
    await expect(deck.inbox.getByRole('article')).toHaveCount(2)
    await fleet.run('land', 'fix-login')
    await expect(deck.inbox.getByRole('article')).toHaveCount(1)
  })
})

test('the composer chooses the model and plan mode, and the plan is approved on the panel', async ({
  sandbox,
  openDeck,
}) => {
  const plan = '# Tags\n\n1. Store them with each note\n2. Filter by `tag:`'
  const model = new StepModel({
    tags: [
      ({ history }) => ({
        tool: 'Write',
        input: { file_path: /\/[^\s"]+\/plans\/[\w-]+\.md/.exec(history)[0], content: plan },
      }),
      { tool: 'ExitPlanMode', input: {} },
      FINISH,
      say('Tags work.'),
    ],
  })
  await sandbox.scriptModel(model.script)
  sandbox.repo.plan([{ id: 'A', wave: 1 }], claudeConfig())
  const deck = await openDeck()
  const { page } = deck

  await deck.button('New agent', deck.agents).click()
  await deck.prompt.fill('Add tags')
  await deck.dialog.getByRole('textbox', { name: 'Name' }).fill('tags')
  await deck.button('Model: Default model').click()
  await expect(page.getByRole('menuitemradio', { name: 'sonnet' })).toBeVisible()
  await page.keyboard.type('my-own-model')
  await page.getByRole('menuitemradio', { name: 'my-own-model' }).click()
  await deck.button('Plan first').click()
  await deck.button('Start').click()
  await deck.allow()

  await expect(deck.scoring).toContainText('Store them with each note')
  await deck.button('Approve the plan').click()
  await deck.expectAgent('tags', 'passed')
  expect(model.last('tags').model).toBe('my-own-model')
})
