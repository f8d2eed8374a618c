import fs from 'node:fs'
import path from 'node:path'
import { spawn as spawnInPty } from 'node-pty'
import { builtFile } from '../support/build'
import { bash, beforeClaudeStarts, claudeConfig, FINISH, say, StepModel } from '../support/claude'
import { Client } from '../support/client'
import { CHANGE, expect, test } from '../support/fixtures'

const WORK = bash('echo page > page.txt')
const DOWN = '\x1b[B'

test('a sign-off asks nobody, and a question can be left for the gate at no cost', async ({
  sandbox,
  fleet,
}) => {
  const model = new StepModel({
    polite: [WORK, say('I added the page.\n\nWould you like me to add tests too?')],
    asking: [WORK, say('I added the page. Which title should it have?')],
  })
  await sandbox.scriptModel(model.script)
  sandbox.repo.configure(claudeConfig().config)
  await fleet.spawn('polite')
  await fleet.spawn('asking')
  await fleet.reaches('polite', 'passed')
  await fleet.reaches('asking', 'question')
  expect(await fleet.run('inbox')).toContain('--check')

  await fleet.run('answer', 'asking', '--check')

  await fleet.reaches('asking', 'passed')
  expect(model.of('asking')).toHaveLength(2)
  expect((await sandbox.run(['answer', 'asking', '--check'])).stderr).toContain('asks nothing')
})

test('five agents in a new repository take one answer of trust, before set-up, and end with no hook error', async ({
  sandbox,
}) => {
  const ids = ['01-A', '02-B', '03-C', '04-D', '05-E']
  const model = new StepModel(Object.fromEntries(ids.map((id) => [id, [FINISH]])))
  await sandbox.scriptModel(model.script, { trusted: [] })
  sandbox.repo.plan(
    ids.map((id) => ({ id, wave: 1 })),
    claudeConfig(undefined, { worktree: { setup: 'echo Installing' } }),
  )
  const client = await Client.open(sandbox)
  await client.run()
  const codes = () => Promise.all(ids.map(async (id) => (await client.task(id)).reason.code))
  await expect
    .poll(async () => (await codes()).sort())
    .toEqual(['startup_dialog', ...Array(4).fill('waits_for_dialog')])
  const asker = ids[(await codes()).indexOf('startup_dialog')]
  expect(ids.flatMap((id) => client.history.get(id))).not.toContain('setting_up')

  await client.type(asker, DOWN)
  await client.sees(asker, '❯ Yes, I trust')
  await client.type(asker, '\r')

  for (const id of ids) {
    await client.reaches(id, 'merged')
    await client.sees(id, 'Merged')
    expect(await client.screen(id)).not.toContain('hook')
  }
  expect(ids.filter((id) => client.history.get(id).includes('startup_dialog'))).toEqual([asker])
})

test('another start-up dialog is asked once too, and its refusal stops every agent', async ({
  sandbox,
  fleet,
}) => {
  await sandbox.scriptModel(() => say('Never asked.'))
  sandbox.repo.plan(
    [
      { id: '01-A', wave: 1 },
      { id: '02-B', wave: 1 },
    ],
    claudeConfig(),
  )
  sandbox.repo.write('.claude/settings.json', '{"permissions": 7}')
  sandbox.repo.commit()
  const client = await Client.open(sandbox)
  await client.run()
  const codes = async () => (await fleet.json('status')).map(({ reasonCode }) => reasonCode)
  await expect
    .poll(async () => (await codes()).sort())
    .toEqual(['startup_dialog', 'waits_for_dialog'])
  const asker = ['01-A', '02-B'][(await codes()).indexOf('startup_dialog')]
  await client.sees(asker, 'Settings Error')

  await client.type(asker, '\x1b')

  await expect.poll(codes).toEqual(['stopped', 'stopped'])
})

