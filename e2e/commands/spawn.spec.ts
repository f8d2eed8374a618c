import fs from 'node:fs'
import net from 'node:net'
import { spawn as spawnInPty } from 'node-pty'
import { builtFile } from '../support/build'
import { CHANGE, expect, isAlive, test } from '../support/fixtures'
import { DETACHED } from '../support/processes'

test("a spawned agent passes the gate on its own branch, and the user's stays as it was @quick", async ({
  sandbox,
  fleet,
}) => {
  const { repo } = sandbox
  repo.configure({ gate: { checks: { second: 'test ! -e brief-1 || test -f second-try' } } })
  repo.commit()
  const before = repo.git('rev-parse', 'HEAD')
  const prompt = '修复 "login" $(touch pwned)\n- [ ] not a box'
  const script =
    'cp "$WAVEDECK_TASK_FILE" "brief-$WAVEDECK_ATTEMPT"; echo "attempt $WAVEDECK_ATTEMPT"; [ $WAVEDECK_ATTEMPT = 1 ] || touch second-try'
  const agent = await fleet.spawn('fix', { prompt, script })

  expect(agent).toMatchObject({ id: 'fix', branch: 'wavedeck/agent/fix' })
  expect(await fleet.reaches('fix', 'passed')).toMatchObject({
    name: 'fix',
    state: 'finished',
    worktree: agent.worktree,
  })
  expect(repo.git('show', `${agent.branch}:brief-1`)).toContain(prompt)
  expect(repo.git('show', `${agent.branch}:brief-2`)).toContain('test -f second-try')
  expect(agent.files.exists('pwned')).toBe(false)
  expect([repo.git('rev-parse', 'HEAD'), repo.git('status', '--porcelain')]).toEqual([before, ''])

  expect(await fleet.json('continue', 'fix', 'Also mend the logout')).toMatchObject({
    delivery: 'restarted',
  })
  expect(await fleet.run('logs', 'fix', '--follow')).toMatch(/attempt 1[^]*attempt 3[^]*Passed/)
  expect(repo.git('show', `${agent.branch}:brief-3`)).toContain('Also mend the logout')
  expect((await fleet.run('logs', 'fix', '-t', '1')).trim()).toBe(
    'Passed its checks, and is ready for your review',
  )

  agent.files.write('uncommitted', 'draft')
  const next = await fleet.spawn('next', { flags: ['--continue-from', 'fix'] })
  expect([next.files.exists('brief-3'), next.files.read('uncommitted')]).toEqual([true, 'draft'])
  const both = await sandbox.run(['spawn', 'Go on', '--continue-from', 'fix', '--base', 'main'])
  expect(both).toMatchObject({ code: 2, stderr: expect.stringContaining('cannot be used with') })
})

test('over the limit agents queue with planned tasks, and an urgent one goes first', async ({
  sandbox,
  fleet,
}) => {
  sandbox.repo.plan(
    [
      { id: '01-A', wave: 1, script: 'hold' },
      { id: '02-B', wave: 1 },
    ],
    { config: { subagent: { max_concurrent: 1 } } },
  )
  const apply = sandbox.start(['apply', CHANGE])
  await sandbox.agent.holding('01-A')
  await fleet.spawn('usual')
  await fleet.spawn('withdrawn')
  await fleet.spawn('urgent', { flags: ['--urgent'] })
  await fleet.reaches('urgent', 'waits_for_slot')
  await fleet.run('kill', 'withdrawn')

  sandbox.agent.release('01-A')
  expect((await apply.finished).code).toBe(0)
  await fleet.reaches('usual', 'passed')
  expect(sandbox.agent.starts().map(({ task }) => task)).toEqual([
    '01-A',
    'urgent',
    '02-B',
    'usual',
  ])
  expect((await fleet.status('withdrawn')).reasonCode).toBe('stopped')
  expect((await fleet.status(`${CHANGE}/01-A`)).state).toBe('finished')
})

