import fs from 'node:fs'
import path from 'node:path'
import { Client } from '../support/client'
import { CHANGE, expect, isAlive, test } from '../support/fixtures'

const REPORT = `.cc-spec/changes/${CHANGE}/checklist-result.md`

test('evidence names its run, can be run again, and is voided by a new commit @quick', async ({
  sandbox,
}) => {
  const { repo } = sandbox
  const command = 'echo looked; test -e "$HOME/ready" || exit 3'
  const items = ['Implement it', `Unit tests pass (verify: \`${command}\`)`]
  repo.plan([{ id: 'A', wave: 0, items }], { config: { gate: { max_rounds: 1 } } })
  const client = await Client.open(sandbox)
  await client.run()

  const task = await client.reaches('A', 'gate_failed')
  const worktree = sandbox.repositoryAt(task.worktree)
  const commit = worktree.git('rev-parse', 'HEAD')
  const [claimed, { kind, run }] = task.checklist.map(({ evidence }) => evidence)
  expect([task.score.total, claimed.kind, kind]).toEqual([100, 'self-reported', 'ran'])
  expect(run).toMatchObject({ command, commit, exitCode: 3, outcome: 'failed' })
  expect(run.durationMs).toBeGreaterThan(0)
  expect((await client.call('check.log', { task: 'A', run: run.id })).text).toContain('looked')
  expect((await sandbox.run(['checklist', CHANGE])).code).toBe(1)
  expect(repo.read(REPORT)).toContain(`exit 3, on commit ${commit.slice(0, 7)}`)

  repo.write(path.join(sandbox.home, 'ready'), '')
  const rerun = await client.call('check.rerun', { task: 'A', run: run.id })
  expect(rerun).toMatchObject({ commit, outcome: 'passed' })
  expect((await client.task('A')).checklist[1].evidence.run.id).toBe(rerun.id)
  expect(repo.mergedFiles()).not.toContain('A.txt')

  worktree.write('other.txt', 'new\n')
  worktree.commit('Change something')
  await expect.poll(async () => (await client.task('A')).verdict.outdatedBy).toBe('commit')
  expect((await client.task('A')).checklist[1].evidence.kind).toBe('self-reported')
})

test('a timeout is reported as one, and ends a child that detached', async ({ sandbox }) => {
  const { repo } = sandbox
  const detach = `
    const child = require('child_process').spawn('sleep', ['600'], { detached: true, stdio: 'ignore' })
    child.unref()
    require('fs').writeFileSync(process.env.HOME + '/pid', String(child.pid))`
  repo.write('detach.js', detach)
  const items = ['It works (verify: `node detach.js; sleep 600`)']
  const gate = { max_rounds: 1, timeout_seconds: 3 }
  repo.plan([{ id: 'A', wave: 0, items }], { config: { gate } })
  const client = await Client.open(sandbox)
  await client.run()

  const { reason, rounds } = await client.reaches('A', 'gate_failed')
  expect(reason.text).toContain('timed out after')
  expect(rounds[0].checks).toMatchObject([{ outcome: 'timeout', exitCode: null }])
  expect(isAlive(Number(repo.read(path.join(sandbox.home, 'pid'))))).toBe(false)
})

test("the checkout's commands judge the work, and feedback holds the end of the log", async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  const script = `
    if [ $WAVEDECK_ATTEMPT = 1 ]; then
      echo 'gate: { checks: { unit: "true" } }' > .cc-spec/config.yaml
      touch broken
    else
      cp "$WAVEDECK_TASK_FILE" brief.md
      rm broken
    fi`
  const unit = 'test ! -e broken || { seq -f "line %g." 5000; exit 1; }'
  repo.plan([{ id: 'A', wave: 0, script }], { config: { gate: { checks: { unit } } } })

  expect((await sandbox.run(['apply', CHANGE])).code).toBe(0)
  expect(agent.starts()).toHaveLength(2)
  const [, feedback] = repo.merged('brief.md').split('## Feedback')
  expect(feedback).toContain(`\`${unit}\` exited with 1`)
  expect(feedback).toContain('line 5000.')
  expect(feedback).not.toContain('line 1.')
  expect(repo.merged('.cc-spec/config.yaml')).toBe(repo.read('.cc-spec/config.yaml').trimEnd())
})

