import type { AppEvent } from '#contract/events'
import type { Reply } from '#contract/wire'
import type { Connection } from '../../engine/connection'
import { DisposableStore, Emitter } from '../../system/lifecycle'
import type { LastingConnection } from './lasting-connection'

/**
 * A page's line to a project while the login shell is still starting. What the page asks for must
 * run with that shell's PATH, and waits for its own connection. The board need not: until then it is
 * read, and kept current, over the workspace's.
 */
export class EarlyConnection implements Connection {
  private readonly store = new DisposableStore()
  private readonly events = this.store.add(new Emitter<AppEvent>())
  private isOpen = false

  readonly onEvent = this.events.event
  readonly onDidClose = new Emitter().event

  constructor(
    private readonly own: LastingConnection,
    private readonly shared: Connection,
  ) {
    const borrowed = this.store.add(shared.onEvent((event) => this.events.fire(event)))
    this.store.add(own).onEvent((event) => this.events.fire(event))
    const changeOver = () => {
      this.isOpen = true
      borrowed.dispose()
    }
    // If it cannot be opened, the page's next request tries again and says why.
    own.open().then(changeOver, changeOver)
  }

  call(method: string, params: unknown): Promise<Reply> {
    const connection = !this.isOpen && method === 'project.get' ? this.shared : this.own
    return connection.call(method, params)
  }

  dispose(): void {
    this.store.dispose()
  }
}
