import type { Socket } from 'node:net'
import { clientMessageSchema, type ServerMessage } from '#contract/wire'
import type { Connection } from '../../engine/connection'
import type { Engine } from '../../engine/engine'
import { parseJson } from '../../system/json'
import { HELLO, helloSchema } from './handshake'
import { readLines, writeLine } from './json-lines'

const MAX_REQUEST_LENGTH = 8 * 1024 * 1024
/** A client that has stopped reading, as after Ctrl+Z, is dropped before it can fill our memory. */
const MAX_UNSENT_BYTES = 128 * 1024 * 1024

/** Offers an engine to one client of its socket. */
export function serveClient(engine: Engine, socket: Socket): void {
  let connection: Connection | undefined

  const send = (message: ServerMessage) => {
    if (socket.writableLength > MAX_UNSENT_BYTES) socket.destroy()
    else writeLine(socket, message)
  }

  readLines(socket, MAX_REQUEST_LENGTH, (line) => {
    const message = parseJson(line, clientMessageSchema)
    if (!message) return void socket.destroy()
    const { jsonrpc, id, method, params } = message
    if (connection)
      return void connection.call(method, params).then((result) => send({ jsonrpc, id, result }))

    const caller = method === HELLO && helloSchema.safeParse(params).data
    // A client that connected just as the engine began to end will find or start the next one.
    if (!caller || engine.isEnding) return void socket.destroy()
    connection = engine.connect(caller)
    connection.onEvent((event) => send({ jsonrpc, method: 'event', params: event }))
    connection.onDidClose(() => socket.end())
    send({ jsonrpc, id, result: { ok: true, result: null } })
  })
  socket.on('error', () => socket.destroy())
  socket.on('close', () => connection?.dispose())
}
