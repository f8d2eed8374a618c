import { z } from 'zod'
import { parseJson } from '../../system/json'
import { apiFailure, count, tokenUsage, type CliEvent } from '../headless/cli'
import type { Failure } from '../headless/protocol'

const itemSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('agent_message'), text: z.string() }),
  z.object({
    type: z.literal('command_execution'),
    command: z.string(),
    aggregated_output: z.string().catch(''),
    exit_code: z.number().nullable().catch(null),
    status: z.string(),
  }),
  z.object({
    type: z.literal('file_change'),
    changes: z.array(z.object({ path: z.string(), kind: z.string() })),
    status: z.string(),
  }),
  z.object({ type: z.literal('mcp_tool_call'), server: z.string(), tool: z.string() }),
  z.object({ type: z.literal('web_search'), query: z.string() }),
  /** Only a warning, despite its name. */
  z.object({ type: z.literal('error'), message: z.string() }),
])
type Item = z.infer<typeof itemSchema>

const eventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('thread.started'), thread_id: z.string() }),
  z.object({ type: z.literal('item.started'), item: itemSchema }),
  z.object({ type: z.literal('item.completed'), item: itemSchema }),
  z.object({
    type: z.literal('turn.completed'),
    usage: z.object({ input_tokens: count, cached_input_tokens: count, output_tokens: count }),
  }),
  z.object({ type: z.literal('turn.failed'), error: z.object({ message: z.string() }) }),
  /** Also for a request that it will try again. */
  z.object({ type: z.literal('error'), message: z.string() }),
])

export type CodexEvent = CliEvent | { type: 'failed'; failure: Failure } | { type: 'completed' }

/** Unknown lines are ignored, so that a newer Codex may add events. */
export const codexEvents = {
  output(line: string): CodexEvent[] {
    const event = parseJson(line, eventSchema)
    switch (event?.type) {
      case undefined:
        return []
      case 'thread.started':
        return [{ type: 'conversation', id: event.thread_id }]
      case 'item.started':
        return toolsOf(event.item).map((what) => ({ type: 'tool', what }))
      case 'item.completed':
        return afterItem(event.item)
      case 'error':
        return [{ type: 'detail', text: event.message }]
      case 'turn.failed':
        return [{ type: 'failed', failure: failureOf(event.error.message) }]
      case 'turn.completed': {
        const { input_tokens: input, cached_input_tokens: cached, output_tokens } = event.usage
        const usage = tokenUsage(input, cached, output_tokens)
        return [{ type: 'usage', usage, isTotal: true }, { type: 'completed' }]
      }
    }
  },

  // An edit that the sandbox's rules forbid has no event.
  log(line: string): CodexEvent[] {
    const what = /\berror=(patch rejected: .+)/.exec(line)?.[1]
    return what ? [{ type: 'refused', what }] : []
  },
}

function toolsOf(item: Item): string[] {
  if (item.type === 'command_execution') return [item.command]
  if (item.type === 'file_change') return item.changes.map(({ kind, path }) => `${kind} ${path}`)
  if (item.type === 'mcp_tool_call') return [`${item.server}.${item.tool}`]
  return item.type === 'web_search' ? [`search ${item.query}`] : []
}

function afterItem(item: Item): CliEvent[] {
  if (item.type === 'agent_message') return [{ type: 'message', text: item.text }]
  if (item.type === 'error') return [{ type: 'detail', text: item.message }]
  if (item.type === 'command_execution' && item.exit_code !== null)
    return [{ type: 'detail', text: item.aggregated_output }]
  const wasRefused = 'status' in item && item.status !== 'completed'
  return wasRefused ? toolsOf(item).map((what) => ({ type: 'refused', what })) : []
}

/** Codex reports errors as text only, so the HTTP status is read from the message. */
function failureOf(message: string): Failure {
  if (/status:? 429|usage limit|rate limit/i.test(message)) return apiFailure(message, 429)
  return apiFailure(message, /status:? 401|(sign|log) in again/i.test(message) ? 401 : undefined)
}
