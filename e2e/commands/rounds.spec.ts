import fs from 'node:fs'
import path from 'node:path'
import { Client } from '../support/client'
import { CHANGE, expect, isAlive, planFile, test } from '../support/fixtures'

const ITEMS = ['Implement saving', 'Unit tests pass']

test('a low score is sent back with what is missing', async ({ sandbox }) => {
  const { repo, agent } = sandbox
  const script = `
    if [ $WAVEDECK_ATTEMPT = 1 ]; then tick saving; hold; exit 0; fi
    cp "$WAVEDECK_TASK_FILE" brief.md`
  repo.plan([{ id: 'A', wave: 0, items: ITEMS, script }])
  const apply = sandbox.start(['apply', CHANGE])
  await expect.poll(() => repo.read(planFile())).toContain('- [x] Implement saving')
  agent.release('A')

  const { code, stdout } = await apply.finished
  expect(stdout).toMatch(/Fell short: .*scored 54\.\d+ of the 80 needed/)
  expect(code).toBe(0)
  const [, feedback] = repo.merged('brief.md').split('## Feedback')
  expect(feedback).toContain('Unit tests pass')
  expect(feedback).not.toContain('Implement saving')
})

test('after max_rounds a task fails, and a person may rework or accept it @quick', async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  const script = 'cp "$WAVEDECK_TASK_FILE" $WAVEDECK_TASK_ID.md; exit 0'
  const tasks = ['REWORKED', 'ACCEPTED'].map((id) => ({ id, wave: 1, script }))
  repo.plan(tasks, { config: { gate: { max_rounds: 2 } } })
  const { code, stderr } = await sandbox.run(['apply', CHANGE])
  expect(stderr).toContain('Fell short in round 2')
  expect([code, agent.starts().length]).toEqual([1, 4])
  expect(repo.mergedFiles()).not.toContain('ACCEPTED.md')

  const client = await Client.open(sandbox)
  await client.approve()
  agent.setScript('REWORKED', 'cp "$WAVEDECK_TASK_FILE" REWORKED.md')
  await client.call('task.rework', { task: 'REWORKED', note: 'Use a map' })
  await client.reaches('REWORKED', 'merged')
  expect(repo.merged('REWORKED.md')).toContain('Use a map')

  await client.call('task.accept', { task: 'ACCEPTED', why: 'Checked by eye' })
  const { override } = await client.reaches('ACCEPTED', 'accepted')
  expect(override).toMatchObject({ by: 'Test <test@example.com>', why: 'Checked by eye' })
  expect(repo.mergedFiles()).toContain('ACCEPTED.md')
  expect(agent.starts('ACCEPTED')).toHaveLength(2)
})

test('a crash is retried twice, in the same worktree', async ({ sandbox }) => {
  const { repo, agent } = sandbox
  const flaky = 'echo $WAVEDECK_ATTEMPT >> tries; [ $WAVEDECK_ATTEMPT = 3 ] || kill -KILL $$'
  repo.plan([
    { id: 'FLAKY', wave: 1, script: flaky },
    { id: 'BROKEN', wave: 1, script: 'echo out of memory; exit 7' },
  ])
  const { code, stderr } = await sandbox.run(['apply', CHANGE])
  expect(stderr).toMatch(/BROKEN +Crashed 3 times, last with exit code 7.*out of memory/)
  expect([code, agent.starts('BROKEN').length]).toEqual([1, 3])
  expect(repo.merged('tries')).toBe('1\n2\n3')
})

test('a timeout counts working time only, and keeps the work', async ({ sandbox }) => {
  const { repo, agent } = sandbox
  const profiles = { quick: { timeout: 3000 } }
  repo.plan(
    [
      { id: 'PAUSED', wave: 1, profile: 'quick', script: 'hold' },
      { id: 'SLOW', wave: 1, profile: 'quick', script: 'echo half > half.txt; hold' },
    ],
    { config: { subagent: { profiles } } },
  )
  const client = await Client.open(sandbox)
  await client.approve()
  await client.call('task.run', { task: 'PAUSED' })
  await client.reaches('PAUSED', 'working')
  await client.call('task.pause', { task: 'PAUSED' })

  // It starts later, so its timeout shows that the other's would have passed too.
  await client.call('task.run', { task: 'SLOW' })
  expect((await client.reaches('SLOW', 'timed_out')).status).toBe('timeout')
  expect(isAlive(agent.starts('SLOW')[0].pid)).toBe(false)

  agent.release('PAUSED', 'SLOW')
  agent.setScript('SLOW', '')
  await client.call('task.resume', { task: 'PAUSED' })
  await client.reaches('PAUSED', 'merged')
  expect((await sandbox.run(['apply', CHANGE])).code).toBe(0)
  expect([repo.merged('half.txt'), agent.starts('PAUSED').length]).toEqual(['half', 1])
})

test('a conflict goes back to its agent, and markers left behind fail', async ({ sandbox }) => {
  const { repo, agent } = sandbox
  const second = `
    case $WAVEDECK_ATTEMPT in
      1) echo second > README.md; hold ;;
      2) cp README.md "$HOME/handed-back" ;;
      3) echo first and second > README.md ;;
    esac`
  repo.plan([
    { id: 'FIRST', wave: 1, script: 'echo first > README.md; hold' },
    { id: 'SECOND', wave: 1, script: second },
  ])
  const apply = sandbox.start(['apply', CHANGE])
  await agent.holding('SECOND')
  agent.release('FIRST')
  await apply.printed(/FIRST +Merged/)
  agent.release('SECOND')

  const { code, stdout } = await apply.finished
  expect(stdout).toMatch(/conflicts with merged work in README.md[^]*markers are left in README.md/)
  expect(code).toBe(0)
  const handedBack = fs.readFileSync(path.join(sandbox.home, 'handed-back'), 'utf8')
  expect(handedBack).toMatch(/^<{7} .*\nsecond\n={7}\nfirst\n>{7} /)
  expect([repo.merged('README.md'), repo.merged('FIRST.txt')]).toEqual([
    'first and second',
    'FIRST',
  ])
})
