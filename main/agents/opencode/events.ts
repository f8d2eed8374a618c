import { z } from 'zod'
import { parseJson } from '../../system/json'
import { apiFailure, count, describeTool, type CliEvent, type EventReader } from '../headless/cli'

const toolSchema = z.object({
  tool: z.string(),
  state: z.object({
    input: z.record(z.string(), z.unknown()).catch({}),
    output: z.string().catch(''),
    error: z.string().optional(),
  }),
})

const stepSchema = z.object({
  reason: z.string(),
  cost: count,
  tokens: z.object({
    input: count,
    output: count,
    reasoning: count,
    cache: z.object({ read: count, write: count }),
  }),
})

const errorSchema = z.object({
  name: z.string(),
  data: z
    .object({
      message: z.string().optional(),
      statusCode: z.number().optional(),
      responseHeaders: z.record(z.string(), z.string()).optional(),
    })
    .catch({}),
})

const eventSchema = z
  .discriminatedUnion('type', [
    z.object({ type: z.literal('step_start') }),
    z.object({ type: z.literal('text'), part: z.object({ text: z.string() }) }),
    z.object({ type: z.literal('tool_use'), part: toolSchema }),
    z.object({ type: z.literal('step_finish'), part: stepSchema }),
    z.object({ type: z.literal('error'), error: errorSchema }),
  ])
  .and(z.object({ sessionID: z.string().optional() }))

const REFUSAL = /rule which prevents|rejected permission|unavailable tool/

export function openCodeEvents(): EventReader {
  let conversation: string | undefined
  return {
    output(line) {
      const event = parseJson(line, eventSchema)
      if (!event) return []
      if (conversation || !event.sessionID) return meaningOf(event)
      conversation = event.sessionID
      return [{ type: 'conversation', id: conversation }, ...meaningOf(event)]
    },
  }
}

function meaningOf(event: z.infer<typeof eventSchema>): CliEvent[] {
  switch (event.type) {
    case 'step_start':
      return []
    case 'text':
      return [{ type: 'message', text: event.part.text }]
    case 'tool_use':
      return afterTool(event.part)
    case 'step_finish':
      return afterStep(event.part)
    case 'error': {
      const { name, data } = event.error
      const status = name === 'ProviderAuthError' ? 401 : data.statusCode
      const retryAfter = Number(data.responseHeaders?.['retry-after'])
      return [{ type: 'failed', failure: apiFailure(data.message ?? name, status, retryAfter) }]
    }
  }
}

function afterTool({ tool, state }: z.infer<typeof toolSchema>): CliEvent[] {
  // A call of a tool that it was not given arrives as a call of `invalid`.
  if (tool === 'invalid' && REFUSAL.test(state.output)) {
    const { tool: wanted } = state.input
    return [{ type: 'refused', what: typeof wanted === 'string' ? wanted : 'an unknown tool' }]
  }
  const what = describeTool(tool, state.input)
  if (REFUSAL.test(state.error ?? '')) return [{ type: 'refused', what }]
  const text = state.error ?? (tool === 'bash' ? state.output : '')
  return [
    { type: 'tool', what },
    { type: 'detail', text },
  ]
}

function afterStep({ reason, cost, tokens }: z.infer<typeof stepSchema>): CliEvent[] {
  const usage = {
    inputTokens: tokens.input + tokens.cache.write,
    cachedTokens: tokens.cache.read,
    outputTokens: tokens.output + tokens.reasoning,
    costUsd: cost,
  }
  const used: CliEvent = { type: 'usage', usage }
  return reason === 'tool-calls' ? [used] : [used, { type: 'completed' }]
}
