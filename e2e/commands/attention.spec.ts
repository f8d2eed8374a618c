import { spawnSync } from 'node:child_process'
import { localTime } from '../../main/system/local-time'
import { Client } from '../support/client'
import {
  bash,
  claudeConfig,
  giveClaudeWork,
  FINISH,
  heldStep,
  promptsOf,
  say,
  StepModel,
  taskOf,
} from '../support/claude'
import { CHANGE, expect, test } from '../support/fixtures'

const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg=='
const count = (text: string, part: string) => text.split(part).length - 1

async function withClaude(sandbox, steps, common: object = { allow: ['Bash'] }, more = {}) {
  const model = new StepModel(steps)
  await sandbox.scriptModel(model.script)
  giveClaudeWork(sandbox)
  sandbox.repo.configure(claudeConfig(common, more).config)
  return model
}

test('permissions are answered in place, and one allowed for the project covers running agents @quick', async ({
  sandbox,
  fleet,
}) => {
  const tag = (name) => bash(`git tag ${name}`)
  const steps = {
    one: [tag('one'), bash('git tag x && touch sneaked'), say('Done.')],
    two: [tag('two'), tag('three')],
  }
  const model = await withClaude(sandbox, steps, { permissionMode: 'default' })
  const one = await fleet.spawn('one')
  await fleet.spawn('two')
  await fleet.reaches('one', 'permission')
  await fleet.reaches('two', 'permission')
  expect((await fleet.json('inbox', '--all')).find(({ id }) => id === 'one').dialog).toMatchObject({
    kind: 'permission',
    detail: 'git tag one',
    rule: 'Bash(git tag *)',
  })
  expect(await fleet.json('continue', 'one', 'Then tidy up')).toMatchObject({ delivery: 'queued' })

  await fleet.run('answer', 'one', '--always')
  await fleet.reaches('two', 'passed')
  await expect.poll(() => fleet.run('inbox')).toContain('git tag x && touch sneaked')
  expect(await fleet.status('one')).toMatchObject({ followUps: ['Then tidy up'] })
  await fleet.run('answer', 'one', '--deny', 'No files, please')
  await fleet.reaches('one', 'passed')

  expect([sandbox.repo.git('tag'), one.files.exists('sneaked')]).toEqual(['one\nthree\ntwo', false])
  expect(model.last('one').history).toContain('No files, please')
  expect(count(promptsOf(model.last('one')), 'Then tidy up')).toBe(1)
  expect(await fleet.json('permissions', '--revoke', 'Bash(git tag *)')).toEqual([])
  expect(await fleet.run('logs', 'one')).toMatch(
    /> .*Work on one[^]*\* Bash: git tag one[^]*Done\./,
  )
})

