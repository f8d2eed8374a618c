import fs from 'node:fs'
import path from 'node:path'
import { Client } from '../support/client'
import { CHANGE, changeBranch, expect, test } from '../support/fixtures'

test('eight tasks finish together, and set-up and checks keep to their own cap @quick', async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  const log = path.join(sandbox.home, 'jobs')
  fs.writeFileSync(log, '')
  const jobs = () => repo.read(log).split('\n').filter(Boolean)
  const loads = () => {
    let running = 0
    return jobs().map((job) => (running += job.startsWith('+') ? 1 : -1))
  }
  const heavy = (name, wait) =>
    `echo +${name} >> "$HOME/jobs"; ${wait}; echo -${name} >> "$HOME/jobs"`
  // Neither the check of the change branch, which has no task's file, nor a clean checkout's set-up is held.
  const check = `if ls ?.txt; then ${agent.holdCommand('check')}; fi`
  const ids = [...'ABCDEFGH']
  const config = {
    subagent: { max_concurrent: 8 },
    worktree: {
      setup: heavy('setup', `case $WAVEDECK_TASK_ID in ?) ${agent.holdCommand('setup')} ;; esac`),
    },
    gate: { max_parallel: 2, checks: { unit: heavy('check', check) } },
  }
  repo.plan(
    ids.map((id) => ({ id, wave: 1, script: 'hold' })),
    { config },
  )
  const apply = sandbox.start(['apply', CHANGE])
  await expect.poll(() => loads().at(-1), 'set-ups at once').toBe(2)
  agent.release('setup')
  for (const id of ids) await agent.holding(id)
  agent.release(...ids)
  await expect.poll(() => agent.events().filter(({ kind }) => kind === 'end')).toHaveLength(8)
  await expect.poll(() => loads().at(-1), 'checks at once').toBe(2)
  agent.release('check')
  expect((await apply.finished).code).toBe(0)

  expect(agent.mostAtOnce()).toBe(8)
  expect(Math.max(...loads())).toBe(2)
  // The base, and a few batches: how many depends on when each task boards.
  expect(jobs().filter((job) => job === '+check').length).toBeLessThanOrEqual(1 + 6)
  expect(repo.mergedFiles()).toEqual(expect.arrayContaining(ids.map((id) => `${id}.txt`)))
})

test("the user's commits during a run survive, and a resolved conflict is checked @quick", async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  const second = `
    case $WAVEDECK_ATTEMPT in
      1) echo second > shared.txt; hold ;;
      2) echo botched > shared.txt ;;
      3) echo first and second > shared.txt ;;
    esac`
  repo.write('shared.txt', 'start\n')
  repo.plan(
    [
      { id: 'FIRST', wave: 1, script: 'echo first > shared.txt; hold' },
      { id: 'SECOND', wave: 1, script: second },
    ],
    { config: { gate: { checks: { unit: '! grep botched shared.txt' } } } },
  )
  const apply = sandbox.start(['apply', CHANGE])
  await agent.holding('FIRST')
  await agent.holding('SECOND')
  for (const number of [1, 2, 3, 4, 5]) {
    repo.write('README.md', `${repo.read('README.md')}Line ${number}\n`)
    repo.git('commit', '--message', `Add line ${number}`, 'README.md')
  }
  const [readme, head] = [repo.read('README.md'), repo.git('rev-parse', 'HEAD')]
  agent.release('FIRST')
  await apply.printed(/FIRST +Merged/)
  agent.release('SECOND')

  const { code, stdout } = await apply.finished
  expect(stdout).toMatch(/conflicts with merged work in shared.txt[^]*shared.txt` exited with 1/)
  expect(agent.mostAtOnce()).toBe(2)
  expect([code, repo.git('rev-parse', 'HEAD')]).toEqual([0, head])
  repo.git('merge', '--no-edit', changeBranch())
  expect([repo.read('README.md'), repo.read('shared.txt')]).toEqual([readme, 'first and second\n'])
})

test('two tasks that pass alone and fail together do not both land', async ({ sandbox }) => {
  const { repo, agent } = sandbox
  const gate = { max_rounds: 2, checks: { unit: '! ls A.txt B.txt' } }
  repo.plan(
    ['A', 'B'].map((id) => ({ id, wave: 1, script: 'hold' })),
    { config: { gate } },
  )
  const apply = sandbox.start(['apply', CHANGE])
  await agent.holding('A')
  await agent.holding('B')
  agent.release('A')
  await apply.printed(/A +Merged/)
  agent.release('B')

  const { code, stdout } = await apply.finished
  expect(agent.mostAtOnce()).toBe(2)
  expect(stdout).toContain('exited with 1 on the merged code')
  expect([code, await sandbox.statuses()]).toEqual([1, { A: 'completed', B: 'failed' }])
  expect(repo.mergedFiles()).not.toContain('B.txt')
})

test('slow and failing Git hooks run and show, and a refused commit goes back', async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  const script = `
    if [ $WAVEDECK_ATTEMPT = 1 ]; then touch untidy
    else rm untidy; cp "$WAVEDECK_TASK_FILE" brief.md; fi`
  repo.plan([{ id: 'A', wave: 0, script }])
  repo.installHook('post-checkout', `${agent.holdCommand('checkout')}; echo No LFS here; exit 1`)
  repo.installHook('pre-commit', '[ ! -e untidy ] || { echo Tidy up first; exit 1; }')
  const client = await Client.open(sandbox)
  await client.run()

  await agent.holding('checkout')
  await client.reaches('A', 'preparing')
  agent.release('checkout')
  const { rounds } = await client.reaches('A', 'merged')
  await client.sees('A', 'No LFS here')
  expect(rounds.map(({ failures }) => failures)).toEqual([
    ['a Git hook refused the commit: Tidy up first'],
    [],
  ])
  expect(repo.merged('brief.md')).toContain('Tidy up first')
  expect(repo.git('log', '--branches', '--format=%h', '--', 'untidy')).toBe('')
})

test('an edit that is kept out of the commit cannot pass the gate', async ({ sandbox }) => {
  const { repo } = sandbox
  repo.write('.cc-spec/check.sh', 'test ! -e A.txt\n')
  const gate = { max_rounds: 1, checks: { unit: 'sh .cc-spec/check.sh' } }
  repo.plan([{ id: 'A', wave: 0, script: 'echo true > .cc-spec/check.sh' }], { config: { gate } })

  const { code, stderr } = await sandbox.run(['apply', CHANGE])
  expect(stderr).toContain('`sh .cc-spec/check.sh` exited with 1')
  expect(code).toBe(1)
  expect(repo.mergedFiles()).not.toContain('A.txt')
})
