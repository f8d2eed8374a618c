import type { ModelReply, ModelRequest } from '../../main/demo/scripted-model'
import { claudeConfig, FINISH, say, StepModel } from '../support/claude'
import { expect } from '../support/fixtures'
import { test } from './deck'

function supervisorWho(verdict: Record<string, unknown>) {
  return ({ tools, history }: ModelRequest): ModelReply => {
    const hasAnswered = history.includes('"name":"StructuredOutput"')
    if (!tools.includes('StructuredOutput') || hasAnswered) return say('Done.')
    return { tool: 'StructuredOutput', input: verdict }
  }
}

const PLAN = `# Task Plan

## Goal
Keep tags in \`tags.json\`.

## Phases

### Phase 1: Read the store
- **Status:** complete

### Phase 2: Save tags
- **Status:** in_progress

## Errors Encountered
| Error | Attempt | Resolution |
|---|---|---|
| EACCES on save | 1 | |
`

test('switched on while a task runs, the supervisor reviews it', async ({ sandbox, openDeck }) => {
  const { repo, agent } = sandbox
  await sandbox.scriptModel(supervisorWho({ allow_stop: true, feedback: 'It saves tags.' }))
  const script = `cat > task_plan.md <<'END'\n${PLAN}END\nhold`
  repo.plan([{ id: 'STORE', wave: 0, script }])
  const deck = await openDeck()
  await deck.run()
  await agent.holding('STORE')

  await deck.scoring.getByText('Supervise this project').click()
  await expect(deck.scoring.getByRole('switch', { name: 'Supervise this project' })).toBeChecked()
  expect(repo.read('.cc-spec/config.yaml')).toMatch(/supervisor:\s+enabled: true/)
  agent.release('STORE')
  await deck.expectState('STORE', 'finished')
  await expect(deck.section('Supervisor')).toContainText(/\$[\d.]+ estimated.*1 review/)

  await deck.card('STORE').click()
  await expect(deck.item('Implement it')).toContainText('reviewed')
  await deck.showInPanel('Checks')
  await expect(deck.section('Round 1')).toContainText('Supervisor approved')

  await deck.showInPanel('Plan')
  await expect(deck.section('Goal')).toContainText('Keep tags in tags.json.')
  await expect(deck.section('Phases').getByRole('listitem')).toHaveText([
    /Read the store.*complete/,
    /Save tags.*in progress/,
  ])
  await expect(deck.section('Unresolved errors')).toContainText('EACCES on save')
})

test('a refusal can be overruled while the agent works on it', async ({ sandbox, openDeck }) => {
  const { repo, agent } = sandbox
  const feedback = 'Replace the stub in `save()` with **a write to disk**, and run the tests.'
  await sandbox.scriptModel(
    supervisorWho({ allow_stop: false, feedback, plan_updates: ['Reopen phase 2'] }),
  )
  repo.plan([{ id: 'STORE', wave: 0, script: '[ "$WAVEDECK_ATTEMPT" = 1 ] || hold' }])
  const deck = await openDeck()
  const overrule = deck.button('Overrule the supervisor')

  await deck.card('STORE').click()
  await deck.showInPanel('Supervisor')
  await deck.scoring.getByText('On', { exact: true }).click()
  await expect(deck.scoring).toContainText('only once the supervisor approves')
  await expect(
    deck.scoring.getByRole('switch', { name: 'Supervise this project' }),
  ).not.toBeChecked()
  await expect(overrule).toBeHidden()

  await deck.run()
  await agent.holding('STORE')
  await expect(deck.section('Reviews')).toContainText(/Supervisor refused.*the stub in save\(\)/)
  await expect(deck.section('Reviews').locator('strong').first()).toHaveText('a write to disk')
  await expect(deck.page.locator('body')).not.toContainText('**')
  await expect(deck.section('Reviews')).toContainText(/Suggested for the plan.*Reopen phase 2/)

  await overrule.click()
  await deck.expectBlocked(deck.button('Overrule and merge'), 'Give a reason')
  await deck.dialog.getByRole('textbox', { name: 'Reason' }).fill('Saving is the next task')
  await deck.button('Overrule and merge').click()

  await deck.expectState('STORE', 'finished')
  await expect(deck.section('Override')).toContainText(
    /Saving is the next task.*Overruled by Test.* on .*only the supervisor’s verdict/,
  )
  await expect(overrule).toBeHidden()
  expect(repo.mergedFiles()).toContain('STORE.txt')
})

test('a question that the supervisor answered is shown, and silence approves nothing', async ({
  sandbox,
  openDeck,
}) => {
  const question = 'Which file should hold the tags?'
  const worker = new StepModel({ STORE: [say(question), FINISH] })
  const answer = supervisorWho({ allow_stop: false, feedback: 'The task says `tags.json`.' })
  await sandbox.scriptModel((request) => {
    if (!request.tools.includes('StructuredOutput')) return worker.script(request)
    const hasWorked = worker.of('STORE').length > 1
    return hasWorked ? say('I would rather not say.') : answer(request)
  })
  const config = claudeConfig(undefined, { supervisor: { enabled: true } })
  sandbox.repo.plan([{ id: 'STORE', wave: 0 }], config)
  const deck = await openDeck()
  await deck.card('STORE').click()
  await deck.showInPanel('Supervisor')
  await deck.run()

  const reviews = deck.section('Reviews').getByRole('listitem')
  await expect(reviews.last()).toContainText(/answered for you.*Which file.*says tags\.json/)
  await deck.expectState('STORE', 'failed')
  await expect(reviews.first()).toContainText('Supervisor gave no verdict')
  await expect(deck.button('Overrule the supervisor')).toBeVisible()
  await deck.showInPanel('Verdict')
  await expect(deck.section('Verdict')).toContainText('Failed')
})
