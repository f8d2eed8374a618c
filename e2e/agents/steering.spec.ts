import fs from 'node:fs'
import { MoveModel, scriptAgents, tick, worktreeOf, write } from '../support/any-agent'
import type { Move } from '../support/any-model/script'
import { Client } from '../support/client'
import { CHANGE, expect, test } from '../support/fixtures'

// Codex runs once for each turn. The agents of the protocol are in acp.spec.ts.
const ID = '01-STORE'
const never = () => new Promise<Move>(() => undefined)

async function start(sandbox, model: MoveModel) {
  await scriptAgents(sandbox, ['codex'], model.script)
  sandbox.repo.plan([{ id: ID, wave: 0 }], { config: { agents: { default: 'codex' } } })
  const client = await Client.open(sandbox)
  await client.run()
  return client
}

test('a person answers, interrupts, takes over and hands back in the terminal', async ({
  sandbox,
}) => {
  const model = new MoveModel([{ say: 'Red or blue?' }, never, write('store.txt'), tick()])
  const client = await start(sandbox, model)

  expect((await client.reaches(ID, 'question')).reason.text).toContain('Red or blue?')
  await client.type(ID, 'Blue, 谢谢\rand darker\r')
  await expect.poll(() => model.requests.length).toBe(2)
  expect(model.last.history).toContain('Blue, 谢谢\\nand darker')
  await client.reaches(ID, 'working')

  await client.type(ID, '\x03')
  await client.reaches(ID, 'interrupted')
  await client.type(ID, 'Make it green\r')
  await client.sees(ID, 'Done.')
  await expect.poll(async () => (await client.task(ID)).state).toBe('waiting_input')
  await client.reaches(ID, 'taken_over')
  expect(model.last.history).toMatch(/Red or blue[^]*Make it green/)

  await client.call('task.resume', { task: ID })
  await client.reaches(ID, 'merged')
})

test('a logout waits for a person, and a crash resumes the conversation', async ({ sandbox }) => {
  const model = new MoveModel([
    { fail: 401 },
    write('store.txt', 'Before the crash\n'),
    never,
    tick(),
  ])
  const client = await start(sandbox, model)

  const { reason } = await client.reaches(ID, 'api_error')
  expect(reason.text).toMatch(/Codex is not logged in.*`codex login`/)
  await client.call('task.resume', { task: ID })

  await expect.poll(() => model.requests.length).toBe(3)
  const isCodex = (pid: number) => fs.readFileSync(`/proc/${pid}/comm`, 'utf8') === 'codex\n'
  process.kill(sandbox.processes().find(isCodex), 'SIGKILL')

  await client.reaches(ID, 'merged')
  expect(client.history.get(ID)).toContain('restarting')
  expect(model.last.history).toContain('Before the crash')
})

test('a rate limit is waited out, and is no crash', async ({ sandbox }) => {
  const client = await start(sandbox, new MoveModel([{ fail: 429 }]))
  await client.reaches(ID, 'rate_limited')
  expect(client.history.get(ID)).not.toContain('restarting')
})

test('the same moves play Claude Code', async ({ sandbox }) => {
  const readTask = (request) => ({ read: `${worktreeOf(request)}/.wavedeck/task.md` })
  await scriptAgents(sandbox, ['claude'], new MoveModel([write('a.txt'), readTask, tick()]).script)
  sandbox.repo.plan([{ id: ID, wave: 0 }], { config: { agents: { default: 'claude' } } })
  expect(await sandbox.run(['apply', CHANGE])).toMatchObject({ code: 0 })
  expect(sandbox.repo.merged('a.txt')).toBe('Written')
})
