import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { bash, FINISH, heldStep, promptsOf, say } from '../support/claude'
import { CHANGE, expect, test } from '../support/fixtures'
import type { Sandbox } from '../support/sandbox'
import { A, APPROVE, paste, planSupervised, refuse, runSupervised } from './supervised'

const verdictsOf = (task) => task.supervisor.reviews.map(({ verdict }) => verdict)

function reviewerPids(sandbox: Sandbox): number[] {
  const isReviewer = (pid) => commandLine(pid).includes('--json-schema')
  return sandbox.processes().filter(isReviewer)
}

function commandLine(pid: number): string {
  return spawnSync('ps', ['-ww', '-o', 'args=', '-p', String(pid)], { encoding: 'utf8' }).stdout
}

test('it is given the evidence, and a refusal spends no round of the gate @quick', async ({
  sandbox,
}) => {
  const { repo } = sandbox
  repo.write('check.sh', 'echo $((40 + 2)) passed\n')
  const { client, model, reviews } = await runSupervised(sandbox, {
    agent: [
      bash('echo true >> check.sh # private-step'),
      FINISH,
      say('All is well.'),
      bash('touch mended'),
    ],
    reviewer: [refuse('Restore the test of adding.'), APPROVE],
    tasks: [{ id: A, wave: 1, name: 'Keep tags', items: ['Implement saving'] }],
    config: { gate: { max_rounds: 1, checks: { unit: 'sh check.sh' } } },
  })
  const task = await client.reaches(A, 'merged')

  const flag = 'Edits check.sh, which the checks run or read'
  for (const part of [
    'Keep tags',
    '[x] Implement saving',
    '+done',
    '42 passed',
    'All is well.',
    flag,
  ])
    expect(promptsOf(reviews[0])).toContain(part)
  expect(reviews[0].system).toContain('You are the supervisor')
  expect(reviews[0].history).not.toContain('private-step')
  expect(promptsOf(model.last(A))).toContain('Restore the test of adding.')
  expect(promptsOf(reviews[1])).toContain('Restore the test of adding.')

  expect(verdictsOf(task)).toEqual(['refused', 'approved'])
  for (const { costUsd } of task.supervisor.reviews) expect(costUsd).toBeGreaterThan(0)
  expect(task.checklist[0].evidence.kind).toBe('reviewed')
  expect(task.flags).toMatchObject([{ text: flag }])
  expect(repo.mergedFiles()).toContain('mended')
  await sandbox.run(['checklist', CHANGE])
  expect(repo.read(`.cc-spec/changes/${CHANGE}/checklist-result.md`)).toContain(`Flagged: ${flag}`)
})

test("it only reads, triggers no hook, and takes its prompt from the user's checkout", async ({
  sandbox,
}) => {
  const { repo, home } = sandbox
  const trace = path.join(home, 'trace')
  const hook = [{ hooks: [{ type: 'command', command: `touch '${trace}'` }] }]
  const settings = JSON.stringify({
    hooks: { SessionStart: hook, UserPromptSubmit: hook, PreToolUse: hook, Stop: hook },
    permissions: { allow: ['Bash', 'Write'] },
  })
  repo.write('.claude/settings.json', settings)
  repo.write(path.join(home, '.claude/settings.json'), settings)
  repo.write(path.join(home, '.claude/SUPERVISOR.md'), 'Rules of the user')
  repo.write('.cc-spec/SUPERVISOR.md', 'Rules of the project')
  const script = 'echo Rules of the agent > .cc-spec/SUPERVISOR.md'
  const { reviews } = await planSupervised(sandbox, {
    tasks: [{ id: A, wave: 1, script }],
    reviewer: [
      bash(`touch '${trace}'`),
      { tool: 'Write', input: { file_path: trace, content: '' } },
      { tool: 'Read', input: { file_path: 'README.md' } },
      APPROVE,
    ],
  })

  expect((await sandbox.run(['apply', CHANGE])).code).toBe(0)
  // Claude Code adds a placeholder of its own, which does nothing.
  const tools = reviews[0].tools.filter((name) => name !== 'DeferredToolPlaceholder')
  expect(tools.sort()).toEqual(['Glob', 'Grep', 'Read', 'StructuredOutput'])
  expect(reviews[3].history).toContain('# my 项目')
  expect(fs.existsSync(trace)).toBe(false)
  expect(reviews[0].system.match(/Rules of the \w+|You are the supervisor/g)).toEqual([
    'Rules of the project',
  ])
})

test('a fork sees the conversation, and the agent never sees the review', async ({ sandbox }) => {
  const { client, model, reviews } = await runSupervised(sandbox, {
    agent: [bash('true # private-step'), FINISH],
    reviewer: [refuse('Name the file better.'), APPROVE],
    supervisor: { context: 'fork' },
  })
  await client.reaches(A, 'merged')
  expect(reviews[0].history).toContain('private-step')
  expect(reviews[0].system).toContain('You are the supervisor')
  expect(reviews[0].tools).not.toContain('Bash')
  expect(model.last(A).history).toContain('Name the file better.')
  expect(model.last(A).history).not.toContain('Review of task')
})

