import { CHANGE, expect, isAlive, test } from '../support/fixtures'
import { DETACHED } from '../support/processes'

const TWO_WAVES = [
  { id: 'A', wave: 0, script: 'hold' },
  { id: 'B', wave: 1 },
]

test('commands that race join one run, and the engine exits when idle @quick', async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  repo.plan(TWO_WAVES)
  const commands = [1, 2, 3, 4].map(() => sandbox.start(['apply', CHANGE]))
  await Promise.all(commands.map((command) => command.printed('Working')))
  agent.release('A')
  for (const command of commands) expect((await command.finished).code).toBe(0)
  expect(agent.starts().map(({ task }) => task)).toEqual(['A', 'B'])
  await expect.poll(() => sandbox.processes()).toEqual([])
})

test('an apply that runs nothing leaves no engine behind', async ({ sandbox }) => {
  sandbox.repo.plan(TWO_WAVES)
  for (const args of [['--help'], ['--dry-run'], ['no-such-change'], ['--no-such-flag']]) {
    await sandbox.run(['apply', ...args])
    await expect.poll(() => sandbox.processes()).toEqual([])
  }
})

test('Ctrl+C stops only the run that the command started', async ({ sandbox }) => {
  const { repo, agent } = sandbox
  repo.plan([{ id: 'OTHER', wave: 0, script: 'hold' }], { change: 'other' })
  repo.plan(TWO_WAVES)
  const [starter, other] = [CHANGE, 'other'].map((change) => sandbox.start(['apply', change]))
  await Promise.all([agent.holding('A'), agent.holding('OTHER')])
  const alive = () => ['A', 'OTHER'].map((task) => isAlive(agent.starts(task)[0].pid))

  const joiner = sandbox.start(['apply', CHANGE])
  await joiner.printed('Working')
  joiner.kill('SIGINT')
  expect(await joiner.finished).toMatchObject({
    code: 130,
    stderr: expect.stringMatching(/goes on/),
  })
  expect(alive()).toEqual([true, true])

  starter.kill('SIGINT')
  expect((await starter.finished).code).toBe(130)
  expect(alive()).toEqual([false, true])
  expect(await sandbox.statuses()).toEqual({ A: 'pending', B: 'pending' })
  agent.release('OTHER')
  expect((await other.finished).code).toBe(0)
})

test('agents go on when the command that started the engine is killed', async ({ sandbox }) => {
  const { repo, agent } = sandbox
  repo.plan(TWO_WAVES)
  const apply = sandbox.start(['apply', CHANGE])
  await agent.holding('A')
  apply.kill('SIGKILL')
  await apply.finished
  agent.release('A')
  await expect.poll(() => sandbox.processes()).toEqual([])
  expect(await sandbox.statuses()).toEqual({ A: 'completed', B: 'completed' })
  expect(agent.starts()).toHaveLength(2)
})

test("a killed engine's agent is ended, and its work is continued @quick", async ({ sandbox }) => {
  const { repo, agent } = sandbox
  const script = `[ $WAVEDECK_ATTEMPT = 2 ] || { trap '' HUP; echo half > half.txt; hold; }`
  repo.plan([
    { id: 'DONE', wave: 0 },
    { id: 'A', wave: 1, script },
  ])
  const apply = sandbox.start(['apply', CHANGE])
  await agent.holding('A')
  process.kill(sandbox.enginePid(), 'SIGKILL')
  const { code, stderr } = await apply.finished
  expect([code, stderr]).toEqual([1, expect.stringContaining('run this again to continue')])
  const [orphan] = agent.starts('A')
  expect(isAlive(orphan.pid)).toBe(true)

  expect((await sandbox.run(['apply', CHANGE])).code).toBe(0)
  expect(isAlive(orphan.pid)).toBe(false)
  expect([repo.merged('half.txt'), agent.starts('DONE').length]).toEqual(['half', 1])
})

test('an engine killed just after a merge does not run the task again @quick', async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  repo.plan([{ id: 'A', wave: 0 }])
  const hasLanded = `git cat-file -e wavedeck/change/${CHANGE}:A.txt 2> /dev/null`
  repo.installHook(
    'reference-transaction',
    `if ${hasLanded}; then ${agent.holdCommand('landed')}; fi`,
  )
  const apply = sandbox.start(['apply', CHANGE])
  await agent.holding('landed')
  process.kill(sandbox.enginePid(), 'SIGKILL')
  await apply.finished
  agent.release('landed')
  expect(await sandbox.statuses()).toEqual({ A: 'in_progress' })

  const { code, stdout } = await sandbox.run(['apply', CHANGE])
  expect(stdout).toContain('1 of 1 task merged')
  expect([code, agent.starts().length]).toEqual([0, 1])
})

test('a command inside one of our worktrees means its project', async ({ sandbox }) => {
  const { repo, agent } = sandbox
  repo.plan(TWO_WAVES)
  sandbox.start(['apply', CHANGE], { cwd: repo.file('.cc-spec/changes') })
  await agent.holding('A')
  const inside = { cwd: agent.starts('A')[0].worktree }
  expect(await sandbox.statuses(CHANGE, inside)).toEqual({ A: 'in_progress', B: 'pending' })

  const joiner = sandbox.start(['apply', CHANGE], inside)
  await joiner.printed('Working')
  agent.release('A')
  expect((await joiner.finished).code).toBe(0)
  expect(agent.starts()).toHaveLength(2)
})

const UNUSABLE = {
  'from another version'(sandbox) {
    const record = sandbox.engineRecord()
    const { version, text } = record.read()
    record.swap(version, JSON.stringify({ ...JSON.parse(text), protocol: 0 }))
  },
  'that does not answer': (sandbox) => process.kill(sandbox.enginePid(), 'SIGSTOP'),
}

for (const [kind, makeUnusable] of Object.entries(UNUSABLE)) {
  test(`stop ends the process and the agents of an engine ${kind}`, async ({ sandbox, fleet }) => {
    const { repo, agent } = sandbox
    const script = `${DETACHED} sleep 600 & [ -e half.txt ] || { echo half > half.txt; hold; }`
    repo.plan(['A', 'B'].map((id) => ({ id, wave: 1, script })))
    const apply = sandbox.start(['apply', CHANGE])
    await Promise.all([agent.holding('A'), agent.holding('B')])
    const engine = sandbox.enginePid()
    makeUnusable(sandbox)

    expect((await sandbox.run(['status'])).stderr).toContain('Run `wavedeck stop`')
    expect(await fleet.json('stop')).toMatchObject({ endedEngine: engine })
    await apply.finished
    await expect.poll(() => sandbox.processes()).toEqual([])
    await fleet.run('apply', CHANGE)
    expect(repo.merged('half.txt')).toBe('half')
  })
}
