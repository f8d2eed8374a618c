import { spawn } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { engineEnded, filesIn } from '../reliability/crashes/invariants'
import { CHANGE, changeBranch, expect, isAlive, planFile, test } from '../support/fixtures'
import { canMount, SmallDisk } from '../support/small-disk'

const A = '01-A'
const HALF_DONE = '[ -e half.txt ] || { echo half > half.txt; hold; }'
const stateFiles = (sandbox, name: RegExp) =>
  filesIn(sandbox.wavedeckHome).filter((file) => name.test(file))

/** A run in which the first task is merged, and the second is stopped with work that is not committed. */
async function halfApplied(sandbox, fleet) {
  sandbox.repo.plan([
    { id: A, wave: 1 },
    {
      id: '02-B',
      wave: 2,
      script: `[ -e first.txt ] || { echo > first.txt; git add first.txt; git commit -qm First; }; ${HALF_DONE}`,
    },
  ])
  const apply = sandbox.start(['apply', CHANGE])
  await sandbox.agent.holding('02-B')
  await fleet.run('stop')
  await apply.finished
  await engineEnded(sandbox)
  sandbox.agent.release('02-B')
  return sandbox.repositoryAt(sandbox.agent.starts('02-B')[0].worktree)
}

async function expectFinished(
  sandbox,
  fleet,
  files = ['01-A.txt', 'first.txt', 'half.txt', '02-B.txt'],
) {
  await fleet.run('apply', CHANGE)
  expect(sandbox.repo.mergedFiles()).toEqual(expect.arrayContaining(files))
  expect(sandbox.agent.starts(A)).toHaveLength(1)
}

test('a full disk holds the run with a message, and it goes on when there is room @quick', async ({
  sandbox,
}) => {
  test.skip(!canMount(), 'It needs a mount namespace.')
  const disk = await SmallDisk.mount(sandbox)
  sandbox.repo.plan([
    { id: A, wave: 1, script: 'echo kept > kept.txt; tick; hold; exit 0' },
    { id: '02-B', wave: 2 },
  ])
  const apply = disk.start('apply', CHANGE)
  await sandbox.agent.holding(A)
  disk.shell('cat /dev/zero > "$WAVEDECK_HOME/ballast" || true')
  sandbox.agent.release(A)
  await apply.printed('The disk is full. Free some space.')
  expect(await sandbox.statuses()).toMatchObject({ '02-B': 'pending' })

  disk.shell('rm "$WAVEDECK_HOME/ballast"')
  await apply.finished
  expect(await disk.start('apply', CHANGE).finished).toMatchObject({ code: 0 })
  expect(sandbox.repo.mergedFiles()).toEqual(expect.arrayContaining(['kept.txt', '02-B.txt']))
})

test('a read-only folder is named, for the state and for the plan', async ({ sandbox }) => {
  test.skip(!canMount(), 'It needs a mount namespace.')
  const disk = await SmallDisk.mount(sandbox)
  sandbox.repo.plan([{ id: A, wave: 1 }])
  const failure = async () => {
    const { code, stdout, stderr } = await disk.start('apply', CHANGE).finished
    expect(code).not.toBe(0)
    return stdout + stderr
  }
  disk.shell('mount -o remount,bind,ro "$WAVEDECK_HOME"')
  expect(await failure()).toMatch(/state.*read-only disk\.\s+Make it writable/)

  const specs = JSON.stringify(sandbox.repo.file('.cc-spec'))
  disk.shell(`mount -o remount,bind,rw "$WAVEDECK_HOME"; mount --bind -o ro ${specs} ${specs}`)
  const apply = disk.start('apply', CHANGE)
  await apply.printed(/\.cc-spec.*read-only disk\.\s+Make it writable/)
  expect(sandbox.agent.starts()).toEqual([])

  disk.shell(`mount -o remount,bind,rw ${specs}`)
  await apply.finished
  expect(await disk.start('apply', CHANGE).finished).toMatchObject({ code: 0 })
})

