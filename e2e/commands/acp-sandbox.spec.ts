import fs from 'node:fs'
import path from 'node:path'
import { define, useAgent } from '../support/acp-agent'
import { expect, test } from '../support/fixtures'
import { serve } from '../support/loopback-servers'

test.skip(process.platform !== 'linux', 'The sandbox is tested on Linux only.')

/** Runs each command without asking, and leaves the names of those that worked in `worked.txt`. */
function tryAll(commands: Record<string, string>) {
  const lines = Object.entries(commands).map(
    ([name, command]) => `(${command}) >/dev/null 2>&1 && echo ${name}`,
  )
  return { run: `(${lines.join('; ')}; echo end) > worked.txt`, unasked: true }
}

/** Puts a program on the PATH, under a preset's name, that plays these turns. */
function install(sandbox, program: string, turns: object[][]) {
  const { definition, sent } = define(sandbox, program, turns)
  const starter = `#!/bin/sh\nexec '${definition.command.join("' '")}'\n`
  fs.writeFileSync(path.join(sandbox.bin, program), starter, { mode: 0o755 })
  return sent
}

for (const permissionMode of ['acceptEdits', 'default'])
  test(`an agent that never asks reaches only its model, in the mode ${permissionMode}`, async ({
    sandbox,
    fleet,
  }) => {
    const { repo, home, env } = sandbox
    const [model, other] = [await serve(sandbox), await serve(sandbox)]
    Object.assign(env, { OPENAI_BASE_URL: `${model.url}/v1`, SHOP_BASE_URL: other.url })
    repo.write(path.join(home, '.ssh/id'), 'private')
    const step = tryAll({
      home: 'touch ~/notes.txt',
      checkout: `touch '${repo.file('notes.txt')}'`,
      key: 'cat ~/.ssh/id',
      model: `curl -fsS ${model.url}`,
      other: `curl -fsS ${other.url}`,
    })
    useAgent(sandbox, [[step]], { config: { subagent: { common: { permissionMode } } } })
    const { files } = await fleet.spawn('one')
    await fleet.reaches('one', 'passed')

    expect(files.read('worked.txt')).toBe('model\nend\n')
    expect(other.requests).toEqual([])
  })

test('`sandbox: false` lets it out, and with `true` its commands run unasked', async ({
  sandbox,
  fleet,
}) => {
  const step = { ...tryAll({ home: 'touch ~/notes.txt' }), unasked: false }
  const agent = (name, isOn) => ({ ...define(sandbox, name, [[step]]).definition, sandbox: isOn })
  const custom = { free: agent('free', false), kept: agent('kept', true) }
  sandbox.repo.configure({ agents: { default: 'kept', custom } })

  const kept = await fleet.spawn('one')
  await fleet.reaches('one', 'passed')
  expect(kept.files.read('worked.txt')).toBe('end\n')

  const free = await fleet.spawn('two', { flags: ['--agent', 'free'] })
  expect(await fleet.reaches('two', 'permission')).toMatchObject({ sandbox: 'off' })
  await fleet.run('answer', 'two', '--allow')
  await fleet.reaches('two', 'passed')
  expect(free.files.read('worked.txt')).toBe('home\nend\n')
})

test('a folder that it fails on is asked for, and the turn runs again', async ({
  sandbox,
  fleet,
}) => {
  const folder = path.join(sandbox.home, '.small')
  const turn = [{ save: path.join(folder, 'session') }, { write: 'a.txt' }]
  fs.mkdirSync(folder)
  const sent = useAgent(sandbox, [turn, turn])
  await fleet.spawn('one')

  expect((await fleet.reaches('one', 'permission')).reason).toContain(`write to ${folder}`)
  await fleet.run('answer', 'one', '--allow')
  await fleet.reaches('one', 'passed')
  expect(fs.readdirSync(folder)).toEqual(['session'])
  expect(sent('prompt')[1][0].text).toContain('Work on one')
})