test('kill ends a detached server that ignores SIGTERM, and nothing else @quick', async ({
  sandbox,
  fleet,
}) => {
  const { repo, root } = sandbox
  repo.configure()
  repo.write(
    '../server.js',
    `for (const name of ['SIGTERM', 'SIGHUP']) process.on(name, () => {})
    require('net').createServer().listen(process.env.WAVEDECK_PORT, '127.0.0.1', () =>
      require('fs').writeFileSync('${root}/server.json', JSON.stringify([process.pid, process.env.WAVEDECK_PORT])))`,
  )
  const tidy = `trap 'echo > "${root}/tidied-$WAVEDECK_TASK_ID"; exit 1' TERM HUP; hold`
  await fleet.spawn('serving', { script: `${DETACHED} node ${root}/server.js & ${tidy}` })
  await fleet.spawn('other', { script: tidy })
  await Promise.all(['serving', 'other'].map((id) => sandbox.agent.holding(id)))
  await expect
    .poll(() => repo.exists('../server.json') && repo.read('../server.json'))
    .toMatch(/]$/)
  const [pid, port] = JSON.parse(repo.read('../server.json'))

  await fleet.run('kill', 'serving')
  expect(isAlive(pid)).toBe(false)
  await new Promise<void>((resolve, reject) => {
    const server = net.createServer().on('error', reject)
    server.listen(Number(port), '127.0.0.1', () => server.close(() => resolve()))
  })
  expect(repo.exists('../tidied-serving')).toBe(true)
  expect((await fleet.json('cleanup', '--all')).removed).toMatchObject([{ id: 'serving' }])
  expect(isAlive(sandbox.agent.starts('other')[0].pid)).toBe(true)

  await fleet.run('kill', 'other', '--force')
  expect(isAlive(sandbox.agent.starts('other')[0].pid)).toBe(false)
  expect(repo.exists('../tidied-other')).toBe(false)
})

test('attach shows the real terminal, passes keys on, and detaches', async ({ sandbox, fleet }) => {
  sandbox.repo.configure()
  await fleet.spawn('asking', {
    script: 'echo "Your name?"; read name; echo "Hello $name, $(stty size)"; hold',
  })
  await fleet.reaches('asking', 'working')
  expect((await sandbox.run(['attach', 'asking'])).stderr).toContain('needs a terminal')

  const options = { cwd: sandbox.repo.path, env: sandbox.env, cols: 91, rows: 33 }
  const pty = spawnInPty(process.execPath, [builtFile('main/cli.js'), 'attach'], options)
  let screen = ''
  pty.onData((data) => (screen += data))
  const exited = new Promise((resolve) => pty.onExit(resolve))
  await expect.poll(() => screen).toContain('Your name?')
  pty.write('世界\r')
  await expect.poll(() => screen).toContain('Hello 世界, 33 91')
  pty.write('\x1d')
  expect(await exited).toMatchObject({ exitCode: 0 })
  expect((await fleet.status('asking')).state).toBe('running')
  expect(await fleet.json('stop')).toEqual({ stopped: ['asking'] })
})

test('an agent starts on a base, an existing branch or a worktree of the user', async ({
  sandbox,
  fleet,
}) => {
  const { repo } = sandbox
  repo.git('branch', '-m', 'trunk')
  repo.git('switch', '-qc', 'release')
  repo.write('released.txt', '1.0')
  repo.commit()
  repo.git('switch', '-q', 'trunk')
  repo.configure()
  // The remote's HEAD points at a branch that is gone, and nothing is pushed.
  repo.git('remote', 'add', 'origin', `${sandbox.root}/nowhere.git`)
  repo.git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/deleted')
  repo.git('worktree', 'add', '-q', '-b', 'mine', '../mine')
  repo.write('../mine/half-done.txt', 'mine')

  expect(
    (await fleet.spawn('based', { flags: ['--base', 'release'] })).files.exists('released.txt'),
  ).toBe(true)
  await fleet.spawn('joined', { flags: ['-b', 'release'] })
  expect((await fleet.spawn('guest', { flags: ['--worktree', '../mine'] })).branch).toBe('mine')
  for (const id of ['based', 'joined', 'guest']) await fleet.reaches(id, 'passed')
  await fleet.run('cleanup', '--all')
  expect(repo.git('show', 'release:joined.txt')).toBe('joined')
  expect(fs.readdirSync(repo.file('../mine'))).toEqual(
    expect.arrayContaining(['guest.txt', 'half-done.txt']),
  )

  const refusals = [
    [['--base', 'nope'], 'no branch or commit "nope"'],
    [['-b', 'trunk'], 'trunk is checked out'],
    [['-b', 'a..b'], 'does not take "a..b"'],
    [['--worktree', '.'], 'your own checkout'],
    [['-n', '../up'], 'it is a path'],
    [['--agent', 'nobody'], 'no agent "nobody"'],
    [['--image', 'README.md'], 'not a PNG'],
  ] as const
  for (const [flags, cause] of refusals) {
    expect(await sandbox.run(['spawn', 'Do it', ...flags])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(cause),
    })
  }
  expect(await fleet.json('status')).toEqual([])

  const empty = sandbox.createRepository('empty', { empty: true })
  expect((await sandbox.run(['spawn', 'Do it'], { cwd: empty.path })).stderr).toContain(
    'Make a first commit',
  )
})

