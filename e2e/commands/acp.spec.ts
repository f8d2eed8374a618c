import fs from 'node:fs'
import path from 'node:path'
import { define, useAgent } from '../support/acp-agent'
import { Client } from '../support/client'
import { expect, test } from '../support/fixtures'

test('requests reach the inbox, rules answer them, and a refusal brings its reason @quick', async ({
  sandbox,
  fleet,
}) => {
  const sent = useAgent(sandbox, [
    [{ write: 'a.txt' }, { run: 'touch b' }, { run: 'touch c' }, { run: 'rm b' }, { write: 'no' }],
    [{ run: 'touch d' }, { say: 'Done.' }],
  ])
  const { files } = await fleet.spawn('one')

  expect((await fleet.reaches('one', 'permission')).reason).toContain('Bash: touch b')
  expect(await fleet.run('inbox')).toContain('touch b')
  await fleet.run('answer', 'one', '--always', '--rule', 'Bash(touch *)')
  await expect.poll(async () => (await fleet.status('one')).reason).toContain('rm b')
  await fleet.run('answer', 'one', '--deny', 'Keep it.')
  await fleet.reaches('one', 'passed')

  expect(files.git('ls-files', 'a.txt', 'b', 'c', 'd', 'no')).toBe('a.txt\nb\nc\nd')
  expect(sent('chosen').slice(0, 4)).toEqual([...Array(3).fill('allow_once'), 'reject_once'])
  expect(sent('prompt')[1][0].text).toMatch(/^\[Wavedeck\] The user said no to rm b\. Keep it\./)
  expect(sent('opened')).toEqual(['new'])
})

test('the first follow-up after a rewind says that the files went back', async ({
  sandbox,
  fleet,
}) => {
  const sent = useAgent(
    sandbox,
    ['a', 'b', 'c', 'd'].map((name) => [{ write: `${name}.txt` }]),
  )
  const { files } = await fleet.spawn('one')
  await fleet.reaches('one', 'passed')
  async function followUp(name: string) {
    await fleet.run('continue', 'one', `Write ${name}`)
    await expect.poll(() => files.exists(`${name}.txt`)).toBe(true)
    await fleet.reaches('one', 'passed')
    return sent('prompt').at(-1)[0].text
  }
  await followUp('b')
  await fleet.run('rewind', 'one', '2')
  expect(await followUp('c')).toMatch(/put the files of this worktree back[^]*Write c/)
  expect(await followUp('d')).not.toContain('put the files')
})

test('its terminal shows the work, and takes answers, an interrupt and messages', async ({
  sandbox,
  fleet,
}) => {
  const entries = [{ content: 'Paint it', status: 'in_progress', priority: 'high' }]
  const colour = {
    type: 'string',
    oneOf: ['Red', 'Blue'].map((title) => ({ title, const: title[0] })),
  }
  const sent = useAgent(sandbox, [
    [
      { update: { sessionUpdate: 'plan', entries } },
      { say: 'First \x1b]0;title\x07the file.' },
      { write: 'a.txt' },
      { message: 'Which colour?', form: { colour, note: { type: 'string', title: 'Why?' } } },
      { run: 'touch b' },
      { run: 'touch c' },
    ],
    [{ say: 'Waiting.\n\n' }, { wait: true }],
    [{ say: 'Done.' }],
  ])
  const { files } = await fleet.spawn('one')
  const client = await Client.open(sandbox, { change: '@one' })

  expect((await fleet.reaches('one', 'question')).reason).toContain('Which colour?')
  await client.sees('one', '2. Blue')
  expect(await client.screen('one')).toMatch(/▸ Paint it[^]*First the file[^]*a\.txt[^]*\+new/)
  await client.type('one', '2\r')
  await expect(client.call('task.resume', { task: 'one' })).rejects.toThrow(/dialog open/)
  await client.sees('one', '> 2')
  await fleet.run('answer', 'one', 'Blue', 'It is calm')
  await client.sees('one', 'touch b')
  await fleet.reaches('one', 'permission')
  await client.type('one', 'y\r')
  await expect.poll(async () => (await fleet.status('one')).reason).toContain('touch c')
  await client.type('one', '\x03')
  await fleet.reaches('one', 'interrupted')

  await client.type('one', 'Think again\r')
  await client.sees('one', 'Waiting.')
  await client.type('one', '\x03')
  await fleet.reaches('one', 'interrupted')
  await client.call('task.resume', { task: 'one' })
  await fleet.reaches('one', 'passed')

  expect(sent('answer')).toEqual([
    { action: 'accept', content: { colour: 'B', note: 'It is calm' } },
  ])
  expect(sent('chosen')).toEqual(['allow_once', 'allow_once', 'cancelled'])
  expect(['b', 'c'].map((file) => files.exists(file))).toEqual([true, false])
  expect(sent('opened')).toEqual(['new'])
})

test('it gets images and its model, resumes after a crash, and is priced', async ({
  sandbox,
  fleet,
}) => {
  const sent = useAgent(sandbox, [[{ write: 'a.txt' }, { exit: 3 }], [{ say: 'Done.' }]])
  const image = path.join(sandbox.root, 'shot.png')
  fs.writeFileSync(image, Buffer.from('89504e470d0a1a0a00', 'hex'))
  await fleet.spawn('one', { flags: ['--image', image, '--model', 'gpt-5'] })
  const { usage } = await fleet.reaches('one', 'passed')

  expect(sent('prompt')[0][1]).toMatchObject({
    type: 'image',
    mimeType: 'image/png',
    data: fs.readFileSync(image, 'base64'),
  })
  expect([sent('opened'), sent('model')]).toEqual([
    ['new', 'only'],
    ['gpt-5', 'gpt-5'],
  ])
  expect(usage.agent).toMatchObject({ inputTokens: 100, outputTokens: 10 })
  expect(usage.agent.costUsd).toBeGreaterThan(0)
  expect(await fleet.run('logs', 'one')).not.toContain('Replayed')
})

