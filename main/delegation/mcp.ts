import { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js'
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js'
import { z } from 'zod'
import { englishJson } from '#contract/messages/render'
import type { RawHandler } from '../agents/hook-server'
import { parseJson } from '../system/json'
import { messageOf } from '../system/problem'
import { VERSION } from '../system/version'

/** A client gives up on a call that has been silent for some minutes. */
const PROGRESS_MS = 5000

export interface Tool {
  name: string
  description: string
  /** Shown to the model. `call` checks the input itself, since a FileOpsRES has its own way to say what is wrong. */
  schema: z.ZodObject
  call: (input: unknown, signal: AbortSignal) => Promise<object>
}

/** Answers one MCP request over HTTP. It keeps no session, and a call ends when its connection does. */
export async function serveTools(
  { request, response, body }: Parameters<RawHandler>[0],
  tools: Tool[],
  progress: () => string,
): Promise<void> {
  const server = new Server({ name: 'wavedeck', version: VERSION }, { capabilities: { tools: {} } })
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: tools.map(({ name, description, schema }) => ({
      name,
      description,
      inputSchema: { ...z.toJSONSchema(schema, { io: 'input' }), type: 'object' },
    })),
  }))
  server.setRequestHandler(
    CallToolRequestSchema,
    async ({ params }, { signal, sendNotification }) => {
      const progressToken = params._meta?.progressToken
      let count = 0
      const timer = setInterval(() => {
        if (progressToken === undefined) return
        const update = { progressToken, progress: ++count, message: progress() }
        sendNotification({ method: 'notifications/progress', params: update }).catch(
          () => undefined,
        )
      }, PROGRESS_MS)
      try {
        const tool = tools.find(({ name }) => name === params.name)
        if (!tool) throw new Error(`There is no tool ${params.name}.`)
        const text = englishJson(await tool.call(params.arguments ?? {}, signal))
        return { content: [{ type: 'text', text }] }
      } catch (error) {
        const text = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)
        return { isError: true, content: [{ type: 'text', text }] }
      } finally {
        clearInterval(timer)
      }
    },
  )

  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined })
  response.on('close', () => void server.close())
  await server.connect(transport)
  await transport.handleRequest(request, response, parseJson(body, z.unknown()) ?? null)
}
