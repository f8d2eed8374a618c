import type { AppEvent } from '#contract/events'
import type { Reply } from '#contract/wire'
import { failure, request, type Connection } from '../../engine/connection'
import { Coalescer } from '../../system/async'
import { Emitter } from '../../system/lifecycle'

const RECONNECT_MS = 500

/** A connection to a project that outlasts its engine: when that ends, it finds or starts the next. */
export class ReconnectingConnection implements Connection {
  private current: Promise<Connection> | undefined
  private disposed = false
  private readonly events = new Emitter<AppEvent>()
  private readonly reconnection = new Coalescer(() => void this.reconnect(), RECONNECT_MS)

  readonly onEvent = this.events.event
  readonly onDidClose = new Emitter().event

  constructor(
    private readonly project: string,
    private readonly connect: () => Promise<Connection>,
  ) {}

  async call(method: string, params: unknown): Promise<Reply> {
    try {
      return await (await this.open()).call(method, params)
    } catch (error) {
      return failure(error)
    }
  }

  open(): Promise<Connection> {
    this.current ??= this.connect().then(
      (connection) => this.adopt(connection),
      (error: unknown) => {
        this.current = undefined
        throw error
      },
    )
    return this.current
  }

  dispose(): void {
    this.disposed = true
    this.events.dispose()
    this.reconnection.dispose()
    void this.current?.then(
      (connection) => connection.dispose(),
      () => undefined,
    )
  }

  private adopt(connection: Connection): Connection {
    connection.onEvent((event) => this.events.fire(event))
    connection.onDidClose(() => {
      connection.dispose()
      this.current = undefined
      if (!this.disposed) this.reconnection.request()
    })
    return connection
  }

  /** The new engine's state replaces what the client knew. */
  private async reconnect(): Promise<void> {
    const { project } = this
    try {
      const state = await request(this, 'project.get', { project })
      for (const view of [...state.changes, ...state.agents])
        this.events.fire({ type: 'change.updated', project, view })
      this.events.fire({ type: 'project.updated', project, view: state.project })
    } catch {
      // The client's next request tries again, and shows why it fails.
    }
  }
}
