import {
  bash,
  beforeClaudeStarts,
  claudeConfig,
  FINISH,
  heldStep,
  promptsOf,
  say,
  StepModel,
} from '../support/claude'
import { Client } from '../support/client'
import { expect, test } from '../support/fixtures'

const A = '01-A'
const TWO_WAVES = [
  { id: A, wave: 1 },
  { id: '02-NEXT', wave: 2 },
]

async function start(
  sandbox,
  steps,
  { tasks = [TWO_WAVES[0]], config = claudeConfig(), trusted = undefined } = {},
) {
  const model = new StepModel({ [A]: steps, '02-NEXT': [FINISH] })
  await sandbox.scriptModel(model.script, { trusted })
  sandbox.repo.plan(tasks, config)
  const client = await Client.open(sandbox)
  await client.run()
  return { model, client }
}

async function submit(client: Client, text: string) {
  await client.type(A, `\x1b[200~${text}\x1b[201~\r`)
}

test('a permission prompt names the command, and only the user answers it @quick', async ({
  sandbox,
}) => {
  const { client } = await start(sandbox, [FINISH], {
    config: claudeConfig({ permissionMode: 'default' }),
  })

  const task = await client.reaches(A, 'permission')
  expect(task.state).toBe('waiting_input')
  expect(task.reason.text).toContain('Bash: echo done')
  await expect(client.call('task.resume', { task: A })).rejects.toThrow('dialog open')

  await client.sees(A, 'Do you want to proceed?')
  await client.type(A, '\r')
  await client.reaches(A, 'merged')
  expect(client.history.get(A)).not.toContain('draft')
})

test('a question, in a dialog or in prose, starts no gate and no next wave @quick', async ({
  sandbox,
}) => {
  const options = ['SQLite', 'Postgres'].map((label) => ({ label, description: label }))
  const questions = [{ question: 'Which database?', header: 'Store', multiSelect: false, options }]
  const steps = [
    { tool: 'AskUserQuestion', input: { questions } },
    say('Should tags be case-sensitive?'),
    FINISH,
  ]
  const { client, model } = await start(sandbox, steps, { tasks: TWO_WAVES })

  expect((await client.reaches(A, 'question')).reason.text).toBe('Asks: Which database?')
  await client.sees(A, 'Postgres')
  await client.type(A, '2')
  await expect
    .poll(async () => (await client.task(A)).reason.text)
    .toBe('Asks: Should tags be case-sensitive?')
  expect((await client.task(A)).rounds).toEqual([])
  expect((await client.task('02-NEXT')).reason.code).toBe('waits_for_wave')

  await submit(client, 'No, ignore case')
  await client.reaches('02-NEXT', 'merged')
  expect((await client.task(A)).rounds).toHaveLength(1)
  expect(promptsOf(model.last(A))).toContain('No, ignore case')
  expect(client.history.get(A)).not.toContain('taken_over')
})

test('a prompt from the user takes the task over until it is handed back', async ({ sandbox }) => {
  const thinking = heldStep(FINISH)
  const { client } = await start(sandbox, [thinking.step])
  await thinking.reached
  await submit(client, 'Use tabs, please')
  await client.reaches(A, 'taken_over')
  thinking.release()

  await expect.poll(async () => (await client.task(A)).state).toBe('waiting_input')
  expect(await client.task(A)).toMatchObject({
    reason: { code: 'taken_over' },
    score: { total: 100 },
    rounds: [],
  })
  await client.call('task.resume', { task: A })
  await client.reaches(A, 'merged')
})

test('feedback waits for a half-typed draft, and does not mix with it', async ({ sandbox }) => {
  const thinking = heldStep(say('That is all.'))
  const { client, model } = await start(sandbox, [thinking.step, FINISH])
  await thinking.reached
  await client.type(A, 'half a thou')
  await client.sees(A, 'half a thou')
  thinking.release()

  await client.reaches(A, 'draft')
  expect(model.of(A)).toHaveLength(1)
  await client.call('task.resume', { task: A })
  await client.reaches(A, 'merged')
  expect(promptsOf(model.last(A))).toContain('Your work was sent back')
  expect(model.last(A).history).not.toContain('half a thou')
})

test('an interrupt shows as one, and Esc that closes a menu changes nothing', async ({
  sandbox,
}) => {
  const thinking = heldStep(say('Never said.'))
  const { client, model } = await start(sandbox, [thinking.step, say('Which one?'), FINISH])
  await thinking.reached
  await client.type(A, '\x1b')
  await client.reaches(A, 'interrupted')
  await client.call('task.resume', { task: A })
  await client.reaches(A, 'question')
  expect(promptsOf(model.last(A))).toMatch(/(^|\n)\[Wavedeck\] Go on from where/)

  await client.type(A, '\x03')
  await submit(client, '/model')
  await client.sees(A, 'Select model')
  await client.type(A, '\x1b')
  await client.sees(A, 'Kept model')
  expect((await client.task(A)).reason.code).toBe('question')
  await submit(client, 'The first')
  await client.reaches(A, 'merged')
})