test('damaged state comes back from its backup, then from Git, and a newer one is left alone', async ({
  sandbox,
  fleet,
}) => {
  await halfApplied(sandbox, fleet)
  await fleet.spawn('one', { prompt: 'Mend the login' })
  await fleet.reaches('one', 'passed')
  await engineEnded(sandbox)
  const listed = async () =>
    (await fleet.json('status')).map(({ id, reasonCode, worktree }) => [id, reasonCode, worktree])
  const before = await listed()
  await engineEnded(sandbox)

  for (const file of stateFiles(sandbox, /(record|one|project)\.json$/)) fs.writeFileSync(file, '')
  expect((await sandbox.run(['status'])).stderr).toContain('recovered from its backup')
  expect(await listed()).toEqual(before)
  await engineEnded(sandbox)

  for (const file of stateFiles(sandbox, /(record|one|project)\.json(\.bak)?$/))
    fs.writeFileSync(file, '{"version": 1, "rounds": \0\0')
  expect((await sandbox.run(['status'])).stderr).toContain('recovered from Git')
  expect((await listed()).map(([id, , worktree]) => [id, worktree])).toEqual(
    before.map(([id, , worktree]) => [id, worktree]),
  )
  expect((await fleet.status(`${CHANGE}/${A}`)).reasonCode).toBe('merged')
  expect(await fleet.json('rewind', 'one')).toHaveLength(2)
  expect(fs.readFileSync(stateFiles(sandbox, /one\.json$/)[0], 'utf8')).toContain(
    '"prompt": "Mend the login"',
  )
  await expectFinished(sandbox, fleet)
  await engineEnded(sandbox)

  const [record] = stateFiles(sandbox, /01-A.record\.json$/)
  fs.writeFileSync(record, '{"version": 3}')
  expect(await sandbox.run(['apply', CHANGE])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('a newer Wavedeck'),
  })
  expect(fs.readFileSync(record, 'utf8')).toBe('{"version": 3}')
})

test('a worktree that was deleted by hand is made again, with its commits', async ({
  sandbox,
  fleet,
}) => {
  fs.rmSync((await halfApplied(sandbox, fleet)).path, { recursive: true })
  expect((await sandbox.run(['recover', '--validate'])).stdout).toContain(
    `The worktree of ${CHANGE}/02-B has gone`,
  )
  await expectFinished(sandbox, fleet)
  expect(await fleet.run('logs', '02-B')).toContain('Its worktree had been deleted')
  expect(sandbox.repo.git('log', '--format=%s', changeBranch()).match(/^First$/gm)).toHaveLength(1)
})

test('a task branch and a change branch that were deleted by hand come back', async ({
  sandbox,
  fleet,
}) => {
  await halfApplied(sandbox, fleet)
  sandbox.repo.git('update-ref', '-d', `refs/heads/wavedeck/task/${CHANGE}/02-B`)
  sandbox.repo.git('branch', '-D', changeBranch())
  await expectFinished(sandbox, fleet)
  expect(await fleet.run('logs', '02-B')).toContain('Its branch had been deleted')
  expect(sandbox.repo.git('rev-list', '--max-parents=0', '--count', changeBranch())).toBe('1')
})

test('a repository that is moved takes its agents and worktrees along, even in mid-run', async ({
  sandbox,
  fleet,
}) => {
  const { repo } = sandbox
  repo.plan([
    { id: A, wave: 1 },
    { id: '02-B', wave: 2, script: HALF_DONE },
  ])
  await fleet.spawn('one', { script: HALF_DONE })
  const apply = sandbox.start(['apply', CHANGE])
  await Promise.all([sandbox.agent.holding('02-B'), sandbox.agent.holding('one')])
  const moved = sandbox.repositoryAt(path.join(sandbox.root, 'elsewhere'))
  fs.renameSync(repo.path, moved.path)
  await apply.finished
  await engineEnded(sandbox)

  const there = { cwd: moved.path }
  expect(await sandbox.run(['apply', CHANGE], there)).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('has moved from'),
  })
  expect(moved.mergedFiles()).toEqual(expect.arrayContaining(['01-A.txt', 'half.txt']))
  await sandbox.run(['resume', 'one'], there)
  await sandbox.run(['logs', 'one', '--follow'], there)
  expect(moved.git('show', 'wavedeck/agent/one:half.txt')).toBe('half')
  expect(sandbox.agent.starts(A)).toHaveLength(1)
})

