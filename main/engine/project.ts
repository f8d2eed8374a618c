import fs from 'node:fs'
import path from 'node:path'
import type { EngineEvent } from '#contract/events'
import type { Problem } from '#contract/problem'
import { HookServer } from '../agents/hook-server'
import { ProjectPermissions } from '../agents/permissions'
import { RateLimits } from '../agents/rate-limits'
import type { AgentStatus } from '../agents/state-table'
import type { ChangeState } from '../apply/change-state'
import { Approvals } from '../apply/consent'
import type { Board } from '../apply/lead/board'
import type { ProjectStore } from '../apply/project-store'
import type { ProjectServices } from '../apply/run-context'
import { Runs, type Caller } from '../apply/runs'
import { TaskPorts } from '../apply/task-ports'
import { Fleet } from '../fleet/fleet'
import { Roster } from '../fleet/roster'
import type { Checkout } from '../git/core'
import { repositoryProblems } from '../git/repository'
import type { Config } from '../specs/config'
import { SPEC_FOLDER } from '../specs/paths'
import { JobQueue } from '../system/async'
import { userEnvironment, type Environment } from '../system/environment'
import { Emitter } from '../system/lifecycle'
import type { Log } from '../system/logs/log'
import { ProblemError, problemsOf } from '../system/problem'
import { TerminalRegistry } from '../terminal/terminal-registry'
import { settleJournal } from '../workflow/archive/journal'
import { Drafts } from '../workflow/drafts/drafts'
import { writeCommandsPlugin } from '../workflow/setup/commands-plugin'
import { BranchFollower } from './branch-follower'
import { PlanHistory } from './plan-history'
import { ProjectFiles } from './project-files'
import { recoverState, sweepTemporaryFiles } from './recovery'
import { WorkflowViews } from './workflow-views'

/** One project's features, wired together. */
export class Project {
  readonly files: ProjectFiles
  readonly runs: Runs
  readonly drafts: Drafts
  readonly fleet: Fleet
  /** Never rejects. */
  readonly ready: Promise<void>
  readonly approvals: Approvals
  readonly branches: BranchFollower
  readonly terminals = new TerminalRegistry()
  /** Events of features that have views of their own, for every client. */
  readonly announcements = new Emitter<EngineEvent>()
  readonly workflows: WorkflowViews
  /** What only Git can tell, as of the last inspection. */
  repositoryProblems: Problem[] = []

  private readonly writes = new JobQueue()
  private readonly hooks = new HookServer()
  private readonly histories = new WeakMap<ChangeState, PlanHistory>()
  private readonly projectChanged = new Emitter()
  private readonly changeChanged = new Emitter<string>()

  readonly onDidChangeProject = this.projectChanged.event
  readonly onDidChangeChange = this.changeChanged.event

  constructor(
    readonly store: ProjectStore,
    log: Log,
    board: Board,
  ) {
    const { terminals, hooks } = this
    try {
      sweepTemporaryFiles(path.join(store.root, SPEC_FOLDER))
      settleJournal(store)
    } catch (error) {
      log.error({ err: error }, 'What an earlier engine left could not be tidied')
    }
    const isInUse = (change: string) =>
      this.runs.find(change) !== undefined || this.drafts.isAtWork(change)
    const roster = new Roster(store)
    const files = new ProjectFiles(store, isInUse, roster.changes)
    this.files = files
    this.approvals = new Approvals(store.file('consent.json'))
    const services: ProjectServices = {
      store,
      settings: files,
      approvals: this.approvals,
      terminals,
      hooks,
      permissions: new ProjectPermissions(store.file('permissions.json')),
      rateLimits: new RateLimits(),
      ports: new TaskPorts(),
      commandsFolder: (options) => writeCommandsPlugin(store.file('commands'), options),
      board,
      noteSpending: () => this.runs.reconcile(),
      noteActivity: (change, task) => this.fleet.radar.noteActivity(change, task),
      log,
      worktreeQueue: new JobQueue(),
      commandQueue: new JobQueue(() => files.config.gate.maxParallel),
    }
    this.runs = new Runs(services)
    this.drafts = new Drafts(services)
    this.fleet = new Fleet(services, this.runs, roster, files.changes)
    this.workflows = new WorkflowViews(store.root)

    const repository = { folder: store.root, environment: userEnvironment() }
    this.branches = new BranchFollower(
      repository,
      () => this.changes,
      (err) => log.warn({ err }, 'Branches could not be read'),
    )

    this.relayEvents(log)
    this.ready = recoverState(this.fleet).catch((err: unknown) =>
      log.error({ err }, 'Damaged state could not be rebuilt'),
    )
  }

