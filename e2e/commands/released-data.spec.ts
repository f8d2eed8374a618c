import path from 'node:path'
import { unpack } from '../fixtures/archive'
import { Client } from '../support/client'
import { CHANGE, changeBranch, expect, test } from '../support/fixtures'

// e2e/fixtures/README.md says what the data holds.
test.beforeEach(({ sandbox }) => unpack(sandbox, path.join(__dirname, '../fixtures/release-0.1.0')))

/** An agent's script that saves its brief and its uncommitted files' names outside the worktree. */
const REPORT = `cp "$WAVEDECK_TASK_FILE" "$HOME/$WAVEDECK_TASK_ID.brief"
  git status --porcelain > "$HOME/$WAVEDECK_TASK_ID.status"`

test('a plan that 0.1.0 left half run opens whole, and is finished @quick', async ({
  sandbox,
  fleet,
}) => {
  const { repo, agent } = sandbox
  const reported = (name) => repo.read(path.join(sandbox.home, name))
  const client = await Client.open(sandbox)

  await test.step('each task is as it was left', async () => {
    expect(await client.reaches('01-MERGED', 'merged')).toMatchObject({
      status: 'completed',
      rounds: [{ failures: [], checks: [{ name: 'intact', outcome: 'passed' }] }],
    })
    const failed = await client.task('02-FAILED')
    const round = { checks: [{ name: 'intact', outcome: 'failed' }] }
    expect(failed).toMatchObject({ state: 'failed', rounds: [round, round] })
    const run = failed.rounds[1].checks[0].id
    expect((await client.call('check.log', { task: '02-FAILED', run })).text).toContain(
      'the picker is broken',
    )
    await client.reaches('03-CUT', 'abandoned')
    expect(await fleet.run('logs', `${CHANGE}/03-CUT`)).toContain('half way')
    expect((await fleet.json('diff', `${CHANGE}/03-CUT`)).files).toMatchObject([
      { path: 'half.txt' },
    ])
    expect(await client.task('04-LATER')).toMatchObject({ status: 'pending', rounds: [] })
    expect((await fleet.json('timeline', CHANGE)).tasks.map(({ id }) => id)).toEqual(
      expect.arrayContaining(['01-MERGED', '02-FAILED']),
    )
    const { project } = await client.call('project.get')
    expect([project.problems, project.warnings]).toEqual([[], []])
  })

  await test.step('the review, the consent and the preferences are kept', async () => {
    const review = await fleet.json('review', CHANGE)
    expect(review.comments).toMatchObject([
      { path: 'tags.txt', task: '01-MERGED', text: 'Use a plural', sentAt: null },
    ])
    expect(review.files).toMatchObject([
      { path: '01-MERGED.txt', isViewed: true },
      { path: 'tags.txt', isViewed: false },
    ])
    expect(await client.call('consent.list')).toMatchObject([
      { kind: 'agent', approved: true },
      { kind: 'check', approved: true },
    ])
    expect(await fleet.json('permissions')).toEqual(['Bash(git tag *)'])
    expect((await client.call('app.get')).preferences.theme).toBe('light')
  })

  await test.step('the run goes on from there, and nothing runs twice', async () => {
    agent.setScript('02-FAILED', `${REPORT}; rm broken.txt`)
    agent.setScript('03-CUT', REPORT)
    await client.call('run.start')
    const { tasks } = await client.call('run.wait')
    expect(tasks.map(({ status }) => status)).toEqual(Array(4).fill('completed'))
    const started = agent.starts().map(({ task }) => task)
    expect(started.sort()).toEqual(['02-FAILED', '03-CUT', '04-LATER'])
    expect(reported('02-FAILED.brief')).toContain('the picker is broken')
    expect(reported('03-CUT.status')).toBe('?? half.txt\n')
    expect(tasks[1].rounds.map(({ failures }) => failures.length > 0)).toEqual([true, true, false])
  })

  await fleet.run('land', CHANGE)
  expect(['tags.txt', 'half.txt', '04-LATER.txt'].map((file) => repo.read(file))).toEqual([
    'tags\n',
    'half way\n',
    '04-LATER\n',
  ])
  expect(repo.exists('broken.txt')).toBe(false)
})

