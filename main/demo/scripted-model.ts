import http from 'node:http'
import { json } from 'node:stream/consumers'
import { z } from 'zod'
import { listenOnLoopback, LOOPBACK } from '../system/loopback'
import { messageOf } from '../system/problem'
import { sendError, sendJson, sendMessage, type Answer, type ApiError } from './model-response'

const blockSchema = z.looseObject({ type: z.string(), text: z.string().optional() })
const contentSchema = z.union([z.string(), z.array(blockSchema)])
const messageSchema = z.object({ role: z.string(), content: contentSchema })
export type Message = z.infer<typeof messageSchema>

const bodySchema = z.object({
  model: z.string(),
  messages: z.array(messageSchema),
  system: contentSchema.default(''),
  tools: z.array(z.object({ name: z.string() })).default([]),
  stream: z.boolean().default(false),
})

export interface ModelRequest {
  model: string
  /** `messages` as JSON text, for a quick search. */
  history: string
  /** Includes entries with the role `system`, so the last one is not always the user's. */
  messages: Message[]
  system: string
  tools: string[]
  sessionId: string
  isSubagent: boolean
}

export type ModelReply = Answer | { error: ApiError }
export type Script = (request: ModelRequest) => ModelReply | Promise<ModelReply>

export interface ScriptedModel {
  url: string
  close(): Promise<void>
}

/** Claude Code names each conversation with a request of its own, the only kind that has no tools. */
const TITLE: Answer = { text: JSON.stringify({ title: 'Wavedeck task' }) }

/** Serves, on loopback, as much of the Messages API as Claude Code needs. `script` plays the model. */
export async function startScriptedModel(script: Script): Promise<ScriptedModel> {
  const server = http.createServer((request, response) => {
    serve(script, request, response).catch((error: unknown) => {
      // Claude Code retries a 500 for minutes, while a 400 shows the mistake at once.
      const message = `The scripted model could not answer: ${messageOf(error)}`
      sendError(response, { status: 400, type: 'invalid_request_error', message })
    })
  })
  const port = await listenOnLoopback(server)

  return {
    url: `http://${LOOPBACK}:${port}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve())
        server.closeAllConnections()
      }),
  }
}

async function serve(script: Script, request: http.IncomingMessage, response: http.ServerResponse) {
  const route = `${request.method} ${request.url?.split('?')[0]}`
  if (route === 'POST /v1/messages/count_tokens') return sendJson(response, { input_tokens: 0 })
  if (route !== 'POST /v1/messages') {
    const message = `The scripted model does not serve ${route}.`
    return sendError(response, { status: 404, type: 'not_found_error', message })
  }

  const parsed = bodySchema.safeParse(await json(request))
  if (!parsed.success) throw new Error(z.prettifyError(parsed.error))
  const body = parsed.data
  if (body.tools.length === 0) return sendMessage(response, body, TITLE)

  const reply = await script({
    model: body.model,
    history: JSON.stringify(body.messages),
    messages: body.messages,
    system: textOf(body.system),
    tools: body.tools.map((tool) => tool.name),
    sessionId: String(request.headers['x-claude-code-session-id'] ?? ''),
    isSubagent: 'x-claude-code-agent-id' in request.headers,
  })
  if ('error' in reply) sendError(response, reply.error)
  else sendMessage(response, body, reply)
}

/** The words of a message, without its tool calls and their results. */
export function textOf(content: Message['content']): string {
  if (typeof content === 'string') return content
  return content.flatMap((block) => block.text ?? []).join('\n')
}