test('a repository that is moved with no worktree left takes its trash along', async ({
  sandbox,
  fleet,
}) => {
  sandbox.repo.configure({})
  await fleet.spawn('one')
  await fleet.reaches('one', 'passed')
  await fleet.run('cleanup', 'one')
  await engineEnded(sandbox)
  const moved = sandbox.repositoryAt(path.join(sandbox.root, 'elsewhere'))
  fs.renameSync(sandbox.repo.path, moved.path)

  expect(await sandbox.run(['restore', 'one'], { cwd: moved.path })).toMatchObject({ code: 0 })
  expect(moved.git('ls-tree', '--name-only', 'wavedeck/agent/one')).toContain('one.txt')
})

test("a stale Git lock is cleared in our own worktree, and only named in the user's checkout", async ({
  sandbox,
  fleet,
}) => {
  const worktree = await halfApplied(sandbox, fleet)
  const locks = [
    worktree.git('rev-parse', '--git-path', 'index.lock'),
    sandbox.repo.file('.git/index.lock'),
  ]
  const longAgo = new Date('2001-01-01')
  for (const lock of locks) {
    fs.writeFileSync(lock, '')
    fs.utimesSync(lock, longAgo, longAgo)
  }
  await expectFinished(sandbox, fleet)

  const { stderr } = await sandbox.run(['land', CHANGE])
  expect(stderr).toMatch(/index\.lock: This lock keeps Git from going on[^]*delete the file/)
  fs.rmSync(locks[1])
  await fleet.run('land', CHANGE)
})

test('a sleep and a clock that jumps either way cost a task neither its lock nor its time', async ({
  sandbox,
  fleet,
}) => {
  const { repo, root } = sandbox
  repo.write(
    '../clock.cjs',
    `const Real = Date, now = () => Real.now() + Number(require('fs').readFileSync('${root}/offset', 'utf8'))
    globalThis.Date = class extends Real {
      constructor(...given) { given.length ? super(...given) : super(now()) }
      static now() { return now() }
    }`,
  )
  const jump = (days: number) => repo.write('../offset', String(days * 864e5))
  jump(0)
  sandbox.env.NODE_OPTIONS = `--require ${root}/clock.cjs`
  const tasks = [
    { id: A, wave: 1, script: 'hold' },
    { id: '02-B', wave: 2, script: 'hold' },
  ]
  repo.plan(tasks, {
    config: { subagent: { common: { timeout: 600_000 } }, lock: { timeout_minutes: 1 } },
  })
  const apply = sandbox.start(['apply', CHANGE])

  for (const [task, days] of [
    [A, 3],
    ['02-B', -3],
  ] as const) {
    await sandbox.agent.holding(task)
    const sleepers = [sandbox.enginePid(), sandbox.agent.starts(task)[0].pid, apply.pid]
    for (const pid of sleepers) process.kill(pid, 'SIGSTOP')
    jump(days)
    for (const pid of sleepers) process.kill(pid, 'SIGCONT')
    expect((await fleet.status(`${CHANGE}/${task}`)).state).toBe('running')
    sandbox.agent.release(task)
  }
  expect((await apply.finished).code).toBe(0)
  expect(sandbox.agent.starts()).toHaveLength(2)
})

test("a dead engine's pid, taken by another program, is never signalled", async ({
  sandbox,
  fleet,
}) => {
  sandbox.repo.plan([{ id: A, wave: 1, script: `trap '' HUP; ${HALF_DONE}` }])
  const apply = sandbox.start(['apply', CHANGE])
  await sandbox.agent.holding(A)
  const [engine, orphan] = [sandbox.enginePid(), sandbox.agent.starts()[0].pid]
  process.kill(engine, 'SIGKILL')
  await apply.finished

  const bystander = spawn('sleep', ['600'], { env: sandbox.env })
  const records = [
    ...filesIn(sandbox.wavedeckHome),
    ...filesIn(sandbox.repo.file('.cc-spec/locks')),
  ]
  const namesEngine = new RegExp(`("pid": ?)${engine}\\b`, 'g')
  const naming = records.filter((file) => fs.readFileSync(file, 'utf8').match(namesEngine))
  expect(naming.length).toBeGreaterThan(1)
  for (const file of naming)
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(namesEngine, `$1${bystander.pid}`))

  await fleet.run('apply', CHANGE)
  expect([isAlive(orphan), isAlive(bystander.pid)]).toEqual([false, true])
  expect(sandbox.repo.read(planFile())).toContain('completed')
})
