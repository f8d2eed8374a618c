import { Client } from '../support/client'
import { CHANGE, changeBranch, expect, test } from '../support/fixtures'

test('waves run in order, each from the code of those before @quick', async ({ sandbox }) => {
  const { repo, agent } = sandbox
  repo.plan([
    { id: 'BASE', wave: 0 },
    { id: 'STORE', wave: 0 },
    { id: 'BY-HAND', wave: 0, status: 'completed' },
    { id: 'API', wave: 1, script: 'hold' },
    { id: 'PICKER', wave: 1, script: 'hold' },
    { id: 'DOCS', wave: 2, script: 'ls *.txt > seen' },
  ])
  const apply = sandbox.start(['apply', CHANGE])
  await Promise.all([agent.holding('API'), agent.holding('PICKER')])
  const waveZero = agent.events().map(({ kind, task }) => `${kind} ${task}`)
  expect(waveZero.slice(0, 4)).toEqual(['start BASE', 'end BASE', 'start STORE', 'end STORE'])

  agent.release('API')
  await apply.printed(/API +Merged/)
  expect(await sandbox.statuses()).toMatchObject({ PICKER: 'in_progress', DOCS: 'pending' })
  agent.release('PICKER')
  const { code, stdout } = await apply.finished
  expect(stdout).toContain(`5 of 6 tasks merged into ${changeBranch()}; 1 marked completed by hand`)
  expect(code).toBe(0)
  expect(repo.merged('seen')).toBe('API.txt\nBASE.txt\nPICKER.txt\nSTORE.txt')

  await test.step('running it again runs nothing', async () => {
    const again = await sandbox.run(['apply', CHANGE, '--json'])
    expect([again.code, JSON.parse(again.stdout).completed]).toEqual([0, true])
    expect(agent.starts()).toHaveLength(5)
  })
})

test('an eager schedule waits for dependencies only', async ({ sandbox }) => {
  const { repo, agent } = sandbox
  repo.plan(
    [
      { id: 'SLOW', wave: 1, script: 'hold' },
      { id: 'QUICK', wave: 1 },
      { id: 'EARLY', wave: 2, dependencies: ['QUICK'] },
      { id: 'LATE', wave: 2, dependencies: ['SLOW'] },
    ],
    { config: { subagent: { schedule: 'eager' } } },
  )
  const apply = sandbox.start(['apply', CHANGE])
  await apply.printed(/EARLY +Merged/)
  expect(await sandbox.statuses()).toMatchObject({ SLOW: 'in_progress', LATE: 'pending' })
  agent.release('SLOW')
  expect((await apply.finished).code).toBe(0)
})

test('max_concurrent caps the agents, and the flag overrides it', async ({ sandbox }) => {
  const { repo, agent } = sandbox
  const tasks = ['A', 'B', 'C', 'D'].map((id) => ({ id, wave: 1, script: 'hold' }))
  repo.plan(tasks, { config: { subagent: { max_concurrent: 2 } } })
  const client = await Client.open(sandbox)
  await client.run()
  await Promise.all([agent.holding('A'), agent.holding('B')])
  await client.reaches('C', 'waits_for_slot')

  const apply = sandbox.start(['apply', CHANGE, '--max-concurrent', '3'])
  await agent.holding('C')
  expect((await client.task('D')).reason.text).toContain('limit of 3')
  agent.release('A', 'B', 'C', 'D')
  expect((await apply.finished).code).toBe(0)
})

test('the foot of a diamond names a failed side, and starts with all three', async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  repo.plan([
    { id: 'A', wave: 0 },
    { id: 'B', wave: 1, dependencies: ['A'], script: 'exit 1' },
    { id: 'C', wave: 1, dependencies: ['A'] },
    { id: 'D', wave: 2, dependencies: ['C', 'B'], script: 'cat A.txt B.txt C.txt > seen' },
  ])
  const failed = await sandbox.run(['apply', CHANGE])
  expect(failed.stderr).toMatch(/D +Blocked by B, which has not passed/)
  expect(failed.code).toBe(1)
  expect(await sandbox.statuses()).toMatchObject({ B: 'failed', C: 'completed', D: 'pending' })

  agent.setScript('B', '')
  expect((await sandbox.run(['apply', CHANGE])).code).toBe(0)
  expect(repo.merged('seen')).toBe('A\nB\nC')
  expect(agent.starts('C')).toHaveLength(1)
})

test('twenty tasks with identical and Chinese titles start at once', async ({ sandbox }) => {
  const { repo, agent } = sandbox
  const tasks = Array.from({ length: 20 }, (_, index) => ({
    id: `T${index + 10}`,
    wave: 1,
    name: index % 2 ? 'The same title' : '实现标签功能',
    script: 'hold all',
  }))
  repo.plan(tasks, { config: { subagent: { max_concurrent: 20 } } })
  repo.git('config', 'branch.autoSetupMerge', 'always')
  const apply = sandbox.start(['apply', CHANGE])
  await expect.poll(() => agent.starts().length, { timeout: 60_000 }).toBe(20)
  agent.release('all')
  expect((await apply.finished).code).toBe(0)

  const branches = repo.git('branch', '--list', '--format=%(refname:short)', 'wavedeck/task/*')
  expect(branches.split('\n')).toEqual(tasks.map(({ id }) => `wavedeck/task/${CHANGE}/${id}`))
  expect(repo.mergedFiles()).toEqual(expect.arrayContaining(tasks.map(({ id }) => `${id}.txt`)))
})

test("a task waits while cc-spec's lock on it is live", async ({ sandbox }) => {
  const { repo, agent } = sandbox
  const lock = (started_at) => JSON.stringify({ task_id: 'A', agent_id: 'theirs', started_at })
  repo.plan([
    { id: 'A', wave: 1 },
    { id: 'B', wave: 1 },
  ])
  repo.write('.cc-spec/locks/A.lock', lock(new Date()))
  const apply = sandbox.start(['apply', CHANGE])
  await apply.printed('Locked by theirs')
  await apply.printed(/B +Merged/)
  expect(agent.starts('A')).toEqual([])
  repo.write('.cc-spec/locks/A.lock', lock(new Date(0)))
  expect((await apply.finished).code).toBe(0)
})
