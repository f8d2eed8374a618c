import fs from 'node:fs'
import { CHANGE, changeBranch, expect, isAlive, planFile, test } from '../support/fixtures'
import { applied, commitFile, json, refused, spawned } from './delivering'

const ONE_TASK = [{ id: '01-A', wave: 0 }]

test('land refuses rather than touch uncommitted work, and then fast-forwards @quick', async ({
  sandbox,
}) => {
  const { repo } = sandbox
  await applied(sandbox, ONE_TASK)
  const before = repo.git('rev-parse', 'main')
  repo.git('config', 'merge.autoStash', 'true')

  repo.write('01-A.txt', 'staged\n')
  repo.git('add', '01-A.txt')
  repo.write('01-A.txt', 'unstaged\n')
  await refused(sandbox, ['land'], /uncommitted changes in .*01-A\.txt/)
  expect([repo.git('show', ':01-A.txt'), repo.read('01-A.txt')]).toEqual(['staged', 'unstaged\n'])
  repo.git('rm', '--quiet', '--force', '01-A.txt')

  // Git itself would overwrite a file that it ignores.
  repo.write('.git/info/exclude', '01-A.txt\n')
  repo.write('01-A.txt', 'mine\n')
  await refused(sandbox, ['land'], /would be overwritten[^]*01-A\.txt/)
  expect(repo.read('01-A.txt')).toBe('mine\n')
  fs.rmSync(repo.file('01-A.txt'))

  await refused(sandbox, ['land', `${CHANGE}/01-A`], /with the rest of its change/, 2)
  const byAgent = await sandbox.run(['land'], { env: { WAVEDECK_TASK_ID: '01-A' } })
  expect(byAgent.stderr).toContain('An agent may not')
  expect(repo.git('rev-parse', 'main')).toBe(before)

  repo.write('notes.txt', 'untracked\n')
  repo.write('README.md', 'staged\n')
  repo.git('add', 'README.md')
  repo.write('README.md', 'unstaged\n')
  const status = repo.git('status', '--porcelain')
  expect(status).toContain(planFile())
  expect(await json(sandbox, 'land')).toMatchObject({
    how: 'per_task',
    into: 'main',
    checks: [],
  })
  expect(repo.read('01-A.txt')).toBe('01-A\n')
  expect(repo.git('status', '--porcelain')).toBe(status)
  expect((await json(sandbox, 'land')).how).toBe('already')
  expect((await json(sandbox, 'diff')).files).toMatchObject([{ path: '01-A.txt' }])
})

test('a base that moved is checked, its conflicts go to an agent, and its commits survive @quick', async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  const checks = { apart: '! { [ -e 01-A.txt ] && [ -e clash.txt ]; }' }
  await applied(sandbox, [{ id: '01-A', wave: 0, script: 'echo ours > README.md' }], {
    gate: { checks },
  })

  commitFile(sandbox, 'harmless.txt', 'fine\n')
  expect(await json(sandbox, 'sync')).toMatchObject({ isUpdated: true, task: null })
  expect(repo.mergedFiles()).toContain('harmless.txt')
  expect((await json(sandbox, 'sync')).wasCurrent).toBe(true)

  commitFile(sandbox, 'clash.txt', 'breaks together\n')
  await refused(sandbox, ['land'], /exited with 1 on the merged code, so main was not moved/)
  repo.write('README.md', 'theirs\n')
  repo.commit('Edit the README, and save the plan')
  const base = repo.git('rev-parse', 'main')
  await refused(sandbox, ['land'], /conflicts with main in README\.md[^]*wavedeck sync add-tags/)

  agent.setScript(
    'SYNC-1',
    `grep -q '<<<<<<<' README.md && echo both > README.md; mv clash.txt calm.txt`,
  )
  expect(await json(sandbox, 'sync')).toMatchObject({
    conflicts: ['README.md'],
    task: 'SYNC-1',
    isUpdated: true,
  })
  expect(repo.git('diff', '--name-only', 'main', changeBranch(), '--', '.cc-spec')).toBe('')

  commitFile(sandbox, 'late.txt', 'late\n')
  const landed = await json(sandbox, 'land', '--squash', '-m', 'Add tags')
  expect(landed).toMatchObject({
    how: 'squash',
    checks: [{ outcome: 'passed', commit: landed.commit }],
  })
  expect(repo.git('log', '--format=%s', `${base}..main`)).toBe('Add tags\nChange late.txt')
  expect(['README.md', 'calm.txt', 'harmless.txt'].map((name) => repo.read(name))).toEqual([
    'both\n',
    'breaks together\n',
    'fine\n',
  ])

  commitFile(sandbox, 'README.md', 'edited after the squash\n')
  expect((await json(sandbox, 'land')).how).toBe('already')
})

