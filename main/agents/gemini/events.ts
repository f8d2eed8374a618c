import { z } from 'zod'
import { msg, type Message } from '#contract/message'
import { inEnglish } from '#contract/messages/render'
import { parseJson } from '../../system/json'
import {
  apiFailure,
  count,
  describeTool,
  tokenUsage,
  type CliEvent,
  type EventReader,
} from '../headless/cli'
import type { Failure } from '../headless/protocol'

const errorSchema = z.object({ type: z.string().catch(''), message: z.string() }).optional()

const eventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('init'), session_id: z.string() }),
  z.object({ type: z.literal('message'), role: z.literal('assistant'), content: z.string() }),
  z.object({
    type: z.literal('tool_use'),
    tool_id: z.string(),
    tool_name: z.string(),
    parameters: z.record(z.string(), z.unknown()).catch({}),
  }),
  z.object({
    type: z.literal('tool_result'),
    tool_id: z.string(),
    output: z.string().catch(''),
    error: errorSchema,
  }),
  z.object({ type: z.literal('error'), message: z.string() }),
  z.object({
    type: z.literal('result'),
    status: z.string(),
    error: errorSchema,
    stats: z.object({ input_tokens: count, cached: count, output_tokens: count }).optional(),
  }),
])
type GeminiEvent = z.infer<typeof eventSchema>

const REFUSALS = ['policy_violation', 'tool_not_registered', 'path_not_in_workspace']
const EXIT_NOT_LOGGED_IN = 41

export function geminiEvents(): EventReader {
  const tools = new Map<string, string>()
  let words = ''
  let lastError = msg('agent.unnamedError')

  function meaningOf(event: Exclude<GeminiEvent, { type: 'message' }>): CliEvent[] {
    switch (event.type) {
      case 'init':
        return [{ type: 'conversation', id: event.session_id }]
      case 'tool_use': {
        const what = describeTool(event.tool_name, event.parameters)
        tools.set(event.tool_id, what)
        return [{ type: 'tool', what }]
      }
      case 'tool_result': {
        const { type = '', message = event.output } = event.error ?? {}
        if (REFUSALS.includes(type) || message.startsWith('Path not in workspace'))
          return [{ type: 'refused', what: tools.get(event.tool_id) ?? message }]
        return [{ type: 'detail', text: message }]
      }
      case 'error':
        lastError = event.message
        return [{ type: 'detail', text: event.message }]
      case 'result': {
        lastError = event.error?.message ?? lastError
        const ending: CliEvent =
          event.status === 'success'
            ? { type: 'completed' }
            : { type: 'failed', failure: failureOf(lastError) }
        if (!event.stats) return [ending]
        const { input_tokens, cached, output_tokens } = event.stats
        return [{ type: 'usage', usage: tokenUsage(input_tokens, cached, output_tokens) }, ending]
      }
    }
  }

  return {
    output(line) {
      const event = parseJson(line, eventSchema)
      if (!event) return []
      // A message arrives in pieces, and is whole when something else follows.
      if (event.type === 'message') {
        words += event.content
        return []
      }
      const said: CliEvent[] = words.trim() ? [{ type: 'message', text: words }] : []
      words = ''
      return [...said, ...meaningOf(event)]
    },

    // It exits with the HTTP status, of which an exit code keeps the last byte.
    exit(code, log) {
      if (code === EXIT_NOT_LOGGED_IN) return apiFailure(log.split('\n').slice(-2).join(' '), 401)
      const status = [401, 429].find((each) => each % 256 === code % 256)
      return status ? failureOf(lastError, status) : undefined
    },
  }
}

function failureOf(message: Message, status?: number): Failure {
  const text = inEnglish(message)
  if (/API key (not valid|expired)/i.test(text)) return apiFailure(message, 401)
  const isQuota = /RESOURCE_EXHAUSTED|exhausted your|exceeded your current quota/i.test(text)
  return apiFailure(message, isQuota ? 429 : status)
}
