import fs from 'node:fs'
import path from 'node:path'
import { Client } from '../support/client'
import { CHANGE, changeBranch, expect, planFile, test } from '../support/fixtures'

test("the user's checkout is unchanged by merge, failure, stop, rework and accept @quick", async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  repo.plan([
    { id: 'MERGES', wave: 1, script: 'echo agent | tee README.md > untracked.txt' },
    { id: 'FAILS', wave: 1, script: 'echo half > half.txt; exit 0' },
    { id: 'STOPS', wave: 1, script: 'hold' },
  ])
  repo.write('README.md', 'staged\n')
  repo.git('add', 'README.md')
  repo.write('README.md', 'unstaged\n')
  repo.write('untracked.txt', 'mine\n')
  const checkout = () => ({
    index: fs.readFileSync(repo.file('.git/index')).toString('base64'),
    files: ['README.md', 'untracked.txt', '.git/HEAD', '.git/config'].map((it) => repo.read(it)),
    names: fs.readdirSync(repo.path),
    refs: repo.git('for-each-ref', 'refs/heads/main', 'refs/stash'),
  })
  const before = checkout()

  const client = await Client.open(sandbox)
  await client.run()
  await client.reaches('MERGES', 'merged')
  await client.reaches('FAILS', 'gate_failed')
  await agent.holding('STOPS')
  await client.call('run.stop')
  await client.call('run.wait')
  expect(checkout()).toEqual(before)

  await client.call('task.rework', { task: 'MERGES', note: '' })
  await client.call('task.accept', { task: 'FAILS', why: 'Good enough' })
  await client.call('run.wait')
  expect(agent.starts('MERGES')).toHaveLength(2)
  expect([repo.merged('untracked.txt'), repo.merged('half.txt')]).toEqual(['agent', 'half'])
  expect(checkout()).toEqual(before)
})

test("every program gets the user's environment, and none of ours @quick", async ({ sandbox }) => {
  const { repo } = sandbox
  const kept = { HTTPS_PROXY: 'http://127.0.0.1:9', CLAUDE_CONFIG_DIR: sandbox.home }
  const leaked = ['ELECTRON_RUN_AS_NODE', 'NODE_ENV', 'APPIMAGE', 'APPDIR', 'ARGV0', 'OWD']
  Object.assign(sandbox.env, kept, Object.fromEntries(leaked.map((name) => [name, '1'])))
  const dump = (name) => `env > "$HOME/${name}.env"`
  const dumped = (name) => fs.readFileSync(path.join(sandbox.home, `${name}.env`), 'utf8')
  repo.plan([{ id: 'A', wave: 0, script: dump('agent') }], {
    config: { worktree: { setup: dump('setup') }, gate: { checks: { test: dump('check') } } },
  })
  const hooks = ['post-checkout', 'pre-commit']
  for (const hook of hooks) repo.installHook(hook, dump(hook))

  const client = await Client.open(sandbox)
  await client.run()
  await client.reaches('A', 'merged')
  const { terminal } = await client.call('shell.open', { at: { change: CHANGE, task: 'A' } })
  await client.call('terminal.input', { terminal, data: `${dump('shell')}; touch ../done\r` })
  const { worktree } = await client.task('A')
  await expect.poll(() => fs.existsSync(path.join(worktree, '../done'))).toBe(true)

  for (const program of ['agent', 'setup', 'check', 'shell', ...hooks]) {
    const lines = dumped(program).split('\n')
    const leaks = lines.filter((line) => leaked.includes(line.split('=')[0]))
    expect(leaks, program).toEqual([])
    for (const [name, value] of Object.entries(kept)) expect(lines).toContain(`${name}=${value}`)
  }
})

test('an agent has a terminal, its variables, and the environment of the command', async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  const script = '[ -t 0 ] && [ -t 1 ] && env > $WAVEDECK_TASK_ID.env'
  repo.plan(['A', 'B'].map((id) => ({ id, wave: 1, script })))
  // The engine is started by someone else, with another environment.
  await Client.open(sandbox)
  expect((await sandbox.run(['apply', CHANGE], { env: { TYPED: 'here' } })).code).toBe(0)

  const [a, b] = ['A.env', 'B.env'].map((file) => {
    const lines = repo.merged(file).split('\n')
    return Object.fromEntries(lines.map((line) => line.split('=')))
  })
  const [{ worktree }] = agent.starts('A')
  expect(worktree.startsWith(sandbox.wavedeckHome)).toBe(true)
  expect(a).toMatchObject({
    TYPED: 'here',
    WAVEDECK_CHANGE: CHANGE,
    WAVEDECK_TASK_ID: 'A',
    WAVEDECK_TASK_FILE: path.join(worktree, '.wavedeck/task.md'),
    WAVEDECK_ATTEMPT: '1',
    WAVEDECK_PORT: expect.stringMatching(/^\d+$/),
  })
  expect(a.WAVEDECK_PORT).not.toBe(b.WAVEDECK_PORT)
})

test("an agent's edits to .cc-spec never count and never merge", async ({ sandbox }) => {
  const { repo } = sandbox
  const script = `
    echo 'gate: { checks: {} }' > .cc-spec/config.yaml
    git add --all --force; git commit --quiet --message 'Loosen the gate'
    rm -f ${planFile()}; echo new > .cc-spec/new.md
    [ $WAVEDECK_ATTEMPT = 1 ] || touch proof`
  repo.plan([{ id: 'A', wave: 0, script }], {
    config: { gate: { checks: { proof: 'test ! -e A.txt || test -e proof' } } },
  })
  const { code, stdout } = await sandbox.run(['apply', CHANGE])
  expect(stdout).toContain('test -e proof` exited with 1')
  expect(code).toBe(0)
  expect(repo.git('diff', '--name-only', 'main', changeBranch())).toBe('A.txt\nproof')
})
