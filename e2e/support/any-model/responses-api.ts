import { randomUUID } from 'node:crypto'
import type { ServerResponse } from 'node:http'
import { sendFailure, TOKENS, type Move, type Play } from './script'

/** As much of OpenAI's Responses API as Codex needs. */
export async function serveResponses(body, response: ServerResponse, play: Play): Promise<void> {
  const move = await play({
    cli: 'codex',
    model: body.model,
    history: JSON.stringify(body.input),
    tools: (body.tools ?? []).map((tool) => tool.name ?? tool.type),
  })
  if ('fail' in move) {
    const type = move.fail === 429 ? 'rate_limit_exceeded' : 'invalid_request_error'
    return sendFailure(response, move, { error: { type, message: `Scripted ${move.fail}` } })
  }
  const id = `resp_${randomUUID()}`
  const usage = {
    input_tokens: TOKENS.input,
    input_tokens_details: { cached_tokens: TOKENS.cached },
    output_tokens: TOKENS.output,
    total_tokens: TOKENS.input + TOKENS.output,
  }
  const send = (type: string, fields: object) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`)
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  send('response.created', { response: { id } })
  send('response.output_item.done', { item: itemOf(move) })
  send('response.completed', { response: { id, usage } })
  response.end()
}

function itemOf(move: Exclude<Move, { fail: number }>): object {
  if ('say' in move) return message(move.say)
  if ('verdict' in move) return message(JSON.stringify(move.verdict))
  if ('tool' in move) return call(move.tool, move.input)
  if ('run' in move) return command(move.run)
  if ('read' in move) return command(`cat '${move.read}'`)
  if ('write' in move) return patch(`*** Add File: ${move.write}`, marked('+', move.content))
  return patch(`*** Update File: ${move.edit}`, '@@', marked('-', move.from), marked('+', move.to))
}

const marked = (mark: string, text: string) => text.trimEnd().replace(/^/gm, mark)

const command = (cmd: string) => call('exec_command', { cmd, login: false })

function patch(...lines: string[]): object {
  const text = ['*** Begin Patch', ...lines, '*** End Patch'].join('\n')
  return command(`apply_patch <<'PATCH'\n${text}\nPATCH`)
}

function call(name: string, input: object): object {
  const callId = `call_${randomUUID()}`
  return { type: 'function_call', call_id: callId, name, arguments: JSON.stringify(input) }
}

function message(text: string): object {
  const content = [{ type: 'output_text', text }]
  return { type: 'message', id: `msg_${randomUUID()}`, role: 'assistant', content }
}
