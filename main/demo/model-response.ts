import { randomUUID } from 'node:crypto'
import type { ServerResponse } from 'node:http'

/** An answer with only text ends the turn. One with a tool call continues it. */
export type Answer =
  { text: string } | { tool: string; input: Record<string, unknown>; text?: string }

export interface ApiError {
  status: number
  type: string
  message: string
}

type Block =
  | { type: 'text'; text: string }
  | { type: 'tool_use'; id: string; name: string; input: Record<string, unknown> }

/** Claude Code works out a cost from these, so they must be there. They measure nothing. */
const USAGE = { input_tokens: 100, output_tokens: 10 }

const newId = (prefix: string) => `${prefix}_${randomUUID().replaceAll('-', '')}`

export function sendJson(response: ServerResponse, value: unknown, status = 200): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value))
}

export function sendError(response: ServerResponse, { status, ...error }: ApiError): void {
  if (response.headersSent) response.destroy()
  else sendJson(response, { type: 'error', error }, status)
}

export function sendMessage(
  response: ServerResponse,
  { model, stream }: { model: string; stream: boolean },
  answer: Answer,
): void {
  const message = { id: newId('msg'), type: 'message', role: 'assistant', model, usage: USAGE }
  const content = blocksOf(answer)
  const ending = { stop_reason: 'tool' in answer ? 'tool_use' : 'end_turn', stop_sequence: null }
  if (!stream) return sendJson(response, { ...message, content, ...ending })

  const send = (type: string, fields: object = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`)

  response.writeHead(200, { 'content-type': 'text/event-stream' })
  send('message_start', { message: { ...message, content: [] } })
  for (const [index, block] of content.entries()) {
    const { empty, delta } = splitForStream(block)
    send('content_block_start', { index, content_block: empty })
    send('content_block_delta', { index, delta })
    send('content_block_stop', { index })
  }
  send('message_delta', { delta: ending, usage: USAGE })
  send('message_stop')
  response.end()
}

function blocksOf(answer: Answer): Block[] {
  const blocks: Block[] = []
  if (answer.text !== undefined) blocks.push({ type: 'text', text: answer.text })
  if ('tool' in answer) {
    blocks.push({ type: 'tool_use', id: newId('toolu'), name: answer.tool, input: answer.input })
  }
  return blocks
}

function splitForStream(block: Block): { empty: Block; delta: object } {
  if (block.type === 'text') {
    return { empty: { ...block, text: '' }, delta: { type: 'text_delta', text: block.text } }
  }
  const delta = { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }
  return { empty: { ...block, input: {} }, delta }
}