test('an interrupt that sends no hook still ends the spinner', async ({ sandbox }) => {
  beforeClaudeStarts(sandbox, `perl -pi -e 's/"Interrupt"/"SubagentStart"/' "$settings"`)
  const thinking = heldStep(say('Never said.'))
  const { client } = await start(sandbox, [thinking.step])
  await thinking.reached
  await client.reaches(A, 'working')
  await client.type(A, '\x1b')
  expect((await client.reaches(A, 'idle')).state).toBe('waiting_input')
})

test('hooks that never arrive show as unknown, and nothing is merged', async ({ sandbox }) => {
  sandbox.repo.write('.claude/settings.json', JSON.stringify({ allowedHttpHookUrls: [] }))
  const { client } = await start(sandbox, [FINISH])
  expect(await client.reaches(A, 'unknown')).toMatchObject({ state: 'waiting_input', rounds: [] })
})

test('an API error waits with its message, and spends no retry', async ({ sandbox }) => {
  let isDown = true
  await sandbox.scriptModel(({ history }) => {
    if (isDown)
      return {
        error: { status: 400, type: 'invalid_request_error', message: 'The service is on fire' },
      }
    return history.includes('echo done') ? say('Done.') : FINISH
  })
  sandbox.repo.plan([TWO_WAVES[0]], claudeConfig())
  const client = await Client.open(sandbox)
  await client.run()

  expect((await client.reaches(A, 'api_error')).reason.text).toContain('The service is on fire')
  isDown = false
  await client.call('task.resume', { task: A })
  await client.reaches(A, 'merged')
  expect(client.history.get(A)).not.toContain('restarting')
})

test('the trust dialog is left to the user, and the prompt waits for it', async ({ sandbox }) => {
  const { client, model } = await start(sandbox, [FINISH], { trusted: [] })

  await client.reaches(A, 'startup_dialog')
  await client.sees(A, 'Yes, I trust')
  await expect(client.call('task.resume', { task: A })).rejects.toThrow('dialog open')
  expect(model.requests).toEqual([])

  await client.type(A, '\x1b[B')
  await client.sees(A, '❯ Yes, I trust')
  await client.type(A, '\r')
  await client.reaches(A, 'merged')
})

test('a turn that ends with work in the background is not finished', async ({ sandbox }) => {
  const gate = `${sandbox.root}/go`
  const job = `until [ -e ${gate} ]; do sleep 0.05; done; echo late > late.txt`
  const steps = [
    FINISH,
    { tool: 'Bash', input: { command: job, description: 'Slow job', run_in_background: true } },
  ]
  const { client } = await start(sandbox, steps, { tasks: TWO_WAVES })

  expect(await client.reaches(A, 'background_work')).toMatchObject({
    state: 'running',
    score: { total: 100 },
    rounds: [],
  })
  expect((await client.task('02-NEXT')).state).toBe('pending')

  sandbox.repo.write(gate, '')
  await client.reaches(A, 'merged')
  expect(sandbox.repo.mergedFiles()).toContain('late.txt')
})

test('a crash resumes the conversation in the same worktree @quick', async ({ sandbox }) => {
  const { client, model } = await start(sandbox, [
    bash('echo kept > early.txt'),
    // Claude Code saves its conversation a moment after each step.
    bash(
      'until grep -rqs early.txt "${CLAUDE_CONFIG_DIR:-$HOME/.claude}/projects"; do sleep 0.05; done; kill -9 $CLAUDE_PID',
    ),
    FINISH,
  ])
  await client.reaches(A, 'merged')

  expect(client.history.get(A)).toContain('restarting')
  expect(new Set(model.of(A).map(({ sessionId }) => sessionId)).size).toBe(1)
  expect(model.last(A).history).toContain('echo kept')
  expect(sandbox.repo.mergedFiles()).toContain('early.txt')
  await client.sees(A, 'Done.')
})

test('a paused agent goes on where it was, and one that the user closes is stopped', async ({
  sandbox,
}) => {
  const thinking = heldStep(say('What next?'))
  const { client } = await start(sandbox, [thinking.step])
  await thinking.reached
  await client.call('task.pause', { task: A })
  await client.reaches(A, 'paused')
  thinking.release()
  await client.call('task.resume', { task: A })
  await client.reaches(A, 'question')

  await submit(client, '/exit')
  const { tasks } = await client.call('run.wait')
  expect(tasks).toMatchObject([{ status: 'pending', reason: { code: 'question' } }])
  await client.call('task.stop', { task: A })
  await client.reaches(A, 'stopped')
})
