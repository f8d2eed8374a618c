import fs from 'node:fs'
import os from 'node:os'
import { Client } from '../support/client'
import { CHANGE, changeBranch, expect, isAlive, test } from '../support/fixtures'
import { shareThroughRemote } from './machines'

const sharing = (lock = {}, more = {}) => ({
  config: { lock: { use_git_commit: true, ...lock }, ...more },
})
const ONE_AT_ONCE = { subagent: { max_concurrent: 1 } }
/** Holds on the first machine only. */
const HOLD_FIRST = 'case $PWD in *other-state*) ;; *) echo half > partial.txt; hold ;; esac'

test('two clones share a plan, show who has what, and each end with all of it proved @quick', async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  repo.plan(
    [
      { id: 'A', wave: 1, script: 'hold' },
      { id: 'B', wave: 1, script: 'hold', items: ['Write it (verify: `test -e B.txt`)'] },
      { id: 'C', wave: 2, script: 'test -e A.txt -a -e B.txt || exit 1' },
    ],
    sharing({}, ONE_AT_ONCE),
  )
  const { remote, first, clone, refs, merges } = shareThroughRemote(sandbox)
  const other = clone('other')
  const main = repo.git('rev-parse', 'main')

  const window = await Client.open(sandbox)
  await expect(window.call('lock.refresh')).rejects.toThrow('consent_required')
  expect(await window.call('consent.list')).toContainEqual(
    expect.objectContaining({ kind: 'remote', value: 'origin', approved: false }),
  )
  expect(refs()).toEqual(['refs/heads/main'])

  const here = first.apply()
  await agent.holding('A')
  const there = other.apply()
  await agent.holding('B')
  const { holder, reason } = await window.reaches('B', 'locked')
  expect(holder.host).toBe(os.hostname())
  expect(reason.text).toContain(`${holder.agent} on ${holder.host} since`)
  expect(await first.json('status')).toContainEqual(expect.objectContaining({ holder }))

  agent.release('A', 'B')
  for (const { finished } of [here, there])
    expect(await finished).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('3 of 3 tasks merged'),
    })
  expect(agent.starts()).toHaveLength(3)
  expect(merges()).toHaveLength(3)
  for (const machine of [first, other]) {
    expect(machine.repo.git('rev-parse', changeBranch())).toBe(
      remote.git('rev-parse', changeBranch()),
    )
    expect(machine.repo.git('rev-parse', 'main')).toBe(main)
  }
  expect(refs().filter((ref) => ref.startsWith('refs/heads/'))).toEqual([
    'refs/heads/main',
    `refs/heads/${changeBranch()}`,
  ])
  expect(await window.task('B')).toMatchObject({
    reason: { code: 'merged' },
    holder: null,
    checklist: [{ checked: true, evidence: { kind: 'ran', run: { outcome: 'passed' } } }],
  })

  const late = clone('late')
  expect(await late.apply().finished).toMatchObject({ code: 0 })
  expect(late.starts()).toEqual([])
})

test('a failure elsewhere ends the wait, and running again tries it here', async ({ sandbox }) => {
  const script = 'case $PWD in *other-state*) ;; *) hold; exit 3 ;; esac'
  sandbox.repo.plan(
    [
      { id: 'A', wave: 1, script },
      { id: 'B', wave: 2 },
    ],
    sharing(),
  )
  const { first, clone } = shareThroughRemote(sandbox)
  const other = clone('other')

  const here = first.apply()
  await sandbox.agent.holding('A')
  const skipped = await other.apply('--skip-locked').finished
  expect(skipped).toMatchObject({ code: 1, stderr: expect.stringContaining('Locked by agent-') })
  const there = other.apply()
  await there.printed(/Locked by/)
  sandbox.agent.release('A')
  expect(await here.finished).toMatchObject({ code: 1 })
  expect(await there.finished).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Failed on .*Crashed/),
  })
  expect(await other.statuses()).toEqual({ A: 'failed', B: 'pending' })
  expect(other.starts()).toEqual([])

  expect(await other.apply().finished).toMatchObject({ code: 0 })
  expect(await first.apply().finished).toMatchObject({ code: 0 })
  expect(await first.statuses()).toEqual({ A: 'completed', B: 'completed' })
})

