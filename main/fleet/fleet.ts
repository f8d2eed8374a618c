import fs from 'node:fs'
import { SPAWNED_PREFIX, type Fleet as FleetView } from '#contract/fleet'
import type { Result } from '#contract/requests'
import { ChangeState } from '../apply/change-state'
import type { ProjectServices } from '../apply/run-context'
import type { Caller, Runs } from '../apply/runs'
import { endLeftovers } from '../apply/task-runner'
import { skipsPermissions } from '../specs/config'
import { Coalescer } from '../system/async'
import { userEnvironment } from '../system/environment'
import { unlessMissing } from '../system/files'
import type { Disposable } from '../system/lifecycle'
import { stopServer } from './dev-server'
import { Radar } from './radar'
import { recoverTasks } from './recovery'
import { applyRetention } from './retention'
import type { Roster } from './roster'
import { Spawner } from './spawner'
import { Steering } from './steering'
import { DAY_MS, Trash } from './trash'

/** What works on any agent of a project, planned or spawned. */
export class Fleet implements Disposable {
  readonly spawner: Spawner
  readonly steering: Steering
  readonly trash: Trash
  readonly radar: Radar
  /** The pass that applies the retention, which an ending engine waits for. */
  tidying: Promise<void> = Promise.resolve()
  private readonly daily = new Coalescer(() => void this.tidy(), DAY_MS)
  private readonly archived = new Map<string, ChangeState>()

  constructor(
    readonly services: ProjectServices,
    private readonly runs: Runs,
    readonly roster: Roster,
    private readonly planned: ReadonlyMap<string, ChangeState>,
  ) {
    this.spawner = new Spawner(services, runs, roster)
    this.steering = new Steering(services, runs)
    this.trash = new Trash(services, runs, roster)
    this.radar = new Radar(services, runs)
    void this.tidy()
  }

  view(): FleetView {
    const { settings, rateLimits, permissions } = this.services
    const { common, profiles, worktree } = settings.config
    return {
      isPaused: this.runs.isEverythingPaused,
      limitedUntil: rateLimits.until?.toISOString() ?? null,
      skipsPermissions: [common, ...Object.values(profiles)].some(skipsPermissions),
      hasDevServer: worktree.run !== null,
      allowed: permissions.rules,
    }
  }

  /** Every change that has run here, those that have been archived or deleted since included. */
  everyChange(): ChangeState[] {
    const { store } = this.services
    const recorded = unlessMissing(() => fs.readdirSync(store.file('tasks'))) ?? []
    const gone = recorded.filter(
      (name) => !name.startsWith(SPAWNED_PREFIX) && !this.planned.has(name),
    )
    for (const name of this.archived.keys()) if (!gone.includes(name)) this.archived.delete(name)
    for (const name of gone)
      if (!this.archived.has(name)) this.archived.set(name, new ChangeState(store, name))
    return [...this.planned.values(), ...this.archived.values(), ...this.roster.changes.values()]
  }

  async kill(change: ChangeState, id: string, { force }: { force: boolean }): Promise<void> {
    await Promise.all([
      this.runs.stopTask(change.name, id, { force }),
      stopServer(this.services, change, id),
    ])
    if (this.runs.find(change.name)?.runners.has(id)) return
    await endLeftovers(change.record(id))
    // One that a crash cut short must not be taken up again by `recover`.
    if (change.spawned && change.task(id).status === 'in_progress') change.markStopped(id)
  }

  /** Ends every agent, those that an engine which died has left included. */
  async stopAll(): Promise<void> {
    await this.runs.stopAll(async () => {
      for (const change of this.everyChange())
        for (const id of change.recordedIds) await endLeftovers(change.record(id))
    })
    const servers = this.services.terminals.list().filter(({ kind }) => kind === 'server')
    await Promise.all(servers.map(({ id }) => this.services.terminals.close(id)))
  }

  recover(caller: Caller): Promise<Result<'fleet.recover'>> {
    return recoverTasks(
      this.runs,
      [...this.planned.values(), ...this.roster.present.toReversed()],
      caller,
    )
  }

  dispose(): void {
    this.daily.dispose()
    this.radar.dispose()
  }

  /** Never rejects. */
  async tidy(): Promise<void> {
    const { settings, log } = this.services
    this.daily.request()
    // A broken configuration may be the one that says to keep things longer.
    if (settings.problems.length > 0) return
    const caller = { environment: userEnvironment(), needsConsent: true }
    this.tidying = applyRetention(this.services, {
      changes: this.everyChange(),
      trash: this.trash,
      caller,
    }).catch((err: unknown) => log.warn({ err }, 'Old logs and snapshots could not be deleted'))
    await this.tidying
  }
}
