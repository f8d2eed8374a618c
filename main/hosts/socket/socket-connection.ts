import { once } from 'node:events'
import net from 'node:net'
import { JSONRPCClient } from 'json-rpc-2.0'
import { z } from 'zod'
import type { AppEvent } from '#contract/events'
import { serverMessageSchema, type Reply } from '#contract/wire'
import { failure, type Connection } from '../../engine/connection'
import { parseJson } from '../../system/json'
import { Emitter } from '../../system/lifecycle'
import { explained, ProblemError } from '../../system/problem'
import { patchMessageSchema, PatchReader } from './change-patches'
import { readLines, writeLine } from './protocol'

const MAX_MESSAGE_LENGTH = 256 * 1024 * 1024
const messageSchema = z.union([patchMessageSchema, serverMessageSchema])

const ENGINE_GONE = failure(new ProblemError({ code: 'internal', ...explained('engine.ended') }))

/** A connection to an engine in another process. */
export class SocketConnection implements Connection {
  private readonly rpc = new JSONRPCClient((request) => writeLine(this.socket, request))
  private readonly events = new Emitter<AppEvent>()
  private readonly patches = new PatchReader()
  private readonly closed = new Emitter()

  readonly onEvent = this.events.event
  readonly onDidClose = this.closed.event

  private constructor(private readonly socket: net.Socket) {
    readLines(socket, MAX_MESSAGE_LENGTH, (line) => this.receive(line))
    socket.on('error', () => socket.destroy())
    socket.on('close', () => {
      this.rpc.rejectAllPendingRequests('The socket closed.')
      this.closed.fire()
    })
  }

  /** Undefined if nothing listens at that address. */
  static async open(address: string): Promise<SocketConnection | undefined> {
    const socket = net.connect(address)
    try {
      await once(socket, 'connect')
    } catch {
      return undefined
    }
    return new SocketConnection(socket)
  }

  async call(method: string, params: unknown): Promise<Reply> {
    if (this.socket.destroyed) return ENGINE_GONE
    return this.rpc.request(method, params).then(
      (reply: Reply) => reply,
      () => ENGINE_GONE,
    )
  }

  dispose(): void {
    this.events.dispose()
    this.closed.dispose()
    this.socket.destroy()
  }

  private receive(line: string): void {
    const message = parseJson(line, messageSchema)
    if (!message) return
    if (!('method' in message)) return this.rpc.receive(message)
    this.events.fire(message.method === 'patch' ? this.patches.read(message) : message.params)
  }
}