test('a lock taken by force stops its agent, whose machine says so and waits for the result', async ({
  sandbox,
}) => {
  const { agent, repo } = sandbox
  const script = `${HOLD_FIRST}; hold taker`
  repo.plan([{ id: 'A', wave: 1, script }], sharing())
  const { first, clone, merges } = shareThroughRemote(sandbox)
  const here = first.apply()
  await agent.holding('A')

  const there = clone('other').apply('--force-unlock', 'A')
  await here.printed(/Stopped here, because agent-\w+ on .* took its lock/)
  const [{ pid, worktree }] = first.starts()
  await expect.poll(() => isAlive(pid)).toBe(false)
  agent.release('taker')
  for (const { finished } of [here, there]) expect(await finished).toMatchObject({ code: 0 })
  expect(merges()).toHaveLength(1)
  expect(repo.mergedFiles()).not.toContain('partial.txt')
  expect(fs.existsSync(`${worktree}/partial.txt`)).toBe(true)
})

test('a machine that sleeps in the middle of its merge is taken over after the lease, and fenced out', async ({
  sandbox,
}) => {
  const { agent, repo } = sandbox
  repo.plan(
    [{ id: 'A', wave: 1, script: `${HOLD_FIRST}; case $PWD in *other-state*) hold taker ;; esac` }],
    sharing({ timeout_minutes: 0.1 }),
  )
  const { first, clone, merges, record, remote } = shareThroughRemote(sandbox)
  const other = clone('other')
  const here = first.apply()
  await agent.holding('A')
  const there = other.apply()
  await there.printed(/Locked by/)

  // While it renews, it keeps the lock for longer than a lease.
  const { agent: holder } = record('A')
  const records = () =>
    Number(remote.git('rev-list', '--count', `refs/wavedeck/locks/${CHANGE}/tasks/A`))
  const before = records()
  await expect.poll(records, { timeout: 40_000 }).toBeGreaterThan(before + 3)
  expect(record('A').agent).toBe(holder)

  repo.installHook('pre-push', agent.holdCommand('push'))
  agent.release('A')
  await agent.holding('push')
  const engine = sandbox.enginePid()
  process.kill(engine, 'SIGSTOP')
  try {
    await agent.holding('taker')
    // The branch has not moved, so nothing but the lock can refuse this push.
    agent.release('push')
  } finally {
    process.kill(engine, 'SIGCONT')
  }
  await here.printed(/took its lock|could not be renewed/)
  expect(merges()).toEqual([])
  agent.release('taker')
  for (const { finished } of [here, there]) expect(await finished).toMatchObject({ code: 0 })
  expect(merges()).toHaveLength(1)
  expect(repo.mergedFiles()).not.toContain('partial.txt')
})

test('after a kill, the next engine takes back the lock that it needs, and frees the other', async ({
  sandbox,
}) => {
  const { agent, repo } = sandbox
  const script = '[ $WAVEDECK_ATTEMPT != 1 ] || { echo half > partial.txt; hold; }; hold again'
  repo.plan(
    ['A', 'B'].map((id) => ({ id, wave: 1, script })),
    sharing(),
  )
  const { first, record } = shareThroughRemote(sandbox)
  const killed = first.apply()
  await Promise.all([agent.holding('A'), agent.holding('B')])
  process.kill(sandbox.enginePid(), 'SIGKILL')
  await killed.finished

  const apply = first.apply('--max-concurrent', '1')
  await agent.holding('again')
  await expect
    .poll(() => ['A', 'B'].map((id) => record(id).state.kind))
    .toEqual(['held', 'released'])
  agent.release('again')
  expect(await apply.finished).toMatchObject({ code: 0 })
  expect(repo.mergedFiles()).toContain('partial.txt')
})

