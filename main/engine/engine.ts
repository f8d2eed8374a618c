import type { EngineEvent } from '#contract/events'
import type { EngineMethod } from '#contract/requests'
import type { Caller } from '../apply/consent'
import { Coalescer } from '../system/async'
import { DisposableStore, Emitter } from '../system/lifecycle'
import { openLog, type Log } from '../system/logs/log'
import { learnSecrets } from '../system/logs/secrets'
import type { ProjectStore } from '../system/project-store'
import type { JobGroup } from '../tasks/job'
import { Client } from './client'
import { dispatch, type Connection, type Handlers } from './connection'
import { EngineBoard } from './engine-board'
import { archiveHandlers } from './handlers/archive'
import { changeFileHandlers } from './handlers/change-files'
import { deliveryHandlers } from './handlers/delivery'
import { draftHandlers } from './handlers/drafts'
import { fleetHandlers } from './handlers/fleet'
import { gateHandlers } from './handlers/gate'
import { planHandlers } from './handlers/plan'
import { runHandlers } from './handlers/run'
import { secondOpinionHandlers } from './handlers/second-opinions'
import { settingsHandlers } from './handlers/settings'
import { setupHandlers } from './handlers/setup'
import { stageHandlers } from './handlers/stages'
import { summaryHandlers } from './handlers/summary'
import { taskHandlers } from './handlers/task'
import { terminalHandlers } from './handlers/terminal'
import { Project, type ProjectOptions } from './project'
import { changeView, projectView } from './project-view'

/** A burst of changes reaches clients as one event. */
const PUBLISH_MS = 40
/** A plan's view is made whole, so a larger one is made less often, and each task costs the same. */
const PUBLISH_MS_PER_TASK = 2.5
/** While changes keep coming, making views must not hold up the work that they show. */
const PUBLISH_PAUSE_MS = 250
/** No file of ours tells when a first commit or a Git identity appears, so we look while one is missing. */
const REINSPECT_MS = 2000

/** The only writer of one project's state. Every host is a client of it. */
export class Engine {
  readonly log: Log
  /** From then on it must be given no new client. */
  isEnding = false
  private readonly store = new DisposableStore()
  private readonly project: Project
  private readonly handlers: Handlers<EngineMethod, Client>
  private readonly clients = new Set<Client>()
  private readonly staleChanges = new Set<JobGroup>()
  private isProjectStale = false
  private nextPublishAt = 0
  private readonly publisher = this.store.add(
    new Coalescer(
      () => this.publish(),
      () => Math.max(PUBLISH_MS, this.nextPublishAt - performance.now()),
    ),
  )
  private readonly inspector = this.store.add(
    new Coalescer(() => void this.reinspect(), REINSPECT_MS),
  )
  private readonly becameIdle = this.store.add(new Emitter())
  private readonly workingChanged = this.store.add(new Emitter())

  /** Whether the machine must stay awake. */
  isWorking = false
  readonly onDidChangeWorking = this.workingChanged.event
  /** Fires when it has no clients and no runs. */
  readonly onDidBecomeIdle = this.becameIdle.event

  constructor(projectStore: ProjectStore, options: ProjectOptions = {}) {
    this.log = this.store.add(openLog(projectStore.file('engine.log'))).log
    const board = new EngineBoard(projectStore.root, (caller) => this.connect(caller))
    const project = new Project(projectStore, this.log, board, changeView, options)
    this.project = project
    this.handlers = {
      ...planHandlers(project),
      ...runHandlers(project),
      ...gateHandlers(project),
      ...setupHandlers(project),
      ...settingsHandlers(project),
      ...stageHandlers(project),
      ...changeFileHandlers(project),
      ...draftHandlers(project),
      ...archiveHandlers(project),
      ...taskHandlers(project),
      ...fleetHandlers(project),
      ...secondOpinionHandlers(project),
      ...deliveryHandlers(project),
      ...summaryHandlers(project),
      ...terminalHandlers(project),
    }
    this.store.add(project.fleet.onDidClear(() => this.isIdle && this.becameIdle.fire()))
    this.store.add(project.announcements.event((event) => this.broadcast(event)))
    this.store.add(
      project.onDidChangeProject(() => {
        this.isProjectStale = true
        this.publisher.request()
        if (!project.isRepositorySound) this.inspector.request()
      }),
    )
    this.store.add(
      project.onDidChangeGroup((group) => {
        this.staleChanges.add(group)
        this.publisher.request()
      }),
    )
  }

  get isIdle(): boolean {
    const { fleet, notifier } = this.project
    return this.clients.size === 0 && !this.isBusy && !fleet.isClearing && !notifier.isBusy
  }

  get isBusy(): boolean {
    return this.project.isBusy
  }

  connect(caller: Caller): Connection {
    const client = new Client(this.project.store.root, caller)
    this.clients.add(client)
    learnSecrets(caller.environment)
    // Whoever only looks must not change the roles under a run.
    if (!this.isBusy) this.project.files.useEnvironment(caller.environment)
    return {
      call: async (method, params) => {
        await this.project.ready
        const reply = await dispatch(this.handlers, { method, params }, client)
        const [problem] = reply.ok ? [] : reply.problems
        if (problem?.code === 'internal')
          this.log.error({ method, problem }, 'A request broke down')
        // A client sees the effects of its request no later than the reply.
        if (!method.startsWith('terminal.')) this.publisher.flush()
        return reply
      },
      onEvent: client.events.event,
      onDidClose: client.closed.event,
      dispose: () => {
        client.dispose()
        this.clients.delete(client)
        if (this.isIdle) this.becameIdle.fire()
      },
    }
  }

  /** Stops every agent. Their work stays, for the next run. */
  async dispose(): Promise<void> {
    this.isEnding = true
    await this.project.dispose()
    this.publisher.flush()
    for (const client of this.clients) client.closed.fire()
    this.store.dispose()
  }

  private publish(): void {
    const { project } = this
    const { root } = project.store
    const changes = [...this.staleChanges].filter((group) => project.fleet.groups.includes(group))
    const isProjectStale = this.isProjectStale
    this.staleChanges.clear()
    this.isProjectStale = false
    if (this.isWorking !== project.isWorking) {
      this.isWorking = !this.isWorking
      this.workingChanged.fire()
    }
    if (this.isIdle) this.becameIdle.fire()
    if (this.clients.size === 0) return

    for (const change of changes)
      this.broadcast({ type: 'change.updated', project: root, view: changeView(project, change) })
    if (isProjectStale)
      this.broadcast({ type: 'project.updated', project: root, view: projectView(project) })
    const sent = changes.reduce((sum, { tasks }) => sum + tasks.length, 0)
    this.nextPublishAt = performance.now() + Math.max(PUBLISH_PAUSE_MS, sent * PUBLISH_MS_PER_TASK)
  }

  private broadcast(event: EngineEvent): void {
    for (const client of this.clients) client.events.fire(event)
  }

  private async reinspect(): Promise<void> {
    const [client] = this.clients
    if (client) await this.project.inspectRepository(client.environment)
    if (!this.project.isRepositorySound) this.inspector.request()
  }
}
