import fs from 'node:fs'
import path from 'node:path'
import { CHANGE, changeBranch, expect, isAlive, test } from '../support/fixtures'

/** Makes every command from now on, and the engines that they start, think that some days have passed. */
function advanceClock(sandbox, days: number): void {
  sandbox.repo.write(
    '../clock.cjs',
    `const Real = Date, ahead = ${days} * 864e5
    globalThis.Date = class extends Real {
      constructor(...given) { given.length ? super(...given) : super(Real.now() + ahead) }
      static now() { return Real.now() + ahead }
    }`,
  )
  sandbox.env.NODE_OPTIONS = `--require ${sandbox.root}/clock.cjs`
}

async function engineEnded(sandbox): Promise<void> {
  await expect.poll(() => sandbox.enginePid()).toBeUndefined()
}

test('work outlasts a crash, an emptied temp folder and a month, and comes back from the trash', async ({
  sandbox,
  fleet,
}) => {
  const { repo, root } = sandbox
  repo.configure()
  repo.write('../outside/keep.txt', 'keep')
  const script = `trap '' HUP; echo committed > a.txt; git add a.txt; git commit -qm A; echo edited > README.md
    mkdir -p new; echo draft > new/draft.txt; ln -s ${root}/outside link; echo "half way"; hold`
  const { files, branch } = await fleet.spawn('long', { script })
  await sandbox.agent.holding('long')
  await expect.poll(() => fleet.run('logs', 'long')).toContain('half way')
  process.kill(sandbox.enginePid(), 'SIGKILL')
  fs.rmSync(sandbox.env.TMPDIR, { recursive: true })
  fs.mkdirSync(sandbox.env.TMPDIR)
  advanceClock(sandbox, 31)

  expect((await fleet.status('long')).reasonCode).toBe('abandoned')
  expect(await sandbox.run(['recover', '--validate'])).toMatchObject({
    code: 1,
    stdout: 'long was cut short\n',
  })
  const state = () => [
    files.git('status', '--porcelain'),
    files.git('log', '--format=%s'),
    files.read('new/draft.txt'),
  ]
  const before = state()
  expect(before[0]).toBe(' M README.md\n?? link\n?? new/')

  expect((await fleet.json('cleanup')).kept).toMatchObject([
    { id: 'long', why: expect.stringContaining('not merged') },
  ])
  expect((await fleet.json('cleanup', '--all', '--dry-run')).removed).toHaveLength(1)
  expect(state()).toEqual(before)
  await fleet.run('cleanup', '--all')
  expect(isAlive(sandbox.agent.starts()[0].pid)).toBe(false)
  expect([
    fs.existsSync(files.path),
    repo.git('branch', '--list', branch),
    repo.read('../outside/keep.txt'),
  ]).toEqual([false, '', 'keep'])
  expect(await fleet.run('logs', 'long')).toBe('')

  await engineEnded(sandbox)
  advanceClock(sandbox, 400)
  await fleet.run('recover', '--logs')
  repo.git('gc', '--quiet', '--prune=now')
  expect((await fleet.json('trash')).entries).toMatchObject([{ id: 'long', expiresAt: null }])
  // Its name and its branch go to a new agent meanwhile.
  expect(await fleet.json('spawn', 'Another', '-n', 'long')).toMatchObject({ id: 'long-2', branch })
  expect(await fleet.json('restore', 'long')).toMatchObject({ worktree: files.path })
  expect(state()).toEqual(before)
  expect((await fleet.status('long')).branch).toBe(`${branch}-restored`)
})