test('an agent is stopped once its lease cannot be renewed', async ({ sandbox }) => {
  sandbox.repo.plan([{ id: 'A', wave: 1, script: 'hold' }], sharing({ timeout_minutes: 0.05 }))
  const { first, remote } = shareThroughRemote(sandbox)
  const apply = first.apply()
  await sandbox.agent.holding('A')
  fs.renameSync(remote.path, `${remote.path}.away`)
  expect(await apply.finished).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('its lock could not be renewed'),
  })
  expect(isAlive(first.starts()[0].pid)).toBe(false)
})

test('without its remote nothing starts, and a merge waits for it to come back', async ({
  sandbox,
}) => {
  const { agent, repo } = sandbox
  repo.plan([{ id: 'A', wave: 1, script: 'hold' }], sharing())
  expect(await sandbox.run(['apply', CHANGE])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('has no remote "origin"'),
  })

  const { first, remote, merges, hook } = shareThroughRemote(sandbox)
  const away = `${remote.path}.away`
  fs.renameSync(remote.path, away)
  expect(await first.apply().finished).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('could not be reached'),
  })
  fs.renameSync(away, remote.path)
  hook('pre-receive', 'echo "Closed for the night" >&2; exit 1')
  expect(await first.apply().finished).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Closed for the night'),
  })
  expect(agent.starts()).toEqual([])

  hook('pre-receive', 'exit 0')
  const apply = first.apply()
  await agent.holding('A')
  fs.renameSync(remote.path, away)
  agent.release('A')
  await apply.printed(/Waits for origin: The remote could not be reached/)
  expect(repo.mergedFiles()).not.toContain('A.txt')
  fs.renameSync(away, remote.path)
  expect(await apply.finished).toMatchObject({ code: 0 })
  expect(merges()).toHaveLength(1)
  expect(agent.starts()).toHaveLength(1)
})

test('a remote that takes only branches, and loses every answer, still runs each task once', async ({
  sandbox,
}) => {
  const tasks = ['A', 'B', 'C'].map((id) => ({ id, wave: 1 }))
  sandbox.repo.plan(tasks, sharing({}, ONE_AT_ONCE))
  const { first, clone, hook, refs, merges } = shareThroughRemote(sandbox)
  hook('update', 'case $1 in refs/heads/*) ;; *) exit 1 ;; esac')
  // The refs have moved by then, and the client has not been told.
  hook('reference-transaction', 'cat > /dev/null; [ "$1" != committed ] || kill -9 $PPID')

  const runs = [first, clone('other')].map((machine) => machine.apply().finished)
  expect(await Promise.all(runs)).toMatchObject([{ code: 0 }, { code: 0 }])
  expect(sandbox.agent.starts()).toHaveLength(3)
  expect(merges()).toHaveLength(3)
  expect(refs()).toContain(`refs/heads/wavedeck-locks/${CHANGE}/tasks/A`)
  expect(refs().filter((ref) => !ref.startsWith('refs/heads/'))).toEqual([])
})

test('a merge that another clone overtakes is checked again on the new tip, as one round @quick', async ({
  sandbox,
}) => {
  const { agent, repo } = sandbox
  const tasks = ['A', 'B'].map((id) => ({ id, wave: 1, script: 'hold' }))
  repo.plan(tasks, sharing({}, { ...ONE_AT_ONCE, gate: { checks: { test: 'true' } } }))
  const { first, clone, merges, record } = shareThroughRemote(sandbox)
  const here = first.apply()
  await agent.holding('A')
  const there = clone('other').apply()
  await agent.holding('B')

  repo.installHook('pre-push', agent.holdCommand('push'))
  agent.release('A')
  await agent.holding('push')
  agent.release('B')
  await expect.poll(merges).toEqual(['Merge B: Build B'])
  agent.release('push')
  for (const { finished } of [here, there]) expect(await finished).toMatchObject({ code: 0 })

  expect(merges()).toEqual(['Merge A: Build A', 'Merge B: Build B'])
  const { landing, round } = record('A').state.result
  expect(round.checks).toMatchObject([{ tree: 'task' }, { tree: 'merged', commit: landing.commit }])
  expect((await (await Client.open(sandbox)).task('A')).rounds).toHaveLength(1)
})