test('the agents that 0.1.0 spawned open whole, and go on @quick', async ({ sandbox, fleet }) => {
  const { repo, agent } = sandbox
  const client = await Client.open(sandbox, { change: '@landed' })
  // It landed more than a day ago, so the engine moves it to the trash.
  await client.call('storage.tidy')
  await fleet.run('restore', 'landed')
  await client.call('storage.tidy')
  expect(await client.call('delivery.get')).toMatchObject({ state: 'landed', base: 'main' })

  await test.step('a passed one keeps its comment and its snapshots, and lands', async () => {
    const passed = await fleet.status('passed')
    expect(passed).toMatchObject({ reasonCode: 'passed', branch: 'wavedeck/agent/passed' })
    expect(await fleet.run('logs', 'passed')).toMatch(/turn 1[^]*turn 2/)
    expect((await fleet.json('review', 'passed')).comments).toMatchObject([
      { path: 'login.txt', text: 'Name the turn' },
    ])
    const snapshots = await fleet.json('rewind', 'passed')
    expect(snapshots.map(({ cause }) => cause)).toEqual(['start', 'turn', 'turn'])
    await fleet.run('land', 'passed')
    expect(repo.read('login.txt')).toBe('turn 2\n')
    await fleet.run('rewind', 'passed', '2')
    expect(sandbox.repositoryAt(passed.worktree).read('login.txt')).toBe('turn 1\n')
  })

  await test.step('a stopped one gets its prompt, its files and the follow-up', async () => {
    expect(await fleet.status('stopped')).toMatchObject({
      reasonCode: 'stopped',
      followUps: ['Also sort the list'],
    })
    agent.setScript('stopped', 'cat "$WAVEDECK_TASK_FILE" >> "$HOME/briefs"')
    await fleet.run('resume', 'stopped')
    expect(await fleet.reaches('stopped', 'passed')).toMatchObject({ followUps: [] })
    const briefs = repo.read(path.join(sandbox.home, 'briefs'))
    expect(briefs).toContain('Work on stopped')
    expect(briefs).toContain('Also sort the list')
    expect(repo.git('show', 'wavedeck/agent/stopped:begun.txt')).toBe('begun')
  })

  await test.step('one comes back from the trash with its uncommitted work', async () => {
    expect((await fleet.json('trash')).entries).toMatchObject([{ id: 'trashed', expiresAt: null }])
    const files = sandbox.repositoryAt((await fleet.json('restore', 'trashed')).worktree)
    expect(files.git('status', '--porcelain')).toBe('?? unsaved.txt')
    expect(files.read('unsaved.txt')).toBe('kept\n')
  })
  expect(agent.starts().filter(({ task }) => task !== 'stopped')).toEqual([])
})

test('the draft and the archive of 0.1.0 open whole @quick', async ({ sandbox, fleet }) => {
  const { repo } = sandbox
  const proposal = '.cc-spec/changes/dark-mode/proposal.md'
  expect(await fleet.run('draft', 'show', 'dark-mode')).toContain('+Follow the system.')
  expect(repo.read(proposal)).not.toContain('Follow the system.')
  await fleet.run('draft', 'approve', 'dark-mode')
  expect(repo.read(proposal)).toContain('Follow the system.')

  expect(await fleet.json('list', 'archive')).toMatchObject([{ name: 'add-search' }])
  expect((await fleet.json('list')).map(({ name }) => name).sort()).toEqual([CHANGE, 'dark-mode'])
  // Its work is in no branch of the user's, so a clean-up must leave it.
  await fleet.run('cleanup')
  expect(repo.git('show', `${changeBranch('add-search')}:01-FIND.txt`)).toBe('01-FIND')
  expect(repo.exists('01-FIND.txt')).toBe(false)
})