test('a kill at each step of landing leaves the work landed or on its branch', async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  const holdOnce = (step: string) => `[ ! -e moved.txt ] || { ${agent.holdCommand(step)}; }`
  await applied(sandbox, ONE_TASK, { gate: { checks: { slow: holdOnce('checking') } } })
  commitFile(sandbox, 'moved.txt', 'moved\n')
  const [base, work] = ['main', changeBranch()].map((name) => repo.git('rev-parse', name))

  async function killAt(step: string) {
    const landing = sandbox.start(['land', '--squash'])
    await agent.holding(step)
    const engine = sandbox.enginePid()
    process.kill(engine, 'SIGKILL')
    expect((await landing.finished).code).not.toBe(0)
    await expect.poll(() => isAlive(engine)).toBe(false)
    agent.release(step)
    expect(repo.git('rev-parse', changeBranch())).toBe(work)
  }

  await killAt('checking')
  expect(repo.git('rev-parse', 'main')).toBe(base)
  expect(repo.exists('01-A.txt')).toBe(false)

  // The files are written, and the branch never moves.
  const abortMove = `[ "$1" = prepared ] && grep -q refs/heads/main || exit 0\n${agent.holdCommand('moving')}\nexit 1`
  repo.installHook('reference-transaction', abortMove)
  await killAt('moving')
  await expect.poll(() => repo.exists('.git/refs/heads/main.lock')).toBe(false)
  fs.rmSync(repo.file('.git/hooks/reference-transaction'))
  expect(repo.git('rev-parse', 'main')).toBe(base)

  repo.installHook('post-merge', agent.holdCommand('moved'))
  await killAt('moved')
  expect((await json(sandbox, 'land', '--squash')).how).toBe('already')
  expect(repo.git('rev-list', '--count', `${base}..main`)).toBe('1')
  expect(repo.git('show', 'main:01-A.txt')).toBe('01-A')
  expect(repo.git('status', '--porcelain', '--', '.', ':!.cc-spec')).toBe('')
})

test('Ctrl+C moves nothing, and a commit made during the checks is kept and checked', async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  const slow = `[ ! -e moved.txt ] || { ${agent.holdCommand('checking')}; }`
  await applied(sandbox, ONE_TASK, { gate: { checks: { slow } } })
  commitFile(sandbox, 'moved.txt', 'moved\n')

  const cancelled = sandbox.start(['land'])
  await agent.holding('checking')
  cancelled.kill('SIGINT')
  expect((await cancelled.finished).stderr).toContain('cancelled')
  expect(repo.exists('01-A.txt')).toBe(false)

  fs.rmSync(repo.file('../agent/checking.holding'))
  const landing = json(sandbox, 'land', '--merge')
  await agent.holding('checking')
  commitFile(sandbox, 'meanwhile.txt', 'meanwhile\n')
  agent.release('checking')
  const { how, checks } = await landing
  expect([how, checks[0].commit]).toEqual(['merge', repo.git('rev-parse', 'main')])
  expect(['meanwhile.txt', '01-A.txt'].every((name) => repo.exists(name))).toBe(true)
})

test("an agent lands in the branch that it started from, and anyone's squash counts", async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  repo.configure()
  repo.commit()
  repo.git('branch', 'release')
  const { worktree } = await spawned(
    sandbox,
    'hotfix',
    'Fix the crash',
    'true',
    '--base',
    'release',
  )
  sandbox.repositoryAt(worktree).write('by-hand.txt', 'left over\n')
  repo.write('README.md', 'work in progress on main\n')

  expect(await json(sandbox, 'land', 'hotfix', '--squash')).toMatchObject({ into: 'release' })
  expect(repo.git('show', '--format=%s', '--name-only', 'release')).toBe(
    'Fix the crash\n\nby-hand.txt\nhotfix.txt',
  )
  expect(repo.git('status', '--porcelain')).toBe(' M README.md')

  const { branch } = await spawned(sandbox, 'other', 'Edit the README', 'echo ours > README.md')
  repo.commit()
  agent.setScript('other', 'echo both > README.md')
  expect(await json(sandbox, 'sync', 'other')).toMatchObject({
    conflicts: ['README.md'],
    isUpdated: true,
  })
  repo.git('merge', '--quiet', '--squash', branch)
  repo.commit('Squashed by hand')
  expect(repo.read('README.md')).toBe('both\n')
  expect((await json(sandbox, 'land', 'other')).how).toBe('already')

  repo.git('switch', '--quiet', '--detach')
  await refused(sandbox, ['land', 'other', '--into', 'nowhere'], /no branch "nowhere"/, 2)
})
