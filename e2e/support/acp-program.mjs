// An agent of the Agent Client Protocol with no model. Each turn plays the next list of steps in the file that it is given.
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { Readable, Writable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import * as acp from '@agentclientprotocol/sdk'

const [scriptFile, logFile] = process.argv.slice(2)
const { turns, capabilities } = JSON.parse(fs.readFileSync(scriptFile, 'utf8'))
const log = (entry) => fs.appendFileSync(logFile, `${JSON.stringify(entry)}\n`)
const OPTIONS = ['allow_always', 'allow_once', 'reject_once'].map((kind) => ({
  ...{ kind, optionId: kind, name: kind },
}))
const models = ['small', 'gpt-5'].map((value) => ({ value, name: value }))
const configOptions = [
  {
    id: 'm',
    name: 'Model',
    category: 'model',
    type: 'select',
    currentValue: 'small',
    options: models,
  },
]
let cancel

async function play(step, { client, params: { sessionId } }, cancelled) {
  const update = (update) => client.notify('session/update', { sessionId, update })
  const toolCallId = crypto.randomUUID()
  if (step.update) await update(step.update)
  if (step.say)
    await update({
      sessionUpdate: 'agent_message_chunk',
      content: { type: 'text', text: step.say },
    })
  if (step.form) {
    const request = { sessionId, mode: 'form', message: step.message }
    const requestedSchema = { type: 'object', properties: step.form }
    log({ answer: await client.request('elicitation/create', { ...request, requestedSchema }) })
  }
  while (step.until && !fs.existsSync(step.until)) await sleep(20)
  if (step.save) fs.writeFileSync(step.save, 'saved\n')
  if (step.wait) await cancelled
  if (step.exit) process.exit(step.exit)
  if (step.error) throw new acp.RequestError(...step.error)
  if (!step.run && !step.write) return

  const file = step.write && path.resolve(step.write)
  const toolCall = step.run
    ? { toolCallId, kind: 'execute', title: 'Run', rawInput: { command: step.run } }
    : {
        toolCallId,
        kind: 'edit',
        title: 'Write',
        content: [{ type: 'diff', path: file, newText: 'new\n' }],
      }
  await update({ sessionUpdate: 'tool_call', ...toolCall })
  if (!step.unasked) {
    const asked = { sessionId, toolCall: { toolCallId }, options: OPTIONS }
    const { outcome } = await client.request('session/request_permission', asked)
    log({ chosen: outcome.optionId ?? outcome.outcome })
    if (outcome.optionId !== 'allow_once') return
  }
  if (file) fs.writeFileSync(file, 'new\n')
  const ran = step.run && spawnSync('/bin/sh', ['-c', step.run], { encoding: 'utf8' })
  const content = ran?.stderr
    ? [{ type: 'content', content: { type: 'text', text: ran.stderr } }]
    : undefined
  const status = ran?.status ? 'failed' : 'completed'
  await update({ sessionUpdate: 'tool_call_update', toolCallId, status, content })
}

acp
  .agent({ name: 'scripted' })
  .onRequest('initialize', () => ({ protocolVersion: 1, agentCapabilities: capabilities }))
  .onRequest('session/new', () => {
    log({ opened: 'new' })
    return { sessionId: 'only', configOptions }
  })
  .onRequest('session/load', async ({ client, params: { sessionId } }) => {
    log({ opened: sessionId })
    const update = {
      sessionUpdate: 'agent_message_chunk',
      content: { type: 'text', text: 'Replayed' },
    }
    await client.notify('session/update', { sessionId, update })
    return { configOptions }
  })
  .onRequest('session/set_config_option', ({ params: { value } }) => {
    if (!models.some((each) => each.value === value)) throw acp.RequestError.invalidParams()
    log({ model: value })
    return { configOptions }
  })
  .onNotification('session/cancel', () => cancel())
  .onRequest('session/prompt', async (context) => {
    const index = fs.readFileSync(logFile, 'utf8').match(/^\{"prompt"/gm)?.length ?? 0
    log({ prompt: context.params.prompt })
    let stopReason = 'end_turn'
    const cancelled = new Promise((resolve) => (cancel = () => resolve((stopReason = 'cancelled'))))
    for (const step of turns[index] ?? [])
      if (stopReason === 'end_turn') await play(step, context, cancelled)
    return { stopReason, usage: { inputTokens: 100, outputTokens: 10, totalTokens: 110 } }
  })
  .connect(acp.ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)))
