import http from 'node:http'
import { text } from 'node:stream/consumers'
import { z } from 'zod'
import { parseJson } from '../../system/json'
import { LOOPBACK } from '../../system/loopback'
import type { Dialect } from '../acp/dialect'
import { apiFailure, count } from '../headless/cli'
import type { Turn } from '../headless/protocol'

const ANSWER_MS = 10_000

const sessionSchema = z.object({
  cost: count,
  tokens: z.object({
    ...{ input: count, output: count, reasoning: count },
    cache: z.object({ read: count, write: count }),
  }),
})

const errorSchema = z.object({
  name: z.string(),
  data: z.object({
    message: z.string().optional(),
    statusCode: z.number().optional(),
    responseHeaders: z.record(z.string(), z.string()).optional(),
  }),
})
const messagesSchema = z.array(z.object({ info: z.object({ error: errorSchema.optional() }) }))

/**
 * Through the protocol, OpenCode tells only the tokens of a turn's last step, and no status of a failed request.
 * It has both on the HTTP server that it runs in any case.
 */
export const openCodeDialect: Dialect = {
  asksForCommandsFolders: true,
  refusal: /rule which prevents|rejected permission|unavailable tool/,

  async readTotal(start, conversation) {
    const session = parseJson(await get(start, conversation), sessionSchema)
    if (!session) return undefined
    const { input, output, reasoning, cache } = session.tokens
    return {
      inputTokens: input + cache.write,
      cachedTokens: cache.read,
      outputTokens: output + reasoning,
      costUsd: session.cost,
    }
  },

  async readFailure(start, conversation) {
    const messages = parseJson(await get(start, conversation, '/message?limit=1'), messagesSchema)
    const error = messages?.at(-1)?.info.error
    if (!error) return undefined
    const { message = error.name, statusCode, responseHeaders } = error.data
    const status = error.name === 'ProviderAuthError' ? 401 : statusCode
    return apiFailure(message, status, Number(responseHeaders?.['retry-after']))
  },
}

/** Empty if there is no answer. */
function get({ args, variables }: Turn, conversation: string, rest = ''): Promise<string> {
  const options = {
    host: LOOPBACK,
    port: args[args.indexOf('--port') + 1],
    path: `/session/${encodeURIComponent(conversation)}${rest}`,
    auth: `${variables.OPENCODE_SERVER_USERNAME}:${variables.OPENCODE_SERVER_PASSWORD}`,
    signal: AbortSignal.timeout(ANSWER_MS),
    agent: false,
  }
  return new Promise<string>((resolve, reject) => {
    http.get(options, (response) => resolve(text(response))).on('error', reject)
  }).catch(() => '')
}
