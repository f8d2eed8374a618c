import { once } from 'node:events'
import fs from 'node:fs'
import net, { type Socket } from 'node:net'
import { clientMessageSchema, type ServerMessage } from '#contract/wire'
import type { Connection } from '../../engine/connection'
import { Election } from '../../engine/election'
import { Engine } from '../../engine/engine'
import { parseJson } from '../../system/json'
import type { ProjectStore } from '../../system/project-store'
import { loadPtyLibrary } from '../../terminal/pty-library'
import { reserveAddress } from './address'
import { PatchWriter, type PatchMessage } from './change-patches'
import { HELLO, helloSchema, readLines, writeLine } from './protocol'

/** An engine in this process, which other processes reach through its socket. */
export interface HostedEngine {
  engine: Engine
  close(): Promise<void>
}

/** Becomes the project's engine. Undefined if another process already is. */
export async function hostEngine(store: ProjectStore): Promise<HostedEngine | undefined> {
  // Without terminals every task would fail, so it is better to refuse once.
  loadPtyLibrary()
  store.create()
  const election = new Election(store)
  const reserved = reserveAddress(store)
  const server = net.createServer()
  await once(server.listen(reserved.address), 'listening')
  const stopListening = () => {
    server.close()
    reserved.dispose()
  }

  let engine: Engine
  try {
    if (process.platform !== 'win32') fs.chmodSync(reserved.address, 0o600)
    if (!election.claim(reserved.address)) return void stopListening()
    engine = new Engine(store)
  } catch (error) {
    stopListening()
    election.resign()
    throw error
  }
  server.on('connection', (socket) => serveClient(engine, socket))

  let closing: Promise<void> | undefined
  const close = async () => {
    stopListening()
    await engine.dispose()
    election.resign()
  }
  return { engine, close: () => (closing ??= close()) }
}

const MAX_REQUEST_LENGTH = 8 * 1024 * 1024
/** A client that has stopped reading, as after Ctrl+Z, is dropped before it can fill our memory. */
const MAX_UNSENT_BYTES = 128 * 1024 * 1024

/** Offers an engine to one client of its socket. */
function serveClient(engine: Engine, socket: Socket): void {
  let connection: Connection | undefined

  const send = (message: ServerMessage | PatchMessage) => {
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
    const patches = new PatchWriter()
    connection.onEvent((event) =>
      send(
        event.type === 'change.updated'
          ? patches.write(event)
          : { jsonrpc, method: 'event', params: event },
      ),
    )
    connection.onDidClose(() => socket.end())
    send({ jsonrpc, id, result: { ok: true, result: null } })
  })
  socket.on('error', () => socket.destroy())
  socket.on('close', () => connection?.dispose())
}