test('the radar tells tasks that would conflict from those that only share a file', async ({
  sandbox,
  fleet,
}) => {
  sandbox.repo.write(
    'src/shared.txt',
    Array.from({ length: 20 }, (_, line) => `line ${line}\n`).join(''),
  )
  sandbox.repo.configure()
  sandbox.repo.commit()
  const edit = (line, to) => `perl -pi -e 's/^line ${line}$/${to}/' src/shared.txt`
  await fleet.spawn('top', { script: `${edit(1, 'top')}; hold` })
  await fleet.spawn('bottom', {
    script: `${edit(18, 'bottom')}; hold again; ${edit(1, 'mine')}; hold`,
  })
  await fleet.spawn('apart', { script: 'echo > apart.txt; hold' })

  const overlaps = async () => (await fleet.status('top')).overlaps
  await expect.poll(overlaps).toEqual([{ id: 'bottom', files: ['src/shared.txt'], conflicts: [] }])
  sandbox.agent.release('again')
  await expect.poll(overlaps).toMatchObject([{ conflicts: ['src/shared.txt'] }])
  expect(await fleet.run('status')).toContain('bottom and top would conflict in src/shared.txt')
  await fleet.run('kill', 'bottom')
  expect(await overlaps()).toEqual([])
})

test('config reads and sets keys, and refuses what would break the file', async ({
  sandbox,
  fleet,
}) => {
  const file = '.cc-spec/config.yaml'
  sandbox.repo.write(file, '# Ours\r\ngate:\r\n  max_rounds: 4 # enough\r\n')
  await fleet.run(
    'config',
    '-s',
    'gate.checks.test=npm test -- --x=1',
    '-s',
    'agent.maxConcurrent=2',
    '-s',
    'worktree.copy=[.env, .npmrc]',
  )
  expect(await fleet.json('config')).toMatchObject({
    'gate.checks.test': 'npm test -- --x=1',
    'subagent.max_concurrent': 2,
    'worktree.copy': ['.env', '.npmrc'],
    'agents.skip_permissions': false,
    'logs.keep_days': 7,
  })
  const text = sandbox.repo.read(file)
  expect(text).toContain('# Ours\r\ngate:\r\n  max_rounds: 4 # enough\r\n')

  expect((await sandbox.run(['config', '-s', 'gate.max_rounds=many'])).stderr).toContain(
    'whole number',
  )
  expect((await sandbox.run(['config', '-g', 'gate.max_round'])).stderr).toContain(
    'Did you mean "max_rounds"',
  )
  expect(sandbox.repo.read(file)).toBe(text)
  await fleet.run('config', '-s', 'gate.max_rounds=', '-s', 'agents.skip_permissions=true')
  expect(await fleet.run('config', '-g', 'gate.max_rounds')).toBe('3\n')
  expect(await fleet.run('status')).toContain('Permissions are skipped')
})

test('doctor names what is missing or logged out, with the remedy', async ({ sandbox, fleet }) => {
  const { code, stdout } = await sandbox.run(['doctor'])
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(/Claude Code \d.*not logged in.*\n.*claude auth login/),
  ])

  await sandbox.scriptModel(() => ({ text: 'Unused' }))
  expect(await fleet.json('doctor')).toMatchObject([
    { name: 'Git', status: 'ok' },
    { name: 'Claude Code', status: 'ok' },
    ...Array(3).fill({ status: 'warning', remedy: expect.stringContaining('npm install') }),
    { name: 'Sandbox', status: 'ok' },
    { name: 'GitHub CLI', status: 'warning', remedy: 'Run `gh auth login`.' },
  ])
})

test('following the log of a queued task waits for it, and prints as it works', async ({
  sandbox,
  fleet,
}) => {
  const { repo, agent } = sandbox
  const tasks = [
    { id: '01-A', wave: 1, script: 'hold' },
    { id: '02-B', wave: 1, script: 'echo "at work"; hold' },
  ]
  repo.plan(tasks, { config: { subagent: { max_concurrent: 1 } } })
  const apply = sandbox.start(['apply', CHANGE])
  await agent.holding('01-A')
  const logs = sandbox.start(['logs', '02-B', '--follow'])
  await fleet.reaches(`${CHANGE}/01-A`, 'working')

  agent.release('01-A')
  await logs.printed('at work')
  agent.release('02-B')
  expect([(await apply.finished).code, (await logs.finished).code]).toEqual([0, 0])
})