test('questions are answered in place, and a prompt takes an image', async ({ sandbox, fleet }) => {
  const options = ['SQLite', 'Postgres'].map((label) => ({ label, description: label }))
  const questions = [{ question: 'Which database?', header: 'Store', multiSelect: false, options }]
  const model = await withClaude(sandbox, {
    db: [
      { tool: 'AskUserQuestion', input: { questions } },
      say('I see two ways.\n\nShall I add an index?'),
    ],
  })
  sandbox.repo.write('../shot.png', Buffer.from(PIXEL, 'base64'))
  await fleet.spawn('db', { flags: ['--image', '../shot.png'] })

  await fleet.reaches('db', 'question')
  expect(model.of('db')[0].history).toContain('"media_type":"image/png"')
  expect(await fleet.run('inbox')).toContain('2. Postgres')
  expect((await sandbox.run(['answer', 'db', '--allow'])).code).toBe(2)
  await fleet.run('answer', 'db', '2')
  await expect.poll(() => fleet.run('inbox')).toContain('I see two ways')
  expect(model.last('db').history).toMatch(/Which database\?[\\"=]+Postgres/)
  await fleet.run('answer', 'db', 'Yes, on the name')
  await fleet.reaches('db', 'passed')
  expect(count(promptsOf(model.last('db')), 'Yes, on the name')).toBe(1)
  expect((await fleet.json('rewind', 'db')).map(({ note }) => note)).toEqual([
    '',
    expect.stringContaining('an index?'),
    'Done.',
  ])
})

test('after the engine dies, an agent keeps its scrollback and its question, and the answer resumes it @quick', async ({
  sandbox,
  fleet,
}) => {
  const model = await withClaude(sandbox, {
    slow: [{ ...bash('echo kept > early.txt'), text: 'Halfway there.' }, say('Shall I go on?')],
  })
  const { branch } = await fleet.spawn('slow')
  await fleet.reaches('slow', 'question')
  const saved = `grep -l Halfway ${sandbox.wavedeckHome}/projects/*/tasks/*/*/scrollback.ansi`
  await expect.poll(() => spawnSync('sh', ['-c', saved]).status).toBe(0)
  await sandbox.killEverything()

  const client = await Client.open(sandbox, { change: '@slow' })
  const { terminal } = await client.call('task.terminal', { task: 'slow' })
  await client.seesIn(terminal, 'Halfway there.')
  expect(await fleet.json('inbox')).toMatchObject([{ id: 'slow', reasonCode: 'question' }])
  expect(await fleet.json('recover')).toMatchObject({ resumed: [] })
  expect(await sandbox.run(['answer', 'slow', 'Yes'])).toMatchObject({ code: 0 })
  await fleet.reaches('slow', 'passed')
  expect(new Set(model.of('slow').map(({ sessionId }) => sessionId)).size).toBe(1)
  expect(sandbox.repo.git('show', `${branch}:early.txt`)).toBe('kept')
})

test("cost is counted beside the user's own status line, and a budget pauses and asks", async ({
  sandbox,
  fleet,
}) => {
  const second = heldStep(say('Done.'))
  const model = await withClaude(sandbox, { paid: [bash('true'), second.step] })
  const statusLine = { type: 'command', command: `grep -q total_cost_usd && echo 'my own line'` }
  sandbox.repo.write(
    `${sandbox.env.CLAUDE_CONFIG_DIR}/settings.json`,
    JSON.stringify({ statusLine }),
  )
  await fleet.spawn('paid')
  await second.reached
  const client = await Client.open(sandbox, { change: '@paid' })
  await client.sees('paid', 'my own line')
  await client.type('paid', '/wavedeck:')
  await client.sees('paid', '/wavedeck:goto')
  await client.type('paid', '\x15')
  await expect.poll(async () => (await fleet.status('paid')).costUsd).toBeGreaterThan(0)

  const { costUsd } = await fleet.status('paid')
  await fleet.run('config', '--set', `budget.task_usd=${(costUsd * 0.9).toFixed(8)}`)
  expect(await fleet.reaches('paid', 'over_task_budget')).toMatchObject({ state: 'paused' })
  expect(await fleet.run('inbox')).toContain('wavedeck resume paid')
  await fleet.run('resume', 'paid')
  await fleet.reaches('paid', 'working')
  await fleet.run('config', '--set', 'budget.task_usd=')

  await fleet.run('pause')
  await fleet.reaches('paid', 'paused')
  second.release()
  await fleet.run('resume')
  const first = await fleet.reaches('paid', 'passed')
  expect(first.usage.agent).toMatchObject({ inputTokens: 200, outputTokens: 20 })

  // A resumed conversation reports its whole total again, which must not be counted twice.
  await fleet.run('continue', 'paid', 'Once more')
  const { usage } = await fleet.reaches('paid', 'passed')
  expect(model.of('paid')).toHaveLength(3)
  expect(usage.agent).toMatchObject({ inputTokens: 300, outputTokens: 30 })
  expect(usage.agent.costUsd).toBeGreaterThan(first.costUsd)
  expect(usage.agent.costUsd).toBeLessThan(first.costUsd * 2)
})

test("a change's budget holds its next task until the user allows more", async ({
  sandbox,
  fleet,
}) => {
  await sandbox.scriptModel(new StepModel({ '01-A': [FINISH], '02-B': [FINISH] }).script)
  sandbox.repo.plan(
    [
      { id: '01-A', wave: 1 },
      { id: '02-B', wave: 2 },
    ],
    claudeConfig(),
  )
  const client = await Client.open(sandbox)
  await client.approve()
  await client.call('task.run', { task: '01-A' })
  const { usage } = await client.reaches('01-A', 'merged')
  await fleet.run('config', '--set', `budget.change_usd=${(usage.agent.costUsd * 0.99).toFixed(8)}`)

  const apply = sandbox.start(['apply', CHANGE])
  await apply.printed('over its budget')
  expect((await client.task('02-B')).worktree).toBeNull()
  await fleet.run('resume', '02-B')
  await expect.poll(async () => (await client.task('02-B')).worktree).not.toBeNull()
  await fleet.run('config', '--set', 'budget.change_usd=')
  expect((await apply.finished).code).toBe(0)
})

test("a rate limit pauses with its reset time, holds only its vendor's launches, spends no retries and resumes once", async ({
  sandbox,
  fleet,
}) => {
  const limit = (message) => ({ error: { status: 429, type: 'rate_limit_error', message } })
  const model = new StepModel({ '01-A': [FINISH], late: [bash('echo late > late.txt')] })
  const inThreeDays = new Date(Date.now() + 3 * 24 * 3_600_000)
  let isLimited = true
  let reviewerResetsAt: number
  const verdicts = []
  await sandbox.scriptModel((request) => {
    if (!request.tools.includes('StructuredOutput'))
      return isLimited
        ? limit(`Your limit resets ${inThreeDays.toISOString()}`)
        : model.script(request)
    reviewerResetsAt ??= Date.now() + 6000
    if (Date.now() < reviewerResetsAt)
      return limit(`Try again at ${new Date(reviewerResetsAt).toISOString()}`)
    verdicts.push(taskOf(request))
    return { tool: 'StructuredOutput', input: { allow_stop: true, feedback: 'Good.' } }
  })
  sandbox.env.CLAUDE_CODE_MAX_RETRIES = '0'
  sandbox.repo.plan([{ id: '01-A', wave: 1 }], claudeConfig())
  const client = await Client.open(sandbox)
  await client.call('supervisor.setForTask', { task: '01-A', enabled: true })
  await client.run()

  const limited = await client.reaches('01-A', 'rate_limited')
  expect(limited).toMatchObject({
    state: 'paused',
    status: 'in_progress',
    reason: { text: expect.stringContaining(localTime(inThreeDays).day) },
  })
  await fleet.spawn('late')
  expect(await fleet.reaches('late', 'rate_limited')).toMatchObject({ state: 'pending' })
  await fleet.spawn('unlimited', { flags: ['--agent', 'shell'] })
  await fleet.reaches('unlimited', 'passed')
  expect((await fleet.status('late')).reasonCode).toBe('rate_limited')

  isLimited = false
  await client.call('task.resume', { task: '01-A' })
  const merged = await client.reaches('01-A', 'merged')
  await fleet.reaches('late', 'passed')
  expect(count(promptsOf(model.last('01-A')), 'goes on after a restart')).toBe(1)
  expect(client.history.get('01-A')).not.toContain('restarting')
  // The reviewer's own limit passed by the clock, and was neither an approval nor a refusal.
  expect(client.history.get('01-A').slice(-5)).toContain('rate_limited')
  expect(merged.supervisor.reviews).toMatchObject([{ verdict: 'approved' }])
  expect([merged.rounds.length, verdicts.length]).toEqual([1, 1])
  expect(merged.usage.supervisor.inputTokens).toBeGreaterThan(0)
})
