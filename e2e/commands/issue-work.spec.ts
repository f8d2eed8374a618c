import { CHANGE, expect, test } from '../support/fixtures'
import { GitHub } from '../support/forges/github'
import { runAnswering } from '../support/terminal-answer'
import { finished, json, spawned } from './delivering'

for (const kind of ['agent', 'change'])
  test(`work on a bug is titled and labelled as a fix, for one ${kind}`, async ({ sandbox }) => {
    const { repo } = sandbox
    repo.write('commitlint.config.js', '')
    repo.plan([{ id: '01-A', wave: 0 }])
    const gitHub = await GitHub.start(sandbox)
    gitHub.labels.push('type: bug')
    const label = kind === 'agent' ? 'bug' : 'type: bug'
    gitHub.addIssue(7, 'Totals are wrong', { labels: ['needs review', label] })
    if (kind === 'agent') await spawned(sandbox, 'cart', 'Look', 'touch total', '--issue', '7')
    else {
      await json(sandbox, 'specify', CHANGE, '--issue', '7')
      await json(sandbox, 'apply', CHANGE)
    }
    await json(sandbox, 'pr', kind === 'agent' ? 'cart' : CHANGE)

    const [{ title, labels, headRefName }] = gitHub.pullRequests
    expect([title, labels]).toEqual([expect.stringMatching(/^fix: /), [label]])
    if (kind === 'agent')
      expect(gitHub.remote.git('log', '--format=%s', `main..${headRefName}`)).toBe(title)
  })

test('starting on an issue that others are working on names them', async ({ sandbox }) => {
  sandbox.repo.configure()
  sandbox.repo.commit()
  const gitHub = await GitHub.start(sandbox)
  gitHub.addIssue(7, 'Totals are wrong')
  const start = async (name: string, ...flags: string[]) => {
    const { code, stderr } = await sandbox.run(['spawn', '--issue', '7', '-n', name, ...flags])
    expect(code, stderr).toBe(0)
    await finished(sandbox, name)
    return /acme\/widgets#7 is also being worked on by (.*)\./.exec(stderr)?.[1]
  }

  expect(await start('one')).toBeUndefined()
  expect(await start('two', '--continue-from', 'one')).toBeUndefined()
  await json(sandbox, 'cleanup', 'one')
  expect(await start('three')).toBe('two')

  await json(sandbox, 'cleanup', 'two')
  const { stderr } = await sandbox.run(['specify', 'totals', '--issue', '7'])
  expect(stderr).toContain('also being worked on by three.')
  await json(sandbox, 'land', 'three')
  expect(await start('four')).toBe('totals')
})

test('a clean-up tells of a pull request that is still open', async ({ sandbox }) => {
  sandbox.repo.configure()
  sandbox.repo.commit()
  const gitHub = await GitHub.start(sandbox)
  for (const id of ['cart', 'tags']) {
    await spawned(sandbox, id, 'Add it', `touch ${id}`)
    await json(sandbox, 'pr', id)
  }
  gitHub.pullRequests[1].state = 'CLOSED'
  const warnings = async (...args: string[]) => {
    const { code, stderr } = await sandbox.run(['cleanup', ...args])
    expect(code, stderr).toBe(0)
    return stderr
  }

  expect(await warnings()).toBe('')
  expect(await warnings('cart', '--dry-run', '--delete-remote')).toContain('closes it')
  const told = await warnings('--all')
  expect(told).toMatch(/cart has an open pull request: \S+\/pull\/1\s+It stays open/)
  expect(told).not.toContain('tags')
  expect(await json(sandbox, 'status')).toEqual([])
})

test('a terminal is asked before a second pull request, and a forge that is away hides no warning', async ({
  sandbox,
}) => {
  sandbox.repo.configure()
  sandbox.repo.commit()
  const gitHub = await GitHub.start(sandbox)
  gitHub.addIssue(7, 'Totals are wrong')
  for (const id of ['one', 'two', 'three'])
    await spawned(sandbox, id, 'Look', `touch ${id}`, '--issue', '7')
  await json(sandbox, 'pr', 'one')

  expect(await runAnswering(sandbox, ['pr', 'two'], 'n\r')).toContain('Nothing was pushed')
  expect(gitHub.branches()).toHaveLength(2)
  expect(await runAnswering(sandbox, ['pr', 'two'], 'y\r')).toMatch(/Opened \S+\/pull\/2/)

  gitHub.goOffline()
  const { code, stderr } = await sandbox.run(['pr', 'three', '--dry-run'])
  expect([code, stderr.match(/(?<=open pull request, from )\w+/g)]).toEqual([0, ['two', 'one']])
})