  /** The planned changes, and the spawned agents that are not in the trash. */
  get changes(): ChangeState[] {
    return [...this.files.changes.values(), ...this.fleet.roster.present]
  }

  find(name: string): ChangeState | undefined {
    return this.fleet.roster.changes.get(name) ?? this.files.changes.get(name)
  }

  /** Whether the machine must stay awake: an agent is working, or will go on by itself. */
  get isWorking(): boolean {
    const statuses = this.runs.all.flatMap(({ runners }) =>
      [...runners.values()].map(({ progress }) => progress.status),
    )
    const goesOn = ({ state, reason }: AgentStatus) =>
      ['starting', 'running', 'reviewing'].includes(state) || reason.code === 'rate_limited'
    return statuses.some(goesOn) || this.drafts.isWorking
  }

  pauseEverything(paused: boolean): void {
    this.runs.pauseEverything(paused)
    this.drafts.setFrozen(paused)
    this.projectChanged.fire()
  }

  get isBusy(): boolean {
    return this.runs.isBusy || this.drafts.isBusy
  }

  /** Runs one of the workflow's writes, alone and with a sound configuration, and then reads the result back. */
  write<T>(action: (config: Config) => T | Promise<T>): Promise<T> {
    return this.writes.run(async () => {
      this.files.reload()
      if (this.files.problems.length > 0) throw new ProblemError(this.files.problems)
      try {
        return await action(this.files.config)
      } finally {
        this.files.reload()
      }
    })
  }

  /** The user's checkout, with the environment of whoever asks. */
  checkoutOf({ environment }: Caller): Checkout {
    return { folder: this.store.root, environment }
  }

  /** Throws the problems of a change whose plan cannot be used. */
  soundChange(name: string): ChangeState {
    const change = this.files.change(name)
    if (change.problems.length > 0) throw new ProblemError(change.problems)
    return change
  }

  /** Looks again at what only Git can tell: commits and an identity. */
  async inspectRepository(environment: Environment): Promise<void> {
    const problems = await repositoryProblems({ folder: this.store.root, environment }).catch(
      problemsOf,
    )
    if (JSON.stringify(problems) === JSON.stringify(this.repositoryProblems)) return
    this.repositoryProblems = problems
    this.projectChanged.fire()
  }

  get isRepositorySound(): boolean {
    return this.repositoryProblems.length === 0
  }

  history(change: ChangeState): PlanHistory {
    const history =
      this.histories.get(change) ??
      new PlanHistory(change, (task) => this.isUnderWay(change.name, task))
    this.histories.set(change, history)
    return history
  }

  isUnderWay(change: string, task: string): boolean {
    return this.runs.find(change)?.runners.has(task) ?? false
  }

  async dispose(): Promise<void> {
    const { ports, rateLimits } = this.fleet.services
    this.fleet.dispose()
    await Promise.all([this.runs.dispose(), this.drafts.stopAll(), this.fleet.tidying])
    await this.terminals.closeAll()
    for (const part of [this.branches, this.files, this.hooks, ports, rateLimits]) part.dispose()
  }

  private relayEvents(log: Log): void {
    const { files, fleet, runs } = this
    const { permissions, rateLimits } = fleet.services
    for (const source of [files, fleet.roster]) {
      source.onDidRecord((name) => {
        this.branches.sync()
        this.changeChanged.fire(name)
      })
      source.onDidChangeChange((name) => {
        runs.reconcile()
        this.changeChanged.fire(name)
      })
    }
    for (const source of [this.drafts, runs, fleet.radar])
      source.onDidChange((name) => this.changeChanged.fire(name))
    for (const event of [
      this.terminals.onDidChange,
      permissions.onDidChange,
      fleet.roster.onDidChangeList,
    ])
      event(() => this.projectChanged.fire())
    rateLimits.onDidChange(() => {
      runs.reconcile()
      this.projectChanged.fire()
    })
    files.onDidReload(() => {
      this.refreshWorkflows(log)
      // With its repository moved, no agent can commit. They go on when it is opened in its new place.
      if (this.isBusy && !fs.existsSync(this.store.root))
        void Promise.all([runs.stopAll(), this.drafts.stopAll()])
    })
    files.onDidChangeProject(() => {
      runs.reconcile()
      this.projectChanged.fire()
      // Scores and reasons depend on the configuration.
      for (const { name } of this.changes) this.changeChanged.fire(name)
    })
  }

  private refreshWorkflows(log: Log): void {
    const { stamp } = this.workflows.library
    try {
      for (const name of this.workflows.refresh([...this.files.changes.keys()]))
        this.changeChanged.fire(name)
    } catch (error) {
      log.warn({ err: error }, 'The documents could not be read')
    }
    if (this.workflows.library.stamp !== stamp) this.projectChanged.fire()
  }
}
