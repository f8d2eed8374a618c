import { t } from 'i18next'
import { JSONRPCClient } from 'json-rpc-2.0'
import { serverMessageSchema, type Bridge, type Reply } from '#contract/wire'
import type { Connection } from './connection-store'

const FIRST_RETRY_MS = 250
const LONGEST_RETRY_MS = 4000

function disconnected(): Reply {
  const problem = { message: t('connection.lost'), remedy: t('connection.remedy') }
  return { ok: false, problems: [{ code: 'environment', ...problem }] }
}

/** The browser's bridge: a WebSocket to the server that sent the page, reopened when it drops. */
export class SocketBridge implements Bridge {
  private socket: WebSocket
  private retryMs = FIRST_RETRY_MS
  private readonly rpc = new JSONRPCClient((request) => this.socket.send(JSON.stringify(request)))
  private readonly listeners = new Set<(event: unknown) => void>()

  constructor(private readonly report: (connection: Connection) => void) {
    this.socket = this.open()
  }

  async request(method: string, params: unknown): Promise<Reply> {
    // Nothing is queued: a keystroke or a Stop that arrived minutes late would do harm.
    if (this.socket.readyState !== WebSocket.OPEN) return disconnected()
    return this.rpc.request(method, params).then((reply: Reply) => reply, disconnected)
  }

  /** Browsers do not reveal a file's path. */
  pathOf(): string {
    return ''
  }

  onEvent(listener: (event: unknown) => void): () => void {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }

  private open(): WebSocket {
    const url = new URL('socket', location.href)
    url.protocol = url.protocol === 'https:' ? 'wss:' : 'ws:'

    const socket = new WebSocket(url)
    socket.addEventListener('open', () => {
      this.retryMs = FIRST_RETRY_MS
      this.report('connected')
    })
    socket.addEventListener('message', ({ data }) => this.receive(String(data)))
    socket.addEventListener('close', () => this.reopenLater())
    return socket
  }

  private receive(json: string): void {
    const message = serverMessageSchema.parse(JSON.parse(json))
    if ('id' in message) this.rpc.receive(message)
    else for (const listener of this.listeners) listener(message.params)
  }

  private reopenLater(): void {
    this.report('lost')
    this.rpc.rejectAllPendingRequests('The socket closed.')

    setTimeout(() => (this.socket = this.open()), this.retryMs)
    this.retryMs = Math.min(this.retryMs * 2, LONGEST_RETRY_MS)
  }
}
