import path from 'node:path'
import type { EngineEvent } from '#contract/events'
import type { Problem } from '#contract/problem'
import type { ChangeView, ProjectView } from '#contract/project'
import { HookServer } from '../agents/hook-server'
import { changeBranch } from '../apply/branches'
import type { ChangeState } from '../apply/change-state'
import { Approvals } from '../apply/consent'
import type { ProjectStore } from '../apply/project-store'
import { Runs } from '../apply/runs'
import { repositoryProblems } from '../git/repository'
import type { Config } from '../specs/config'
import { planFile } from '../specs/paths'
import { criticalPath } from '../specs/plan/arrange'
import { JobQueue } from '../system/async'
import { userEnvironment, type Environment } from '../system/environment'
import { Emitter } from '../system/lifecycle'
import type { Log } from '../system/log'
import { ProblemError, problemsOf } from '../system/problem'
import { TerminalRegistry } from '../terminal/terminal-registry'
import { settleJournal } from '../workflow/archive/journal'
import { Drafts } from '../workflow/drafts/drafts'
import { BranchFollower } from './branch-follower'
import { PlanHistory } from './plan-history'
import { ProjectFiles } from './project-files'
import { taskViews, type ViewSources } from './task-view'
import { WorkflowViews } from './workflow-views'

/** One project's features, wired together, and what clients see of them. */
export class Project {
  readonly files: ProjectFiles
  readonly runs: Runs
  readonly drafts: Drafts
  readonly approvals: Approvals
  readonly branches: BranchFollower
  readonly terminals = new TerminalRegistry()
  /** Events of features that have views of their own, for every client. */
  readonly announcements = new Emitter<EngineEvent>()
  private readonly workflows: WorkflowViews
  private readonly writes = new JobQueue()
  private readonly hooks = new HookServer()
  private readonly histories = new WeakMap<ChangeState, PlanHistory>()
  private repositoryProblems: Problem[] = []
  private readonly projectChanged = new Emitter()
  private readonly changeChanged = new Emitter<string>()

  readonly onDidChangeProject = this.projectChanged.event
  readonly onDidChangeChange = this.changeChanged.event

  constructor(
    readonly store: ProjectStore,
    log: Log,
  ) {
    const { terminals, hooks } = this
    try {
      settleJournal(store)
    } catch (error) {
      log.error({ err: error }, 'An interrupted archive could not be settled')
    }
    const isInUse = (change: string) =>
      this.runs.find(change) !== undefined || this.drafts.isAtWork(change)
    const files = new ProjectFiles(store, isInUse)
    this.files = files
    this.approvals = new Approvals(store.file('consent.json'))
    const services = {
      store,
      settings: files,
      approvals: this.approvals,
      terminals,
      hooks,
      log,
      worktreeQueue: new JobQueue(),
      commandQueue: new JobQueue(() => files.config.gate.maxParallel),
    }
    this.runs = new Runs(services)
    this.drafts = new Drafts(services)
    this.workflows = new WorkflowViews(store.root)

    const repository = { folder: store.root, environment: userEnvironment() }
    this.branches = new BranchFollower(repository, files.changes, (err) =>
      log.warn({ err }, 'Branches could not be read'),
    )

    files.onDidRecord((name) => {
      this.branches.sync()
      this.changeChanged.fire(name)
    })
    files.onDidReload(() => this.refreshWorkflows(log))
    this.drafts.onDidChange((name) => this.changeChanged.fire(name))
    terminals.onDidChange(() => this.projectChanged.fire())
    this.runs.onDidChange((name) => this.changeChanged.fire(name))
    files.onDidChangeChange((name) => {
      this.runs.reconcile()
      this.changeChanged.fire(name)
    })
    files.onDidChangeProject(() => {
      this.runs.reconcile()
      this.projectChanged.fire()
      // Scores and reasons depend on the configuration.
      for (const name of files.changes.keys()) this.changeChanged.fire(name)
    })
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

  sources(change: ChangeState): ViewSources {
    return {
      store: this.store,
      config: this.files.config,
      change,
      run: this.runs.find(change.name),
    }
  }

  view(): ProjectView {
    const { root } = this.store
    return {
      path: root,
      name: path.basename(root),
      changes: [...this.files.changes.keys()].sort(),
      terminals: this.terminals.list(),
      isInitialized: this.files.isInitialized,
      library: this.workflows.library,
      supervisor: this.files.config.supervisor.enabled,
      problems: [...this.repositoryProblems, ...this.files.problems],
      warnings: this.files.config.warnings,
    }
  }

  changeView(change: ChangeState): ChangeView {
    const { root } = this.store
    const sources = this.sources(change)
    const runReason = sources.run?.pauseReason ?? null
    const tasks = taskViews(sources)
    const { canUndo, canRedo } = this.history(change)
    return {
      name: change.name,
      planFile: path.relative(root, planFile(root, change.name)),
      branch: changeBranch(change.name),
      tasks,
      problems: change.problems,
      warnings: change.plan.warnings,
      run: sources.run ? (runReason ? 'paused' : 'running') : 'idle',
      runReason,
      failingOnBase: change.baseFailure?.runs ?? [],
      criticalPath: criticalPath(change.plan),
      workflow: this.workflows.view(change, tasks, this.drafts.view(change.name)),
      canUndo,
      canRedo,
    }
  }

  async dispose(): Promise<void> {
    await Promise.all([this.runs.dispose(), this.drafts.dispose()])
    await this.terminals.closeAll()
    this.branches.dispose()
    this.files.dispose()
    this.hooks.dispose()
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