test('a task is rewound to any turn, and the rewind can be undone @quick', async ({
  sandbox,
  fleet,
}) => {
  sandbox.repo.configure({ worktree: { copy: ['.env'] } })
  sandbox.repo.write('.env', 'SECRET=1')
  const script = `case $WAVEDECK_ATTEMPT in
    1) echo good > code.txt ;;
    2) echo wrecked > code.txt; rm README.md ;;
    3) echo stray > stray.txt; hold ;;
    *) cp "$WAVEDECK_TASK_FILE" brief ;;
  esac`
  const { files } = await fleet.spawn('app', { script })
  for (const followUp of ['Go on', 'And again']) {
    await fleet.reaches('app', 'passed')
    await fleet.run('continue', 'app', followUp)
  }
  await sandbox.agent.holding('app')
  expect((await fleet.json('rewind', 'app')).map(({ cause }) => cause)).toEqual([
    'start',
    'turn',
    'turn',
  ])

  const { undo } = await fleet.json('rewind', 'app', '2')
  expect((await fleet.status('app')).reasonCode).toBe('rewound')
  expect([
    files.read('code.txt'),
    files.exists('README.md'),
    files.exists('stray.txt'),
    files.read('.env'),
  ]).toEqual(['good\n', true, false, 'SECRET=1'])
  await fleet.run('rewind', 'app', String(undo))
  expect([files.read('code.txt'), files.git('status', '--porcelain')]).toEqual([
    'wrecked\n',
    '?? .env\n?? stray.txt',
  ])

  await fleet.run('rewind', 'app', '1')
  await fleet.run('resume', 'app')
  await fleet.reaches('app', 'passed')
  expect([files.exists('code.txt'), files.read('brief')]).toEqual([
    false,
    expect.stringContaining('put the files of this worktree back'),
  ])
  expect(sandbox.repo.git('log', '--all', '--format=%h', '--', '.env')).toBe('')
  expect((await sandbox.run(['rewind', 'app', '99'])).stderr).toContain('no snapshot 99')
})

