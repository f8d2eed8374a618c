import { expect, test } from '../support/fixtures'
import { GitHub } from '../support/forges/github'
import { testForge } from './any-forge'
import { json, spawned } from './delivering'

testForge((sandbox, host) => GitHub.start(sandbox, { host }))

test('a dismissed review does not go to the agent, and neither do its comments', async ({
  sandbox,
}) => {
  sandbox.repo.configure()
  sandbox.repo.commit()
  const gitHub = await GitHub.start(sandbox)
  await spawned(sandbox, 'cart', 'Fix the total', 'true')
  gitHub.comment('ann', 'Start again', { fate: 'dismissed' })
  gitHub.comment('ann', 'Here too', { fate: 'dismissed', path: 'cart.txt', line: 1 })

  const { remarks } = await json(sandbox, 'pr', 'cart')
  expect(remarks.map(({ withheld }) => withheld)).toEqual(['dismissed', 'dismissed'])
  expect(await json(sandbox, 'pr', 'fix', 'cart', '--from-anyone')).toMatchObject({ count: 0 })
})

test("Git's own `remote.pushDefault` names the fork, and `pr.push_remote` overrules it", async ({
  sandbox,
}) => {
  const { repo } = sandbox
  repo.configure()
  repo.commit()
  const gitHub = await GitHub.start(sandbox)
  const fork = gitHub.addRepository('mine', 'tester/widgets', { isFork: true })
  repo.git('config', 'remote.pushDefault', 'mine')
  const { branch } = await spawned(sandbox, 'cart', 'Fix the total', 'true')

  await json(sandbox, 'pr', 'cart')
  expect([gitHub.branches(), gitHub.branches(fork)]).toEqual([['main'], ['main', branch]])
  expect(gitHub.pullRequests).toMatchObject([{ from: 'tester/widgets', labels: ['bug'] }])
  repo.configure({ pr: { push_remote: 'origin' } })
  expect((await json(sandbox, 'pr', 'cart', '--dry-run')).pushRemote).toBe('origin')
})
