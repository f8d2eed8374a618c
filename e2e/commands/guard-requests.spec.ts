import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import net from 'node:net'
import path from 'node:path'
import { text } from 'node:stream/consumers'
import { bash, heldStep, say, StepModel, UNSANDBOXED } from '../support/claude'
import { Client } from '../support/client'
import { CHANGE, expect, test } from '../support/fixtures'
import { filesUnder, listenersOf, modeOf } from '../support/inspection'
import { setRoles } from '../support/lead'

/** Longer than a terminal's line. */
const KEY = `made-up-${'0123456789'.repeat(15)}`
const TOKEN = /wvd_[\w-]{43}/

function projectFolder({ wavedeckHome }): string {
  const projects = path.join(wavedeckHome, 'projects')
  return path.join(projects, fs.readdirSync(projects)[0])
}

/** The address and token that one agent was given in one of its settings files. */
function endpointOf(sandbox, agent: string, name: string) {
  const files = Object.entries(filesUnder(path.join(projectFolder(sandbox), 'tasks')))
  const [file, content] = files.find(([file]) => file.endsWith(`/${agent}/${name}`))
  return { file, url: /http:[^"]+/.exec(content)[0], token: TOKEN.exec(content)[0] }
}

async function post({ url, token }, body, headers = {}) {
  const request = http.request(url, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      ...(token && { authorization: `Bearer ${token}` }),
      ...headers,
    },
  })
  request.end(typeof body === 'string' ? body : JSON.stringify(body))
  const [response] = await once(request, 'response')
  return { status: response.statusCode, body: await text(response) }
}

function filesHolding(sandbox, secret: string): string[] {
  const files = Object.entries(filesUnder(sandbox.wavedeckHome))
  return files
    .filter(([, content]) => content.includes(secret))
    .map(([file]) => path.basename(file))
}

test("an agent's token answers no dialog of another, and opens no lead's tools", async ({
  sandbox,
  fleet,
}) => {
  const ran = path.join(sandbox.root, 'ran')
  const thinking = heldStep(say('Done.'))
  const model = new StepModel({ asker: [bash(`node -e 0 > ${ran}`)], lead: [thinking.step] })
  await sandbox.scriptModel(model.script)
  sandbox.repo.configure(UNSANDBOXED)
  await fleet.spawn('asker')
  await fleet.reaches('asker', 'permission')
  setRoles(sandbox, { executor: 'shell' })
  await fleet.spawn('lead')
  await thinking.reached

  const asker = endpointOf(sandbox, 'asker', 'claude-settings.json')
  const lead = endpointOf(sandbox, 'lead', 'claude-settings.json')
  const tools = endpointOf(sandbox, 'lead', 'claude-mcp.json')
  const listTools = { jsonrpc: '2.0', id: 1, method: 'tools/list' }
  expect([asker, lead, tools].map(({ file }) => modeOf(file))).toEqual(['600', '600', '600'])
  if (process.platform === 'linux') expect(listenersOf(sandbox.enginePid())).toEqual(['0100007F'])

  await test.step("the lead's tools take its own token alone", async () => {
    expect((await post(tools, listTools)).body).toContain('inputSchema')
    const refused = await Promise.all([
      post({ ...tools, token: undefined }, listTools),
      post(tools, listTools, { origin: 'http://localhost:3000' }),
      post(tools, listTools, { host: 'example.test' }),
      post(tools, '', { 'content-length': 2 ** 30 }),
      post(tools, '{"jsonrpc":'),
    ])
    expect(refused.map(({ status }) => status)).toEqual([403, 403, 403, 413, 400])
    expect((await post(lead, listTools)).body).not.toContain('inputSchema')
  })

  await test.step('naming the other agent in a request does nothing to it', async () => {
    const [{ dialog }] = (await fleet.json('inbox')).filter(({ id }) => id === 'asker')
    const answer = { task: 'asker', dialog: dialog.id, answer: { kind: 'allow', scope: 'once' } }
    const call = { jsonrpc: '2.0', id: 2, method: 'task.answer', params: answer }
    expect((await post(tools, call)).body).toContain('Method not found')
    await post(lead, { hook_event_name: 'PostToolUse', tool_name: 'Bash', ...answer })
    expect(await fleet.json('inbox')).toContainEqual(expect.objectContaining({ dialog }))
    expect(fs.existsSync(ran)).toBe(false)
    expect((await post(asker, listTools)).body).toBe('{}')
  })

  await test.step('a token ends with its agent, and is in no file but the settings', async () => {
    await fleet.run('stop')
    await expect.poll(() => sandbox.processes()).toEqual([])
    for (const { file, token } of [asker, lead, tools])
      expect(filesHolding(sandbox, token)).toEqual([path.basename(file)])
    expect(filesHolding(sandbox, sandbox.env.ANTHROPIC_API_KEY)).toEqual([])
  })
})

test("the engine is the user's alone, refuses nonsense, and logs no key @quick", async ({
  sandbox,
}) => {
  const show = 'echo "key $SOME_API_KEY."'
  sandbox.env.SOME_API_KEY = KEY
  sandbox.repo.plan(
    [
      { id: '01-A', wave: 1, script: `${show}; hold` },
      { id: '02-B', wave: 1, script: `${show}; exit 1` },
    ],
    { config: { gate: { checks: { test: `${show}; [ ! -e 01-A.txt ]` }, max_rounds: 2 } } },
  )
  const window = await Client.open(sandbox)
  const apply = sandbox.start(['apply', CHANGE])
  await sandbox.agent.holding('01-A')
  const project = projectFolder(sandbox)
  const socketFile = path.join(
    project,
    fs.readdirSync(project).find((name) => /sock$/.test(name)),
  )

  expect([sandbox.wavedeckHome, project, socketFile].map(modeOf)).toEqual(['700', '700', '600'])
  if (process.platform === 'linux') expect(listenersOf(sandbox.enginePid())).toEqual([])

  for (const nonsense of ['not JSON\n', '[]\n', 'x'.repeat(9 * 1024 * 1024)]) {
    const socket = net.connect(socketFile).on('error', () => {})
    socket.resume().write(nonsense)
    await new Promise((resolve) => socket.on('close', resolve))
  }
  for (const method of ['constructor', '__proto__', 'no.such'])
    await expect(window.call(method)).rejects.toThrow('bad_input')
  await expect(window.call('task.stop', { task: 1 })).rejects.toThrow('bad_input')

  await window.sees('01-A', 'key made-up-')
  sandbox.agent.release('01-A')
  const { code, stdout, stderr } = await apply.finished
  expect([code, stdout + stderr]).toEqual([1, expect.not.stringContaining(KEY)])
  sandbox.commands[0].kill('SIGINT')
  await expect.poll(() => sandbox.processes()).toEqual([])
  expect(filesHolding(sandbox, KEY.slice(0, 20))).toEqual([])
  expect(filesHolding(sandbox, 'key [hidden SOME_API_KEY].')).toEqual(
    expect.arrayContaining(['output.log', 'scrollback.ansi', expect.stringMatching(/^\d.*\.log$/)]),
  )
  expect(filesHolding(sandbox, new URL(sandbox.commands[0].stdout).pathname)).toEqual([])
})
