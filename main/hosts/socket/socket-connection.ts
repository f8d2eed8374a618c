import { once } from 'node:events'
import net from 'node:net'
import type { AppEvent } from '#contract/events'
import type { Problem } from '#contract/problem'
import { serverMessageSchema, type Reply } from '#contract/wire'
import type { Caller } from '../../apply/runs'
import { failure, type Connection } from '../../engine/connection'
import { parseJson } from '../../system/json'
import { Emitter } from '../../system/lifecycle'
import { ProblemError } from '../../system/problem'
import { HELLO, LASTING_REQUESTS, PROTOCOL } from './handshake'
import { readLines, writeLine } from './json-lines'

const MAX_MESSAGE_LENGTH = 256 * 1024 * 1024

const ENGINE_GONE = failure(
  new ProblemError({
    code: 'internal',
    message: "The project's engine ended.",
    remedy: 'No work is lost: run this again to continue.',
  }),
)

const OLDER_ENGINE_PROBLEM: Problem = {
  code: 'refused',
  message: "This project's engine was started by an earlier Wavedeck, and still runs its agents.",
  remedy:
    'Let them finish, or see them with `wavedeck status` and end them with `wavedeck stop`, and close any older window. Their work is kept.',
}
const OLDER_ENGINE = failure(new ProblemError(OLDER_ENGINE_PROBLEM))

export function isOlderEngine(error: unknown): error is ProblemError {
  return error instanceof ProblemError && error.problems.includes(OLDER_ENGINE_PROBLEM)
}

/** A connection to an engine in another process. */
export class SocketConnection implements Connection {
  /** The engine is an earlier release's, which stays until its agents have ended. */
  private isOlder = false
  private nextId = 0
  private readonly pending = new Map<number, (reply: Reply) => void>()
  private readonly events = new Emitter<AppEvent>()
  private readonly closed = new Emitter()

  readonly onEvent = this.events.event
  readonly onDidClose = this.closed.event

  private constructor(private readonly socket: net.Socket) {
    readLines(socket, MAX_MESSAGE_LENGTH, (line) => this.receive(line))
    socket.on('error', () => socket.destroy())
    socket.on('close', () => {
      for (const answer of this.pending.values()) answer(ENGINE_GONE)
      this.pending.clear()
      this.closed.fire()
    })
  }

  /** Undefined if the engine there is gone, or is just going. */
  static async open(
    address: string,
    { environment, needsConsent }: Caller,
  ): Promise<SocketConnection | undefined> {
    const socket = net.connect(address)
    try {
      await once(socket, 'connect')
    } catch {
      return undefined
    }
    const connection = new SocketConnection(socket)
    let reply = ENGINE_GONE
    for (let protocol = PROTOCOL; protocol > 0; protocol--) {
      reply = await connection.call(HELLO, { protocol, environment, needsConsent })
      connection.isOlder = reply.ok && protocol < PROTOCOL
      if (reply.ok) return connection
    }
    connection.dispose()
    if (reply.ok || reply === ENGINE_GONE) return undefined
    throw new ProblemError(reply.problems)
  }

  call(method: string, params: unknown): Promise<Reply> {
    if (this.socket.destroyed) return Promise.resolve(ENGINE_GONE)
    if (this.isOlder && !LASTING_REQUESTS.includes(method)) return Promise.resolve(OLDER_ENGINE)
    const id = this.nextId++
    writeLine(this.socket, { id, method, params })
    return new Promise((resolve) => this.pending.set(id, resolve))
  }

  dispose(): void {
    this.events.dispose()
    this.closed.dispose()
    this.socket.destroy()
  }

  private receive(line: string): void {
    const message = parseJson(line, serverMessageSchema)
    // An event that a newer engine added means nothing to us.
    if (!message) return
    if ('event' in message) return this.isOlder ? undefined : this.events.fire(message.event)
    this.pending.get(message.id)?.(message.reply)
    this.pending.delete(message.id)
  }
}