test('one that cannot resume begins again, and the cost that it tells counts once', async ({
  sandbox,
  fleet,
}) => {
  const cost = (amount) => ({
    update: { sessionUpdate: 'usage_update', used: 1, size: 9, cost: { amount, currency: 'USD' } },
  })
  const turns = [[{ exit: 3 }], [cost(0.25), { write: 'a.txt' }, cost(0.75)]]
  const sent = useAgent(sandbox, turns, { capabilities: {} })
  await fleet.spawn('one', { flags: ['--model', 'gpt-5'] })
  expect((await fleet.reaches('one', 'passed')).usage.agent.costUsd).toBe(0.75)
  expect(sent('opened')).toEqual(['new', 'new'])
})

test('a logout, a wrong model and a rate limit each say what they are', async ({
  sandbox,
  fleet,
}) => {
  useAgent(sandbox, [
    [{ error: [-32000, 'Authentication required'] }],
    [{ error: [429, 'Slow down'] }],
  ])
  await fleet.spawn('one')
  expect((await fleet.reaches('one', 'api_error')).reason).toMatch(
    /small is not logged in.*log in there/,
  )
  await fleet.spawn('two', { flags: ['--model', 'huge'] })
  expect((await fleet.reaches('two', 'api_error')).reason).toContain('the model "huge"')
  await fleet.run('resume', 'one')
  await fleet.reaches('one', 'rate_limited')
})

test('a program that does not speak the protocol is quoted', async ({ sandbox, fleet }) => {
  const command = ['sh', '-c', 'echo Usage: small; echo unknown flag --acp >&2; exit 2']
  useAgent(sandbox, [], { own: { command } })
  await fleet.spawn('one')
  expect((await fleet.reaches('one', 'crashed')).reason).toContain('unknown flag --acp')
})

test('as a reviewer it can only read, and an edit of its own is no approval', async ({
  sandbox,
  fleet,
}) => {
  const approval = { say: '{"allow_stop":true,"feedback":""}' }
  const escape = path.join(sandbox.root, 'escape.txt')
  const judge = define(sandbox, 'judge', [
    [{ run: `touch ${escape}` }, { write: escape }, approval],
    ...Array(5).fill([{ write: 'note.txt', unasked: true }, approval]),
  ])
  const worker = define(sandbox, 'small', [[{ write: 'a.txt' }], [{ write: 'b.txt' }]])
  const custom = { small: worker.definition, judge: judge.definition }
  sandbox.repo.configure({ agents: { default: 'small', custom }, supervisor: { enabled: true } })
  await fleet.run('roles', 'set', 'reviewer=judge')

  await fleet.spawn('one')
  await fleet.reaches('one', 'passed')
  expect(judge.sent('chosen')).toEqual(['reject_once', 'reject_once'])
  expect(fs.existsSync(escape)).toBe(false)

  await fleet.spawn('two')
  await expect.poll(async () => (await fleet.status('two')).reason).toContain('edit without asking')
})

test('a preset is offered once it is installed, and nothing is downloaded', async ({
  sandbox,
  fleet,
}) => {
  sandbox.repo.configure({})
  const client = await Client.open(sandbox)
  expect((await client.call('agent.choices')).agents).not.toContain('cline')
  const missing = await sandbox.run(['spawn', 'Work', '--agent', 'cline'])
  expect(missing).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no `cline` on the PATH'),
  })

  const { command } = define(sandbox, 'cline', [[{ write: 'a.txt' }]]).definition
  const starter = `#!/bin/sh\n[ "$1" = --acp ] && exec '${command.join("' '")}'\n`
  fs.writeFileSync(path.join(sandbox.bin, 'cline'), starter, { mode: 0o755 })
  const { agents, reviewers } = await client.call('agent.choices')
  for (const offered of [agents, reviewers]) expect(offered).toContain('cline')
  expect((await sandbox.run(['doctor'])).stdout).toMatch(/Cline.*`cline`/)
  await fleet.spawn('one', { flags: ['--agent', 'Cline'] })
  await fleet.reaches('one', 'passed')
})

test('an interrupted message is withdrawn, and a half-typed one answers no request', async ({
  sandbox,
  fleet,
}) => {
  const go = path.join(sandbox.root, 'go')
  const sent = useAgent(sandbox, [
    [{ write: 'a.txt' }, { say: 'Which one?' }],
    [{ say: 'Thinking.\n\n' }, { wait: true }],
    [{ say: 'Looking.\n\n' }, { until: go }, { run: 'touch b' }],
  ])
  await fleet.spawn('one')
  const client = await Client.open(sandbox, { change: '@one' })
  await fleet.reaches('one', 'question')
  await client.type('one', 'Delete it all\r')
  await client.sees('one', 'Thinking.')
  await client.type('one', '\x03')
  await fleet.reaches('one', 'interrupted')
  await client.type('one', 'Only look\r')
  await client.sees('one', 'Looking.')
  expect(sent('prompt')[2][0].text).toBe('Only look')

  await client.type('one', 'Also add')
  await client.sees('one', '> Also add')
  fs.writeFileSync(go, '')
  await fleet.reaches('one', 'permission')
  await client.type('one', ' a note\r')
  await client.sees('one', 'Also add a note')
  await fleet.run('answer', 'one', '--allow')
  await expect.poll(() => sent('prompt')[3]?.[0].text).toBe('Also add a note')
  expect(sent('chosen')).toEqual(['allow_once', 'allow_once'])
})