test("a draft's dialog is in the inbox, and attach answers it", async ({ sandbox, fleet }) => {
  await sandbox.scriptModel(() => say('Which database is it for?'), { trusted: [] })
  sandbox.repo.plan([{ id: '01-A', wave: 1 }], claudeConfig())
  sandbox.start(['plan', CHANGE, '--draft'])
  await expect
    .poll(() => fleet.json('inbox'))
    .toMatchObject([{ id: CHANGE, draft: 'plan', reasonCode: 'startup_dialog' }])
  expect(await fleet.run('inbox')).toContain(`wavedeck attach ${CHANGE}`)

  const options = { cwd: sandbox.repo.path, env: sandbox.env, cols: 120, rows: 30 }
  const pty = spawnInPty(process.execPath, [builtFile('main/cli.js'), 'attach', CHANGE], options)
  let screen = ''
  pty.onData((data) => (screen += data))
  await expect.poll(() => screen).toContain('trust')
  screen = ''
  pty.write(DOWN)
  await expect.poll(() => screen).toContain('❯')
  pty.write('\r')

  await expect.poll(() => fleet.run('inbox')).toContain('Which database is it for?')
})

test('a slow start needs nobody', async ({ sandbox }) => {
  await sandbox.scriptModel(new StepModel({ '01-A': [FINISH] }).script)
  beforeClaudeStarts(sandbox, 'echo "Loading your tools"; sleep 4')
  const slowHook = [{ hooks: [{ type: 'command', command: 'sleep 4' }] }]
  sandbox.repo.write('.claude/settings.json', JSON.stringify({ hooks: { SessionStart: slowHook } }))
  sandbox.repo.plan([{ id: '01-A', wave: 1 }], claudeConfig())

  const { code, stdout } = await sandbox.run(['apply', CHANGE])

  expect(code).toBe(0)
  expect(stdout).not.toContain('To answer it')
})

test("the rules of always are Claude Code's own, and can be edited", async ({ sandbox, fleet }) => {
  const commit = (name) =>
    bash(`git add -A && git commit --allow-empty -m "$(cat <<'EOF'\nAdd ${name}\n\nWhy\nEOF\n)"`)
  const steps = [commit('one'), commit('two'), bash('git tag a'), bash('git branch b')]
  await sandbox.scriptModel(new StepModel({ one: steps }).script)
  sandbox.repo.configure(claudeConfig({ permissionMode: 'default' }).config)
  const { files } = await fleet.spawn('one')
  files.write('page.txt', 'page')
  const asked = async () => (await fleet.json('inbox'))[0]?.dialog

  await expect.poll(asked).toMatchObject({ rule: 'Bash(git add *)\nBash(git commit *)' })
  await fleet.run('answer', 'one', '--always')
  await expect.poll(asked).toMatchObject({ detail: 'git tag a' })
  const typo = await sandbox.run(['answer', 'one', '--always', '--rule', 'Bash(gti *)'])
  expect(typo.stderr).toContain('covers no part of this request')
  await fleet.run('answer', 'one', '--always', '--rule', 'Bash(git *)')

  await fleet.reaches('one', 'passed')
  expect(await fleet.json('permissions')).toEqual([
    'Bash(git add *)',
    'Bash(git commit *)',
    'Bash(git *)',
  ])
})

test('a Claude Code that is too old fails doctor, and starts no run', async ({ sandbox }) => {
  await sandbox.scriptModel(() => say('Never asked.'))
  sandbox.repo.plan([{ id: '01-A', wave: 1 }], claudeConfig())
  const program = path.join(sandbox.bin, 'claude')
  fs.rmSync(program)
  fs.writeFileSync(program, '#!/bin/sh\necho "2.1.99 (Claude Code)"\n', { mode: 0o755 })

  expect(await sandbox.run(['doctor', '--no-try'])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/✗ Claude Code 2\.1\.99: It is too old\.\n +Update it to/),
  })
  expect(await sandbox.run(['apply', CHANGE])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Claude Code 2.1.99 is too old'),
  })
})

test('a lack of credit goes to the inbox, and holds no other agent', async ({ sandbox, fleet }) => {
  const message = 'Usage credits required for this model'
  const refusal = { error: { status: 429, type: 'rate_limit_error', message } }
  let isPaid = false
  const model = new StepModel({ broke: [WORK], other: [WORK] })
  await sandbox.scriptModel((request) =>
    isPaid || request.history.includes('Work on other') ? model.script(request) : refusal,
  )
  sandbox.repo.configure(claudeConfig().config)
  await fleet.spawn('broke')
  await fleet.reaches('broke', 'out_of_credit')
  expect(await fleet.run('inbox')).toContain('Add credit')
  await fleet.spawn('other')
  await fleet.reaches('other', 'passed')

  isPaid = true
  await fleet.run('resume', 'broke')
  await fleet.reaches('broke', 'passed')
})
