import type { EngineEvent } from '#contract/events'
import type { Caller } from '../apply/consent'
import type { Environment } from '../system/environment'
import { Emitter, type Disposable } from '../system/lifecycle'
import type { Terminal } from '../terminal/terminal'
import type { Viewer } from '../terminal/viewer'

/** What the engine keeps for one connection: who it is, and which terminals it is looking at. */
export class Client implements Caller, Disposable {
  readonly environment: Environment
  readonly needsConsent: boolean
  readonly events = new Emitter<EngineEvent>()
  readonly closed = new Emitter()
  private readonly viewing = new Map<string, { terminal: Terminal; viewer: Viewer }>()

  constructor(
    private readonly project: string,
    caller: Caller,
  ) {
    this.environment = caller.environment
    this.needsConsent = caller.needsConsent
  }

  viewer(id: string): Viewer | undefined {
    return this.viewing.get(id)?.viewer
  }

  attach(id: string, terminal: Terminal): void {
    this.detach(id)
    const source = { project: this.project, terminal: id }
    const viewer = terminal.attach({
      snapshot: (snapshot) =>
        this.events.fire({ type: 'terminal.snapshot', ...source, ...snapshot }),
      data: (data, offset) => this.events.fire({ type: 'terminal.data', ...source, data, offset }),
    })
    this.viewing.set(id, { terminal, viewer })
  }

  detach(id: string): void {
    const entry = this.viewing.get(id)
    entry?.terminal.detach(entry.viewer)
    this.viewing.delete(id)
  }

  dispose(): void {
    for (const id of this.viewing.keys()) this.detach(id)
    this.events.dispose()
    this.closed.dispose()
  }
}
