import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import { SPAWNED_PREFIX, type Fleet as FleetView, type Image } from '#contract/fleet'
import type { Result } from '#contract/requests'
import { grantBudgetAgain } from '../apply/budget'
import { agentsIn, executorOf, knownAgent } from '../apply/cast'
import { ChangeState } from '../apply/change-state'
import { consentItems } from '../apply/consent'
import { withImages } from '../apply/images'
import type { ProjectServices } from '../apply/run-context'
import type { Caller, Runs } from '../apply/runs'
import type { TaskRecord } from '../apply/task-records'
import { endLeftovers } from '../apply/task-runner'
import { skipsPermissions } from '../specs/config'
import { Coalescer } from '../system/async'
import { userEnvironment } from '../system/environment'
import { unlessMissing } from '../system/files'
import type { Disposable } from '../system/lifecycle'
import { refusal } from '../system/problem'
import { stopServer } from './dev-server'
import { Radar } from './radar'
import { applyRetention } from './retention'
import type { Roster } from './roster'
import { Spawner } from './spawner'
import { DAY_MS, Trash } from './trash'

/** What works on any agent of a project, planned or spawned. */
export class Fleet implements Disposable {
  readonly spawner: Spawner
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

  /** The message is saved first. Whichever agent next takes a turn of the task is given it, once. */
  async message(
    change: ChangeState,
    id: string,
    { text, images }: { text: string; images?: Image[] },
    caller: Caller,
  ): Promise<Result<'task.message'>> {
    const { status } = change.task(id)
    const run = this.runs.find(change.name)
    const hasNotBegun = !change.spawned && status === 'pending' && change.record(id).attempts === 0
    const isQueued = hasNotBegun || (run?.holds(id) === true && !run.runners.get(id)?.isStopping)
    const followUp = {
      id: randomUUID(),
      text: withImages(text, images, this.services.store.taskState(change.name, id)),
    }
    change.updateRecord(id, { followUps: [...change.record(id).followUps, followUp] })
    if (isQueued) {
      this.runs.reconcile()
      return { delivery: 'queued' }
    }
    try {
      await this.runs.runTask(change, id, { kind: 'continue' }, caller)
    } catch (error) {
      // The user still has the text, and would send it a second time.
      this.withdraw(change, id, followUp.id)
      throw error
    }
    return { delivery: 'restarted' }
  }

  withdraw(change: ChangeState, id: string, followUp: string): void {
    const { followUps } = change.record(id)
    if (!followUps.some((each) => each.id === followUp))
      throw refusal('The agent has been given that already.')
    change.updateRecord(id, { followUps: followUps.filter((each) => each.id !== followUp) })
  }

  /** Runs a task that first merges a commit. Its agent is started only for conflicts, or if the result falls short. */
  async mergeIn(
    change: ChangeState,
    id: string,
    mergeFirst: NonNullable<TaskRecord['mergeFirst']>,
    caller: Caller,
  ): Promise<void> {
    if (this.runs.find(change.name)?.holds(id))
      throw refusal(`${id} is under way.`, 'Wait for it, or stop it first.')
    const before = change.record(id).mergeFirst
    change.updateRecord(id, { mergeFirst })
    await this.runs.runTask(change, id, { kind: 'continue' }, caller).catch((error: unknown) => {
      change.updateRecord(id, { mergeFirst: before })
      throw error
    })
  }

  /** The agent at work is stopped only once the other is known to be able to start. */
  async handOver(
    change: ChangeState,
    id: string,
    { agent, note }: { agent: string; note: string },
    caller: Caller,
  ): Promise<void> {
    const { config } = this.services.settings
    const before = change.record(id).handedTo
    const handedTo = knownAgent(config, agent)
    if (!change.spawned && change.task(id).status === 'completed')
      throw refusal(`${id} is already merged.`)
    const { agent: next, overseer } = executorOf(config, handedTo)
    const cast = { agent: next, reviewer: overseer, delegate: null, documenter: null }
    this.services.approvals.require(consentItems(config, { tasks: [] }, agentsIn([cast])), caller)
    await this.runs.assertReady([cast], caller)

    const words = note.trim() ? [`The user says: ${note.trim()}`] : []
    change.updateRecord(id, { handedTo, feedback: [...change.record(id).feedback, ...words] })
    // A task that has not begun keeps its place in the plan.
    if (!change.spawned && !change.record(id).hasWorktree) return this.runs.reconcile()
    await this.runs
      .runTask(change, id, { kind: 'continue', restart: true }, caller)
      .catch((error: unknown) => {
        change.updateRecord(id, { handedTo: before })
        throw error
      })
  }

  /** Goes on from whatever holds a task: a budget, a rate limit, a pause, or a wait at its prompt. */
  resume(change: ChangeState, id: string): void {
    const run = this.runs.find(change.name)
    const progress = run?.runners.get(id)?.progress
    const code = (progress?.status.reason ?? run?.waits.get(id))?.code
    if (code === 'rate_limited') this.services.rateLimits.lift()
    else if (code === 'over_task_budget' || code === 'over_change_budget')
      grantBudgetAgain(change, id, this.services.settings.config.budget)
    else if (progress) progress.resume()
    else throw refusal(`${id} is not under way.`)
    this.runs.reconcile()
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
    await this.runs.stopAll()
    const servers = this.services.terminals.list().filter(({ kind }) => kind === 'server')
    await Promise.all(servers.map(({ id }) => this.services.terminals.close(id)))
    await this.runs.undisturbed(async () => {
      for (const change of this.everyChange().filter(({ name }) => !this.runs.find(name)))
        for (const id of change.recordedIds) await endLeftovers(change.record(id))
    })
  }

  /** Takes up the tasks that were under way, or queued, when their engine died. */
  async recover(caller: Caller): Promise<{ change: string; task: string }[]> {
    const resumed = []
    for (const change of [...this.planned.values(), ...this.roster.present.toReversed()]) {
      const cutShort = change.plan.tasks.filter(({ id, status }) => {
        const wasQueued =
          change.spawned !== null && status === 'pending' && !change.record(id).ended
        const isOpen = (status === 'in_progress' || wasQueued) && !change.record(id).removal
        return isOpen && !this.runs.find(change.name)?.holds(id)
      })
      for (const { id } of cutShort) {
        await this.runs.runTask(change, id, { kind: 'run' }, caller)
        resumed.push({ change: change.name, task: id })
      }
    }
    return resumed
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
