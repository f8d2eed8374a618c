import fs from 'node:fs'
import { CHANGE, expect, test } from '../support/fixtures'

const worktreesIn = (repo) => repo.git('worktree', 'list').split('\n')

/** Runs until the first task is at work, and the second one's files have been checked out. */
async function untilSpare(sandbox, first = 'hold') {
  const { repo, agent } = sandbox
  repo.write('old.txt', 'old')
  repo.commit()
  repo.plan([
    { id: 'FIRST', wave: 1, script: first },
    { id: 'NEXT', wave: 2, script: 'ls *.txt > seen; git branch --show-current > branch' },
  ])
  const apply = sandbox.start(['apply', CHANGE])
  await agent.holding('FIRST')
  await expect.poll(() => worktreesIn(repo).join('\n')).toMatch(/NEXT .*\(detached HEAD\)$/m)
  const folder = worktreesIn(repo)
    .find((line) => line.includes('/NEXT '))
    .split(' ')[0]
  return { apply, folder }
}

test('a task that was checked out ahead starts from what has been merged since', async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  const { apply, folder } = await untilSpare(sandbox, 'hold; rm old.txt')
  const { ino, birthtimeMs } = fs.statSync(folder)
  expect(repo.git('branch', '--list', '*/NEXT')).toBe('')

  agent.release('FIRST')
  expect((await apply.finished).code).toBe(0)
  expect(repo.merged('seen')).toBe('FIRST.txt')
  expect(repo.merged('branch')).toBe(`wavedeck/task/${CHANGE}/NEXT`)
  expect(fs.statSync(folder)).toMatchObject({ ino, birthtimeMs })
})

test('a spare that was not needed goes with its run', async ({ sandbox }) => {
  const { apply, folder } = await untilSpare(sandbox)
  apply.kill('SIGINT')
  await apply.finished
  expect(worktreesIn(sandbox.repo)).toHaveLength(2)
  expect(fs.existsSync(folder)).toBe(false)
})

test('a spare that a crash left is cleaned up', async ({ sandbox }) => {
  const { apply, folder } = await untilSpare(sandbox)
  process.kill(sandbox.enginePid(), 'SIGKILL')
  await apply.finished
  expect((await sandbox.run(['cleanup', '--all'])).code).toBe(0)
  expect(worktreesIn(sandbox.repo)).toHaveLength(1)
  expect(fs.existsSync(folder)).toBe(false)
})

test('a spare that was deleted by hand is made again', async ({ sandbox }) => {
  const { apply, folder } = await untilSpare(sandbox)
  fs.rmSync(folder, { recursive: true })
  sandbox.agent.release('FIRST')
  expect((await apply.finished).code).toBe(0)
  expect(sandbox.repo.merged('seen')).toBe('FIRST.txt\nold.txt')
})

test('a post-checkout hook runs once for each task, on its branch', async ({ sandbox }) => {
  const { repo } = sandbox
  const log = `${sandbox.root}/hook.log`
  repo.plan([
    { id: 'FIRST', wave: 1 },
    { id: 'NEXT', wave: 2 },
  ])
  repo.installHook('post-checkout', `git branch --show-current >> "${log}"`)
  expect((await sandbox.run(['apply', CHANGE])).code).toBe(0)
  const branches = ['FIRST', 'NEXT'].map((id) => `wavedeck/task/${CHANGE}/${id}\n`)
  expect(fs.readFileSync(log, 'utf8')).toBe(branches.join(''))
})