test('cleanup takes only what Git says is merged, a squash included, and that trash expires', async ({
  sandbox,
  fleet,
}) => {
  const { repo } = sandbox
  const teardown = `test "$WAVEDECK_TASK_ID" != stuck && echo "$WAVEDECK_TASK_ID" >> ${sandbox.root}/torn-down`
  repo.plan(
    [
      { id: '01-A', wave: 1 },
      { id: '02-B', wave: 1 },
    ],
    { config: { worktree: { teardown } } },
  )
  await fleet.run('apply', CHANGE)
  sandbox
    .repositoryAt((await fleet.status(`${CHANGE}/02-B`)).worktree)
    .write('afterthought.txt', 'mine')
  for (const id of ['squashed', 'open', 'stuck']) await fleet.spawn(id)
  for (const id of ['squashed', 'open', 'stuck']) await fleet.reaches(id, 'passed')
  repo.git('merge', '--squash', 'wavedeck/agent/squashed')
  repo.git('commit', '-qm', 'Squash')
  repo.write('squashed.txt', 'edited since')
  repo.git('commit', '-qm', 'Edit', 'squashed.txt')

  const { removed } = await fleet.json('cleanup')
  expect(removed.map(({ id }) => id).sort()).toEqual([`${CHANGE}/01-A`, 'squashed'])
  expect(repo.read('../torn-down')).toBe('01-A\nsquashed\n')
  expect(await sandbox.run(['cleanup', 'stuck'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('teardown'),
  })
  const { storage } = await fleet.json('trash')
  expect(storage.worktrees).toHaveLength(3)
  expect(Math.min(...storage.worktrees.map(({ bytes }) => bytes))).toBeGreaterThan(0)

  await engineEnded(sandbox)
  advanceClock(sandbox, 31)
  await fleet.run('recover', '--logs')
  expect((await fleet.json('trash')).entries).toEqual([])
  expect(
    repo.git('for-each-ref', '--format=%(refname:lstrip=3)', 'refs/wavedeck').split('\n'),
  ).toEqual(['@open/open/2', '@stuck/stuck/3', `${CHANGE}/02-B/2`])
  expect(repo.git('ls-tree', '--name-only', changeBranch())).toContain('01-A.txt')
  expect(await sandbox.statuses()).toEqual({ '01-A': 'completed', '02-B': 'completed' })
})

test("cleanup deletes a pushed branch, and warns of one that has somebody else's commit", async ({
  sandbox,
  fleet,
}) => {
  const { repo } = sandbox
  const remote = path.join(sandbox.root, 'origin.git')
  repo.configure()
  repo.git('init', '--quiet', '--bare', remote)
  repo.git('remote', 'add', 'origin', remote)
  const ids = ['mine', 'gone', 'shared', 'unseen']
  for (const id of ids) await fleet.spawn(id)
  for (const id of ids) await fleet.reaches(id, 'passed')
  repo.git('push', '--quiet', 'origin', ...ids.map((id) => `wavedeck/agent/${id}`))
  const pushOnTop = (id, to) => {
    const branch = `wavedeck/agent/${id}`
    const commit = repo.git('commit-tree', '-p', branch, '-m', 'Theirs', `${branch}^{tree}`)
    repo.git('push', '--quiet', to, `${commit}:refs/heads/${branch}`)
  }
  pushOnTop('shared', 'origin')
  // A push by address leaves the tracking branch behind, as a colleague's does.
  pushOnTop('unseen', remote)
  repo.git('push', '--quiet', remote, ':refs/heads/wavedeck/agent/gone')

  const { code, stdout, stderr } = await sandbox.run(['cleanup', '--all', '--delete-remote'])
  expect(stdout).toContain('4 worktrees went to the trash')
  expect(stderr.trim().split('\n').sort()).toEqual(
    ['shared', 'unseen'].map(
      (id) =>
        `warning: origin/wavedeck/agent/${id} has commits that the agent lacks, so it was not deleted.`,
    ),
  )
  expect(code).toBe(1)
  expect(sandbox.repositoryAt(remote).git('branch', '--format=%(refname:lstrip=-1)')).toBe(
    'shared\nunseen',
  )
})

test('a failed task that is cleaned up no longer waits for anyone', async ({ sandbox, fleet }) => {
  sandbox.repo.plan([{ id: '01-A', wave: 1, script: 'exit 1' }])
  await sandbox.run(['apply', CHANGE])
  expect(await fleet.json('inbox')).toMatchObject([{ id: `${CHANGE}/01-A`, state: 'failed' }])

  await fleet.run('cleanup', '--all')
  expect([await fleet.json('inbox'), await fleet.json('status')]).toEqual([[], []])
  await fleet.run('restore', '01-A')
  expect(await fleet.json('inbox')).toHaveLength(1)
})

test('a worktree gets the ignored files that are asked for, and no secret is ever committed @quick', async ({
  sandbox,
  fleet,
}) => {
  const { repo } = sandbox
  repo.write('.gitignore', '*.local.*\n*.key\n')
  repo.write('.worktreeinclude', '\ufeff# What agents need\r\n*.key\r\n!private.key\r\n')
  repo.configure({
    worktree: {
      copy: ['.env'],
      run: `exec node -e "require('http').createServer((_, out) => out.end(process.cwd())).listen($WAVEDECK_PORT)"`,
    },
  })
  repo.commit()
  const copied = ['.env', 'certs/dev.key', 'CLAUDE.local.md', '.claude/settings.local.json']
  for (const name of [...copied, 'private.key']) repo.write(name, 'hunter2')
  const script =
    'echo a > a.txt; git add a.txt; git commit -qm Clean; git add -A -f -- . ":!.wavedeck"; git commit -qm Careless; git commit -qm Later --allow-empty'
  const { files, branch } = await fleet.spawn('web', { script })

  await fleet.reaches('web', 'passed')
  expect([...copied, 'private.key'].filter((name) => files.exists(name))).toEqual(copied)
  expect(repo.git('log', '--format=%s', `main..${branch}`)).toBe('Work on web\nClean')
  expect(repo.git('log', '--all', '--patch')).not.toContain('hunter2')

  const server = sandbox.start(['dev', 'web'])
  const url = (await server.printed(/http:\S+\n/)).trim()
  expect(await (await fetch(url)).text()).toBe(files.path)
  server.kill('SIGINT')
  expect((await server.finished).code).toBe(130)
  await expect(fetch(url)).rejects.toThrow()
})

test('a repository with a submodule builds and is cleaned up, unless the submodule holds work', async ({
  sandbox,
  fleet,
}) => {
  const { repo } = sandbox
  repo.git('config', '--global', 'protocol.file.allow', 'always')
  repo.git(
    'submodule',
    'add',
    '--quiet',
    sandbox.createRepository('library').path,
    'vendor/library',
  )
  repo.plan(
    [
      { id: '01-A', wave: 1 },
      { id: '02-B', wave: 1 },
    ],
    { config: { gate: { checks: { build: 'test -f vendor/library/README.md' } } } },
  )
  const config = repo.read('.git/config')
  await fleet.run('apply', CHANGE)
  const { files } = await fleet.spawn('deep', { script: 'echo fix > vendor/library/fix.txt' })
  await fleet.reaches('deep', 'passed')

  const { removed, kept } = await fleet.json('cleanup', '--all')
  expect(removed).toHaveLength(2)
  expect(kept).toMatchObject([
    { id: 'deep', why: expect.stringContaining('vendor/library is a repository of its own') },
  ])
  expect(files.exists('vendor/library/fix.txt')).toBe(true)
  expect(repo.git('worktree', 'list').match(/\[.*\]/g)).toEqual(['[main]', '[wavedeck/agent/deep]'])
  expect([repo.read('.git/config'), repo.exists('vendor/library/README.md')]).toEqual([
    config,
    true,
  ])
})

test('LFS files are fetched or left as pointers, and a missing git-lfs is named', async ({
  sandbox,
  fleet,
}) => {
  const { repo } = sandbox
  repo.git('lfs', 'install', '--local', '--skip-repo')
  repo.git('lfs', 'track', '*.bin')
  repo.write('large.bin', 'the real bytes')
  repo.configure()
  repo.commit()
  expect((await fleet.spawn('whole')).files.read('large.bin')).toBe('the real bytes')
  await fleet.run('config', '--set', 'worktree.lfs=false')
  expect((await fleet.spawn('light')).files.read('large.bin')).toContain('oid sha256:')

  fs.symlinkSync('/bin/sh', path.join(sandbox.bin, 'sh'))
  const { code, stderr } = await sandbox.run(['spawn', 'Do it'], { env: { PATH: sandbox.bin } })
  expect([code, stderr]).toEqual([
    2,
    expect.stringContaining('uses Git LFS, and git-lfs is not installed'),
  ])
})

test('a secret that was committed before any gate is not delivered', async ({ sandbox, fleet }) => {
  const { repo, agent } = sandbox
  repo.configure({ worktree: { copy: ['.env'] } })
  repo.commit()
  repo.write('.env', 'hunter2')
  await fleet.spawn('careless', {
    script: 'echo a > a.txt; git add a.txt .env; git commit -qm Careless; hold',
  })
  await agent.holding('careless')
  await fleet.run('kill', 'careless')

  const successor = await sandbox.run(['spawn', 'Go on', '--continue-from', 'careless'])
  expect(successor.stderr).toContain('may be a secret')
  await fleet.run('land', 'careless', '--unfinished')
  expect(repo.git('show', 'main:a.txt')).toBe('a')
  expect(repo.git('log', '--patch', 'main')).not.toContain('hunter2')
})

test('a teardown that hangs holds up no other agent, and `stop` ends it', async ({
  sandbox,
  fleet,
}) => {
  const { repo, agent, root } = sandbox
  repo.configure({ worktree: { teardown: `touch "${root}/tearing-down"; sleep 600` } })
  const { files } = await fleet.spawn('done')
  await fleet.reaches('done', 'passed')
  const cleanup = sandbox.start(['cleanup', 'done'])
  await expect.poll(() => repo.exists('../tearing-down')).toBe(true)

  await fleet.spawn('other', { script: 'hold' })
  await agent.holding('other')
  await fleet.run('kill', 'other')
  await fleet.run('stop')
  expect(await cleanup.finished).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('teardown'),
  })
  expect(files.exists('done.txt')).toBe(true)
})

test('an agent that cannot be recovered holds up no other', async ({ sandbox, fleet }) => {
  const { repo, agent } = sandbox
  repo.plan([{ id: '01-A', wave: 1, script: 'hold' }])
  sandbox.start(['apply', CHANGE])
  await agent.holding('01-A')
  await fleet.spawn('other', { script: 'hold' })
  await agent.holding('other')
  await sandbox.killEverything()
  repo.git('switch', '--quiet', changeBranch())

  const { code, stdout } = await sandbox.run(['recover', '--json'])
  expect(JSON.parse(stdout)).toMatchObject({
    resumed: ['other'],
    failed: [{ id: `${CHANGE}/01-A`, why: expect.stringContaining('is checked out') }],
  })
  expect(code).toBe(1)
})