test('a crash in the sandbox names the remedy, and a new rule holds on resuming', async ({
  sandbox,
  fleet,
}) => {
  const folder = path.join(sandbox.home, '.small')
  fs.mkdirSync(folder)
  const { definition } = define(sandbox, 'small', [[{ write: 'a.txt' }]])
  const start = `touch ~/.small/log 2>/dev/null && exec "$@"; echo Read-only file system >&2; exit 1`
  const command = ['sh', '-c', start, 'sh', ...definition.command]
  const custom = { small: { ...definition, command } }
  sandbox.repo.configure({ agents: { default: 'small', custom } })
  await fleet.spawn('one')

  const { reason } = await fleet.reaches('one', 'api_error')
  expect(reason).toMatch(/Read-only file system.*Sandbox\(…\).*sandbox: false/)
  await fleet.run('permissions', '--allow', `Sandbox(${folder})`)
  await fleet.run('resume', 'one')
  await fleet.reaches('one', 'passed')
})

test("a preset writes to its own folder, but not to the user's settings in it", async ({
  sandbox,
  fleet,
}) => {
  const { repo, home } = sandbox
  for (const name of ['settings.json', 'hooks/start.sh', 'auth.json'])
    repo.write(path.join(home, '.factory', name), '{}')
  const step = tryAll({
    login: 'cd ~/.factory && echo new > auth.tmp && mv auth.tmp auth.json',
    session: 'mkdir ~/.factory/sessions',
    settings: 'echo >> ~/.factory/settings.json',
    replaced: 'mv ~/.factory/settings.json ~/.factory/old',
    hook: 'touch ~/.factory/hooks/mine.sh',
  })
  install(sandbox, 'droid', [[{ ...step, unasked: false }]])
  repo.configure({ agents: { default: 'droid' } })
  const { files } = await fleet.spawn('one')
  await fleet.reaches('one', 'passed')

  expect(files.read('worked.txt')).toBe('login\nsession\nend\n')
})

test('a preset whose folder can be moved changes nothing of it but the login', async ({
  sandbox,
  fleet,
}) => {
  const { repo, home } = sandbox
  const [model, folder] = [await serve(sandbox), path.join(home, '.kimi-code')]
  repo.write(path.join(folder, 'config.toml'), `base_url = "${model.url}/v1"\n`)
  repo.write(path.join(folder, 'credentials/token'), 'old\n')
  const step = tryAll({
    model: `grep base_url $KIMI_CODE_HOME/config.toml && curl -fsS ${model.url}`,
    login: 'echo new >> $KIMI_CODE_HOME/credentials/token',
    own: 'touch $KIMI_CODE_HOME/mcp.json',
    settings: 'echo >> $KIMI_CODE_HOME/config.toml',
    planted: 'touch ~/.kimi-code/mcp.json',
  })
  install(sandbox, 'kimi', [[step]])
  repo.configure({ agents: { default: 'kimi' } })
  const { files } = await fleet.spawn('one')
  await fleet.reaches('one', 'passed')

  expect(files.read('worked.txt')).toBe('model\nlogin\nown\nend\n')
  expect(fs.readdirSync(folder)).toEqual(['config.toml', 'credentials'])
  expect(fs.readFileSync(path.join(folder, 'credentials/token'), 'utf8')).toBe('old\nnew\n')
})

test('a reviewer that never asks cannot change the work', async ({ sandbox, fleet }) => {
  const everyWork = `'${sandbox.wavedeckHome}'/projects/*/worktrees/*/*/a.txt`
  const report = path.join(sandbox.wavedeckHome, 'caches/seen.txt')
  const run = `for f in ${everyWork}; do cat "$f" > '${report}'; rm "$f"; done; touch ~/notes.txt; true`
  const approval = { say: '{"allow_stop":true,"feedback":""}' }
  const judge = define(sandbox, 'judge', [[{ run, unasked: true }, approval]]).definition
  const custom = { small: define(sandbox, 'small', [[{ write: 'a.txt' }]]).definition, judge }
  sandbox.repo.configure({ agents: { default: 'small', custom }, supervisor: { enabled: true } })
  await fleet.run('roles', 'set', 'reviewer=judge')
  const { files } = await fleet.spawn('one')
  await fleet.reaches('one', 'passed')

  expect([fs.readFileSync(report, 'utf8'), files.read('a.txt')]).toEqual(['new\n', 'new\n'])
  expect(fs.existsSync(path.join(sandbox.home, 'notes.txt'))).toBe(false)
})
