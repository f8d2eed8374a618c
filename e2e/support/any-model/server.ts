import http from 'node:http'
import { text } from 'node:stream/consumers'
import { sendJson } from '../../../main/demo/model-response'
import type { ScriptedModel } from '../../../main/demo/scripted-model'
import { listenOnLoopback, LOOPBACK } from '../../../main/system/loopback'
import { serveGemini } from './gemini-api'
import { serveMessages } from './messages-api'
import { serveResponses } from './responses-api'
import type { AnyScript, Play } from './script'

/** The server is also a proxy, which leads to this host alone: itself. */
export const REMOTE_MODEL = 'model.test'

/** Serves every CLI's API on loopback, each under `<url>/<cli>`. One script plays them all. */
export async function startAnyModel(script: AnyScript): Promise<ScriptedModel> {
  const server = http.createServer((request, response) => {
    // The CLIs retry a 500 for minutes, while a 400 shows the mistake at once.
    serve(script, request, response).catch((error) =>
      sendJson(response, { error: { message: `The script failed: ${error}` } }, 400),
    )
  })
  server.on('connect', ({ url }, socket) => {
    socket.on('error', () => undefined)
    if (url !== `${REMOTE_MODEL}:80`) return socket.destroy()
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    server.emit('connection', socket)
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

async function serve(
  script: AnyScript,
  request: http.IncomingMessage,
  response: http.ServerResponse,
) {
  const route = new URL(request.url, `http://${REMOTE_MODEL}`).pathname
  const body = await text(request)
  const play: Play = (asked) => script({ ...asked, body })

  if (/^\/codex.*\/v1\/responses$/.test(route))
    return serveResponses(JSON.parse(body), response, play)
  const [, cli] = /^\/([\w-]+)\/v1\/messages$/.exec(route) ?? []
  if (cli) return serveMessages(cli, JSON.parse(body), response, play)
  if (/^\/gemini\/.*models\/.+:/.test(route))
    return serveGemini(route, JSON.parse(body), response, play)
  sendJson(response, { error: { message: `The scripted model does not serve ${route}.` } }, 404)
}
