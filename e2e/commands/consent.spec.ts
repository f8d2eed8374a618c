import fs from 'node:fs'
import { Client } from '../support/client'
import { CHANGE, expect, test } from '../support/fixtures'

test('the window runs only what was approved, and asks again on a change @quick', async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  const checking = (name) => ({ gate: { checks: { test: `touch "$HOME/${name}"` } } })
  const hasRun = (name) => fs.existsSync(`${sandbox.home}/${name}`)
  const tasks = ['A', 'B'].map((id) => ({ id, wave: 0, script: 'hold' }))
  repo.plan(tasks, { config: checking('first') })
  const client = await Client.open(sandbox)

  await test.step('nothing runs before approval, which is kept outside the repository', async () => {
    await expect(client.call('run.start')).rejects.toThrow('consent_required')
    await expect(client.call('task.run', { task: 'A' })).rejects.toThrow('consent_required')
    expect(agent.starts()).toEqual([])
    await client.approve()
    expect(repo.git('status', '--porcelain', '--ignored')).toBe('')
  })

  const changeCheckDuring = async (task, name) => {
    await agent.holding(task)
    repo.configure(checking(name))
    const unapproved = (await client.call('consent.list')).filter(({ approved }) => !approved)
    expect(unapproved).toMatchObject([{ kind: 'check', value: expect.stringContaining(name) }])
    agent.release(task)
    await client.reaches(task, 'needs_consent')
    expect(hasRun(name)).toBe(false)
  }

  await test.step('a changed command holds the run until it is approved', async () => {
    await client.call('run.start')
    await agent.holding('A')
    // The approved command has run once by now, on the change branch.
    fs.rmSync(`${sandbox.home}/first`)
    await changeCheckDuring('A', 'second')
    await client.approve()
    await client.reaches('A', 'merged')
    expect([hasRun('first'), hasRun('second')]).toEqual([false, true])
  })

  await test.step('a typed command is consent, for a run that it joins too', async () => {
    await changeCheckDuring('B', 'third')
    expect((await sandbox.run(['apply', CHANGE])).code).toBe(0)
    expect(hasRun('third')).toBe(true)
  })
})