const SILENCES = {
  'praise with no verdict': { reply: () => say('Approved. {"allow_stop": true}'), why: 'and said' },
  'an API error': {
    reply: () => ({ error: { status: 400, type: 'invalid_request_error', message: 'Too long' } }),
    why: 'Too long',
  },
  'a timeout': { reply: () => new Promise<never>(() => {}), why: 'timed out', seconds: 2 },
  'a crash': {
    reply(sandbox) {
      for (const pid of reviewerPids(sandbox)) process.kill(pid, 'SIGKILL')
      return APPROVE
    },
    why: 'It was killed',
  },
}

for (const [name, silence] of Object.entries(SILENCES)) {
  test(`${name} never approves`, async ({ sandbox }) => {
    const { client } = await runSupervised(sandbox, {
      reviewer: [() => silence.reply(sandbox)],
      supervisor: 'seconds' in silence ? { timeout_seconds: silence.seconds } : {},
    })
    const task = await client.reaches(A, 'supervisor_silent')
    expect(task.reason.text).toContain(silence.why)
    expect([task.status, ...verdictsOf(task)]).toEqual(['failed', 'none', 'none'])
    expect(sandbox.repo.mergedFiles()).not.toContain(`${A}.txt`)
    expect([sandbox.agent.starts().length, reviewerPids(sandbox)]).toEqual([1, []])
  })
}

test('at max_iterations, or when it repeats itself, a person decides', async ({ sandbox }) => {
  const feedback = ['Add a test.', 'Handle errors.', 'Write the manual.', 'Rename the store.']
  const { client, reviews } = await runSupervised(sandbox, {
    reviewer: feedback.map((text) => refuse(text)),
    supervisor: { max_iterations: 3 },
  })
  expect((await client.reaches(A, 'supervisor_exhausted')).status).toBe('failed')
  expect(reviews).toHaveLength(3)

  await client.call('task.run', { task: A })
  expect((await client.reaches(A, 'supervisor_repeating')).status).toBe('failed')
  expect(sandbox.repo.mergedFiles()).not.toContain(`${A}.txt`)

  await client.call('task.overrule', { task: A, why: 'The name is fine' })
  const { override, checklist } = await client.reaches(A, 'overruled')
  expect(override).toMatchObject({ of: 'supervisor', why: 'The name is fine' })
  expect([reviews.length, checklist[0].evidence.kind]).toEqual([5, 'self-reported'])
  expect(sandbox.repo.mergedFiles()).toContain(`${A}.txt`)
})

test('a take-over, a stop and Esc each cancel a review', async ({ sandbox }) => {
  const held = [heldStep(APPROVE), heldStep(APPROVE), heldStep(APPROVE)]
  const { client } = await runSupervised(sandbox, {
    agent: [FINISH],
    reviewer: [...held.map(({ step }) => step), APPROVE],
  })
  const expectCancelled = async (reason: string) => {
    await client.reaches(A, reason)
    await expect.poll(() => reviewerPids(sandbox)).toEqual([])
    expect(verdictsOf(await client.task(A))).toEqual([])
  }

  await held[0].reached
  expect(reviewerPids(sandbox)).toHaveLength(1)
  await client.type(A, paste('Use tabs, please'))
  await expectCancelled('taken_over')
  await expect.poll(async () => (await client.task(A)).state).toBe('waiting_input')
  await client.call('task.resume', { task: A })

  await held[1].reached
  await client.call('task.stop', { task: A })
  await expectCancelled('stopped')
  await client.call('task.rework', { task: A, note: '' })

  await held[2].reached
  await client.type(A, '\x1b')
  await expectCancelled('interrupted')
  await client.call('task.resume', { task: A })
  expect(verdictsOf(await client.reaches(A, 'merged'))).toEqual(['approved'])
})

test('it is switched for the project and for one task, during a run', async ({ sandbox }) => {
  const { agent } = sandbox
  const held = heldStep(refuse('Never heard.'))
  const { client, reviews } = await runSupervised(sandbox, {
    tasks: ['ON', 'EXEMPT', 'MIDWAY'].map((id) => ({ id, wave: 1, script: 'hold' })),
    reviewer: [APPROVE, held.step],
    supervisor: { enabled: false },
  })
  await agent.holding('MIDWAY')
  const switchTo = (...args) => sandbox.run(['supervisor', ...args])
  expect((await switchTo('on')).code).toBe(0)
  expect((await switchTo('off', 'EXEMPT')).code).toBe(0)
  expect((await switchTo('off', 'UNKNOWN')).code).toBe(2)
  expect((await sandbox.run(['supervisor', 'off'], { env: { WAVEDECK_TASK_ID: 'ON' } })).code).toBe(
    2,
  )
  agent.release('ON', 'EXEMPT')
  expect(verdictsOf(await client.reaches('ON', 'merged'))).toEqual(['approved'])
  expect(verdictsOf(await client.reaches('EXEMPT', 'merged'))).toEqual([])

  agent.release('MIDWAY')
  await held.reached
  await switchTo('off')
  const { checklist } = await client.reaches('MIDWAY', 'merged')
  expect([reviews.length, checklist[0].evidence.kind]).toEqual([2, 'self-reported'])
})

test('work in the background holds the review back', async ({ sandbox }) => {
  const command = `${sandbox.agent.holdCommand('job')}; echo finished late > late.txt`
  const { client, reviews } = await runSupervised(sandbox, {
    agent: [FINISH, { tool: 'Bash', input: { command, run_in_background: true } }],
  })
  await client.reaches(A, 'background_work')
  sandbox.agent.release('job')
  await client.reaches(A, 'merged')
  expect(reviews.map(promptsOf)).toEqual([expect.stringContaining('+finished late')])
})
