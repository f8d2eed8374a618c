import fs from 'node:fs'
import http from 'node:http'
import type { Disposable } from '../system/lifecycle'
import { newToken } from '../system/logs/secrets'
import { listenOnLoopback, LOOPBACK } from '../system/loopback'

/** Large, because a hook carries a tool's whole input and output. */
const MAX_BODY_BYTES = 32 * 1024 * 1024

/** Takes a hook's body, and gives the reply. `abandoned` aborts if the agent stops waiting for it. */
export type HookHandler = (body: string, abandoned: AbortSignal) => object | Promise<object>

/** The same for a protocol that writes its own response. */
export type RawHandler = (exchange: {
  request: http.IncomingMessage
  response: http.ServerResponse
  body: string
}) => Promise<void>

export interface HookEndpoint extends Disposable {
  url: string
  token: string
}

/** Receives agents' hooks. Each token is valid for one start of one agent. */
export class HookServer implements Disposable {
  private readonly handlers = new Map<string, RawHandler>()
  private readonly server = http.createServer((request, response) => {
    this.answer(request, response).catch(() => response.destroy())
  })
  /** No port is open until an agent needs one. */
  private port: Promise<number> | undefined

  register(handler: HookHandler): Promise<HookEndpoint> {
    return this.registerRaw(async ({ response, body }) => {
      const abandoned = new AbortController()
      response.on('close', () => abandoned.abort())
      const reply = JSON.stringify(await handler(body, abandoned.signal))
      response.writeHead(200, { 'content-type': 'application/json' }).end(reply)
    })
  }

  async registerRaw(handler: RawHandler): Promise<HookEndpoint> {
    this.port ??= listenOnLoopback(this.server)
    const url = `http://${LOOPBACK}:${await this.port}/hook`
    const token = newToken()
    this.handlers.set(token, handler)
    return { url, token, dispose: () => this.handlers.delete(token) }
  }

  dispose(): void {
    this.server.close()
    this.server.closeAllConnections()
  }

  private async answer(
    request: http.IncomingMessage,
    response: http.ServerResponse,
  ): Promise<void> {
    const { authorization = '', origin, host } = request.headers
    const handler = this.handlers.get(authorization.replace(/^Bearer /, ''))
    // Only browsers send an Origin header, and no web page may call this server.
    const isLocal = origin === undefined && host === `${LOOPBACK}:${await this.port}`
    if (!handler || !isLocal || request.method !== 'POST') {
      // An MCP client takes 405 to mean that there is no stream to listen to.
      response.writeHead(handler && isLocal ? 405 : 403, { connection: 'close' }).end()
      return
    }
    const body = await readBody(request)
    if (body === undefined) {
      response.writeHead(413, { connection: 'close' }).end()
      return
    }
    await handler({ request, response, body })
  }
}

async function readBody(request: http.IncomingMessage): Promise<string | undefined> {
  if (Number(request.headers['content-length']) > MAX_BODY_BYTES) return undefined
  const chunks: Buffer[] = []
  let length = 0
  for await (const chunk of request as AsyncIterable<Buffer>) {
    length += chunk.length
    if (length > MAX_BODY_BYTES) return undefined
    chunks.push(chunk)
  }
  return Buffer.concat(chunks).toString('utf8')
}

/** A token goes in a private file, and not in an environment that every tool would inherit. */
export function writeSettings(file: string, settings: object): void {
  fs.writeFileSync(file, JSON.stringify(settings), { mode: 0o600 })
}
