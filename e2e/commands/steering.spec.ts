import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { Client } from '../support/client'
import { CHANGE, changeBranch, expect, isAlive, planFile, test } from '../support/fixtures'

function isFrozen(pid: number): boolean {
  const state = fs.existsSync('/proc')
    ? fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]
    : String(execFileSync('ps', ['-o', 'state=', '-p', String(pid)]))
  return state.startsWith('T')
}

test('a run and a task can each be paused, resumed and stopped @quick', async ({ sandbox }) => {
  const { repo, agent } = sandbox
  const script = 'echo $WAVEDECK_ATTEMPT >> $WAVEDECK_TASK_ID.tries; hold'
  repo.plan(['A', 'B'].map((id) => ({ id, wave: 1, script })))
  const client = await Client.open(sandbox)
  await client.run()
  await Promise.all([agent.holding('A'), agent.holding('B')])
  const pids = ['A', 'B'].map((id) => agent.starts(id)[0].pid)
  const expectFrozen = (expected) => expect.poll(() => pids.map(isFrozen)).toEqual(expected)

  await client.call('task.pause', { task: 'A' })
  await expectFrozen([true, false])
  await client.call('task.resume', { task: 'A' })
  await expectFrozen([false, false])
  await client.call('run.pause')
  expect((await client.change()).run).toBe('paused')
  await expectFrozen([true, true])
  await client.call('run.start')
  await expectFrozen([false, false])

  await client.call('task.stop', { task: 'A' })
  await client.reaches('A', 'stopped')
  expect(pids.map(isAlive)).toEqual([false, true])
  await client.call('run.pause')
  await client.call('run.stop')
  await client.call('run.wait')
  expect(pids.map(isAlive)).toEqual([false, false])
  expect(await sandbox.statuses()).toEqual({ A: 'pending', B: 'pending' })

  agent.release('A', 'B')
  await client.call('run.start')
  await client.call('run.wait')
  expect([repo.merged('A.tries'), repo.merged('B.tries')]).toEqual(['1\n2', '1\n2'])
})

test('Run straight after Stop starts the tasks that were still stopping', async ({ sandbox }) => {
  const { repo, agent } = sandbox
  const script = `[ $WAVEDECK_ATTEMPT = 2 ] || { trap '' TERM HUP; hold; }`
  repo.plan([{ id: 'STUBBORN', wave: 0, script }])
  const client = await Client.open(sandbox)
  await client.run()
  await agent.holding('STUBBORN')
  await client.call('run.stop')
  await client.call('run.start')
  expect((await client.call('run.wait')).tasks[0].status).toBe('completed')
})

test('a pause during the checks keeps the work from landing', async ({ sandbox }) => {
  const { repo, agent } = sandbox
  const items = [`Works (verify: \`${agent.holdCommand('check')}\`)`]
  repo.plan(
    [
      { id: 'PAUSED', wave: 1, items },
      { id: 'NEXT', wave: 1, items: ['Works (verify: `true`)'], script: 'hold' },
    ],
    { config: { gate: { max_parallel: 1 } } },
  )
  const client = await Client.open(sandbox)
  await client.run()
  await agent.holding('check')
  await client.call('task.pause', { task: 'PAUSED' })

  // One check runs at a time, so the other task boards the train second.
  agent.release('check', 'NEXT')
  await client.reaches('NEXT', 'merged')
  expect(repo.mergedFiles()).not.toContain('PAUSED.txt')
  await client.call('task.resume', { task: 'PAUSED' })
  await client.reaches('PAUSED', 'merged')
})

test('a Git hook that hangs cannot hold up a stop', async ({ sandbox }) => {
  const { repo, agent } = sandbox
  repo.plan([{ id: 'A', wave: 0 }])
  repo.installHook('pre-commit', agent.holdCommand('hook'))
  const client = await Client.open(sandbox)
  await client.run()
  await agent.holding('hook')
  await client.call('run.stop')
  expect((await client.reaches('A', 'stopped')).rounds).toEqual([])

  agent.release('hook')
  expect((await sandbox.run(['apply', CHANGE])).code).toBe(0)
})

test('a plan that breaks or vanishes pauses the run until it is back @quick', async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  repo.plan([
    { id: 'A', wave: 0, script: 'hold' },
    { id: 'B', wave: 1, script: 'hold' },
  ])
  const client = await Client.open(sandbox)
  const apply = sandbox.start(['apply', CHANGE])
  const endTurnWhileHeld = async (task) => {
    await expect.poll(async () => (await client.change()).run).toBe('paused')
    agent.release(task)
    await client.reaches(task, 'plan_unusable')
    expect(repo.mergedFiles()).not.toContain(`${task}.txt`)
  }

  await agent.holding('A')
  const sound = repo.read(planFile())
  const broken = sound.replace('| B | pending | - |', '| B | pending | NOBODY |')
  repo.write(planFile(), broken)
  await endTurnWhileHeld('A')
  await apply.printed(`Held until this is fixed: ${planFile()}:8`)
  expect(repo.read(planFile())).toBe(broken)
  repo.write(planFile(), sound)

  await agent.holding('B')
  fs.renameSync(repo.file('.cc-spec'), repo.file('elsewhere'))
  await endTurnWhileHeld('B')
  expect(repo.exists('.cc-spec')).toBe(false)
  fs.renameSync(repo.file('elsewhere'), repo.file('.cc-spec'))
  expect((await apply.finished).code).toBe(0)
  expect(agent.starts()).toHaveLength(2)
})

test('the change branch never moves under a checkout', async ({ sandbox }) => {
  const { repo, agent } = sandbox
  repo.plan([{ id: 'A', wave: 0, script: 'hold' }])
  repo.git('switch', '--create', changeBranch())
  const refused = await sandbox.run(['apply', CHANGE])
  expect(refused.stderr).toMatch(/is checked out in[^]*git switch --detach/)
  expect([refused.code, agent.starts()]).toEqual([2, []])

  repo.git('switch', 'main')
  const client = await Client.open(sandbox)
  await client.run()
  await agent.holding('A')
  repo.git('switch', changeBranch())
  agent.release('A')
  await client.reaches('A', 'branch_checked_out')
  expect(repo.mergedFiles()).not.toContain('A.txt')
  repo.git('switch', 'main')
  await client.call('task.resume', { task: 'A' })
  await client.reaches('A', 'merged')
})
