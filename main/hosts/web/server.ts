import { randomBytes } from 'node:crypto'
import fs from 'node:fs'
import http from 'node:http'
import { WebSocketServer, type WebSocket } from 'ws'
import { z } from 'zod'
import { clientMessageSchema, type ServerMessage } from '#contract/wire'
import { errorCode } from '../../system/error-code'
import { unlessMissing } from '../../system/files'
import { parseJson, writeJsonFile } from '../../system/json'
import { listenOnLoopback, LOOPBACK } from '../../system/loopback'
import { badInput } from '../../system/problem'
import { attach } from '../socket/attach'
import { PageSession } from '../workspace/page-session'
import { preferencesFile } from '../workspace/preferences-file'
import { readRendererFile } from '../workspace/renderer-files'
import type { StateStorage } from '../workspace/saved-state'
import { Workspace } from '../workspace/workspace'
import { authorizedPath } from './guard'

/** Room for a prompt with as many images as the contract allows. */
const MAX_REQUEST_BYTES = 72 * 1024 * 1024
/** A page that has stopped reading is dropped. It reconnects, and starts from the present state. */
const MAX_UNSENT_BYTES = 64 * 1024 * 1024

export interface WebServer {
  url: string
  workspace: Workspace
  close(): Promise<void>
}

/** Offers the window's page to a browser. Its engines run in the background, so agents outlive this server. */
export async function startWebServer(port: number): Promise<WebServer> {
  const token = randomBytes(24).toString('base64url')
  const workspace = new Workspace({ kind: 'web', storage: fileStorage(), connect: attach })
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_REQUEST_BYTES })

  const server = http.createServer((request, response) =>
    serveFile(authorizedPath(request, token), response),
  )
  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => socket.destroy())
    // Browsers always send an Origin with a WebSocket upgrade, so a request without one is refused.
    if (authorizedPath(request, token) !== 'socket' || !request.headers.origin) {
      socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n')
      return
    }
    sockets.handleUpgrade(request, socket, head, (page) =>
      servePage(page, new PageSession(workspace)),
    )
  })

  const actualPort = await listenOnLoopback(server, port).catch((error: unknown) => {
    if (errorCode(error) !== 'EADDRINUSE' && errorCode(error) !== 'EACCES') throw error
    const remedy = 'Choose another, or pass `--port 0` for any free one.'
    throw badInput({ message: `Port ${port} is in use, or is not yours to use.`, remedy })
  })
  return {
    url: `http://${LOOPBACK}:${actualPort}/${token}/`,
    workspace,
    async close() {
      for (const page of sockets.clients) page.terminate()
      server.close()
      server.closeAllConnections()
      await workspace.dispose()
    },
  }
}

function serveFile(name: string | undefined, response: http.ServerResponse): void {
  if (name === undefined) {
    response
      .writeHead(403, { 'content-type': 'text/plain' })
      .end('Open the whole address that `wavedeck serve` printed.\n')
    return
  }
  const file = readRendererFile(name)
  response.writeHead(file ? 200 : 404, file?.headers).end(file?.body)
}

function servePage(page: WebSocket, session: PageSession): void {
  const send = (message: ServerMessage) => {
    if (page.bufferedAmount > MAX_UNSENT_BYTES) page.terminate()
    else page.send(JSON.stringify(message))
  }
  session.onEvent((event) => send({ jsonrpc: '2.0', method: 'event', params: event }))
  page.on('message', (data: Buffer) => {
    const message = parseJson(data.toString('utf8'), clientMessageSchema)
    if (!message) return page.terminate()
    const { jsonrpc, id, method, params } = message
    void session.call(method, params).then((result) => send({ jsonrpc, id, result }))
  })
  page.on('error', () => page.terminate())
  page.on('close', () => session.dispose())
}

/** The file that the desktop's store uses, so both hosts show the same preferences and recent projects. */
function fileStorage(): StateStorage {
  const file = preferencesFile()
  return {
    read: () => parseJson(unlessMissing(() => fs.readFileSync(file, 'utf8')) ?? '', z.unknown()),
    write: (state) => writeJsonFile(file, state),
  }
}
