import { Client as McpClient } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { builtFile } from '../support/build'
import { Client } from '../support/client'
import { CHANGE, expect, test } from '../support/fixtures'

test('an assistant reads, adds a task and starts a run, and runs nothing that is not approved @quick', async ({
  sandbox,
}) => {
  const { repo } = sandbox
  repo.plan(
    [
      { id: '01-A', wave: 1 },
      { id: '02-B', wave: 1, script: 'exit 0' },
    ],
    { config: { gate: { max_rounds: 1 } } },
  )
  const assistant = new McpClient({ name: 'assistant', version: '1' })
  const server = {
    command: process.execPath,
    args: [builtFile('main/cli.js'), 'mcp'],
    cwd: repo.path,
    env: sandbox.env,
  }
  await assistant.connect(new StdioClientTransport(server))
  sandbox.onDispose(() => assistant.close())
  const call = async (name, input = {}) => {
    const { isError, content } = await assistant.callTool({ name, arguments: input })
    return isError ? { error: content[0].text } : JSON.parse(content[0].text)
  }

  const { tools } = await assistant.listTools()
  expect(tools.map(({ name }) => name)).toEqual([
    'list_changes',
    'list_tasks',
    'get_scores',
    'list_inbox',
    'add_task',
    'start_run',
  ])
  expect(await call('list_changes')).toMatchObject([{ name: CHANGE, tasks: 2, completed: 0 }])
  expect((await call('list_tasks', { change: 'nope' })).error).toContain(
    'There is no change "nope"',
  )

  const window = await Client.open(sandbox)
  await window.approve()
  const item = `Implement it (verify: \`touch ${sandbox.root}/ran\`)`
  expect(
    await call('add_task', { name: 'Tidy up', wave: 1, dependencies: ['01-A'], items: [item] }),
  ).toMatchObject({ id: '03-TIDY-UP' })
  expect((await call('start_run')).error).toContain('has not approved')
  expect(sandbox.agent.starts()).toEqual([])

  await window.approve()
  expect(await call('start_run')).toEqual({ change: CHANGE, started: true })
  await window.call('run.wait')
  expect((await call('list_tasks')).map(({ status }) => status)).toEqual([
    'completed',
    'failed',
    'completed',
  ])
  expect((await call('get_scores'))[2]).toMatchObject({
    score: 100,
    checks: [{ outcome: 'passed' }],
  })
  expect(await call('list_inbox')).toMatchObject([
    { id: `${CHANGE}/02-B`, reasonCode: 'gate_failed' },
  ])
})