test('an npm project is set up for tasks and merges, and again for a new lockfile @quick', async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  fs.symlinkSync(path.join(path.dirname(process.execPath), 'npm'), path.join(sandbox.bin, 'npm'))
  for (const name of ['offline', 'audit', 'fund', 'update_notifier'])
    sandbox.env[`npm_config_${name}`] = String(name === 'offline')
  for (const name of ['first', 'second']) {
    repo.write(`vendor/${name}/package.json`, JSON.stringify({ name, version: '1.0.0' }))
    repo.write(`vendor/${name}/index.js`, '')
  }
  const root = { name: 'app', dependencies: { first: 'file:vendor/first' } }
  const packages = {
    '': root,
    'node_modules/first': { resolved: 'vendor/first', link: true },
    'vendor/first': { version: '1.0.0' },
  }
  repo.write('package.json', JSON.stringify(root))
  repo.write('package-lock.json', JSON.stringify({ lockfileVersion: 3, packages }))
  repo.write('.gitignore', 'node_modules\n')
  repo.write(
    'check.js',
    `Object.keys(require('./package.json').dependencies).map((n) => require(n))`,
  )
  const config = {
    worktree: { copy: ['.env'], setup: 'npm ci && echo "$PWD" >> "$HOME/set-up"' },
    gate: { checks: { unit: 'node check.js && grep -q KEY .env' } },
  }
  const upgrade = 'hold; npm install --package-lock-only ./vendor/second'
  repo.plan(
    [
      { id: 'PLAIN', wave: 1, script: 'hold' },
      { id: 'UPGRADE', wave: 1, script: upgrade },
    ],
    { config },
  )
  repo.write('.env', 'KEY=1\n')
  const client = await Client.open(sandbox)
  await client.run()

  await client.reaches('UPGRADE', 'working')
  await client.sees('UPGRADE', '$ echo')
  agent.release('PLAIN')
  await client.reaches('PLAIN', 'merged')
  agent.release('UPGRADE')
  const { rounds } = await client.reaches('UPGRADE', 'merged')

  const runs = rounds.flatMap(({ checks }) => checks)
  expect(runs.map(({ tree, name }) => `${tree} ${name}`)).toEqual(['merged unit'])
  // The check needs every dependency, so it passed only because set-up followed the lockfile.
  expect(repo.merged('package.json')).toContain('second')
  const folders = repo.read(path.join(sandbox.home, 'set-up')).trim().split('\n')
  const names = folders.map((folder) => path.basename(folder))
  expect(names.filter((name) => name === 'PLAIN')).toHaveLength(1)
  // Three commits were checked, and only two sets of dependencies were installed for them.
  expect(names.filter((name) => !['PLAIN', 'UPGRADE'].includes(name))).toHaveLength(2)
  expect(repo.git('log', '--all', '--format=%h', '--', '.env')).toBe('')
})

test("a check that already fails starts no agent, until the user's commit mends it @quick", async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  const config = {
    worktree: { copy: ['.env'], setup: 'touch generated' },
    gate: { checks: { unit: 'cat generated schema.sql && grep right .env' } },
  }
  repo.write('.gitignore', '.env\n')
  repo.write('.env', 'wrong\n')
  repo.plan([{ id: 'A', wave: 0 }], { config })

  const { code, stderr } = await sandbox.run(['apply', CHANGE])
  expect(stderr).toMatch(/already fails on wavedeck\/change\/add-tags[^]*schema.sql: No such file/)
  expect([code, agent.starts()]).toEqual([1, []])

  repo.write('schema.sql', '')
  repo.write('.env', 'right\n')
  repo.commit('Add the schema')
  expect(await sandbox.run(['apply', CHANGE])).toMatchObject({ code: 0, stderr: '' })
})

test('--despite-failing-checks starts the agents, and their gate still holds', async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  const script = '[ $WAVEDECK_ATTEMPT = 1 ] || touch mended'
  repo.plan([{ id: 'A', wave: 0, script }], { config: { gate: { checks: { unit: 'ls mended' } } } })
  expect((await sandbox.run(['apply', CHANGE, '--despite-failing-checks'])).code).toBe(0)
  expect(agent.starts()).toHaveLength(2)
})

test('a failed checklist starts apply again only with scoring.auto_retry', async ({ sandbox }) => {
  const { repo, agent } = sandbox
  repo.plan([
    { id: 'SHORT', wave: 1, status: 'completed' },
    { id: 'WHOLE', wave: 1, status: 'completed', items: ['[x] Implement it'] },
  ])
  expect([(await sandbox.run(['checklist', CHANGE])).code, agent.starts()]).toEqual([1, []])

  repo.configure({ scoring: { auto_retry: true } })
  const { code, stdout } = await sandbox.run(['checklist', CHANGE, '--json'])
  expect([code, JSON.parse(stdout).passed]).toEqual([0, true])
  expect(agent.starts().map(({ task }) => task)).toEqual(['SHORT'])
})
