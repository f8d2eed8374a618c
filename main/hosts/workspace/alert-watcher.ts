import type { Alert } from '#contract/app'
import type { AppEvent } from '#contract/events'
import type { ChangeView } from '#contract/project'
import { request, type Connection } from '../../engine/connection'
import { Emitter } from '../../system/lifecycle'
import { alertsOf } from './alerts'

/** Follows one project's alerts for as long as its connection lasts, with or without a page. */
export class AlertWatcher {
  private readonly byChange = new Map<string, Alert[]>()
  private readonly changed = new Emitter()

  readonly onDidChange = this.changed.event

  constructor(
    private readonly project: string,
    private readonly connection: Connection,
  ) {
    connection.onEvent((event) => this.follow(event))
  }

  get alerts(): Alert[] {
    return [...this.byChange.values()].flat()
  }

  async load(): Promise<void> {
    const { project, connection } = this
    // The page says why a project cannot be read.
    const state = await request(connection, 'project.get', { project, skipInspection: true }).catch(
      () => undefined,
    )
    for (const change of state ? [...state.changes, ...state.agents] : []) {
      // An event that overtook the answer is the newer of the two.
      if (!this.byChange.has(change.name)) this.update(change)
    }
  }

  private follow(event: AppEvent): void {
    if (event.type === 'change.updated') this.update(event.view)
    if (event.type !== 'project.updated') return

    const listed = new Set([...event.view.changes, ...event.view.agents])
    for (const [name, alerts] of this.byChange) {
      if (listed.has(name)) continue
      this.byChange.delete(name)
      if (alerts.length > 0) this.changed.fire()
    }
  }

  private update(change: ChangeView): void {
    const before = this.byChange.get(change.name) ?? []
    const after = alertsOf(this.project, change)
    this.byChange.set(change.name, after)
    if (JSON.stringify(before) !== JSON.stringify(after)) this.changed.fire()
  }
}
