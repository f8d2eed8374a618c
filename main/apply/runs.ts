import type { CheckRun } from '#contract/evidence'
import { chooseAdapter, reviewerAdapter } from '../agents/choose-adapter'
import { lfsProblems } from '../git/lfs'
import { repositoryProblems } from '../git/repository'
import type { Task } from '../specs/plan/model'
import { until } from '../system/async'
import type { Environment } from '../system/environment'
import { Emitter } from '../system/lifecycle'
import { ProblemError, refusal } from '../system/problem'
import { agentsIn, castsOf, type Cast } from './cast'
import { openChangeBranch } from './change-branch'
import { ChangeRun, type RunRequest } from './change-run'
import type { ChangeState } from './change-state'
import { consentItemsOf } from './consent'
import { restoreChangeBranch } from './deleted-branch'
import { removeStaleLocks } from './lock-files'
import { assertRemoteExists } from './remote/ledger'
import { lookAtRemote } from './remote/look'
import { rerunCheck } from './rerun-check'
import type { ProjectServices } from './run-context'
import { StartQueue } from './start-queue'
import type { Intent } from './task-work'
import { repositoryAt } from './task-worktree'

/** Who asks for a run. */
export interface Caller {
  environment: Environment
  /** False for a typed command, which is consent in itself. */
  needsConsent: boolean
}

/** A project's runs: at most one for each change, sharing one limit on agents. */
export class Runs {
  private readonly runs = new Map<string, ChangeRun>()
  /** Commands that race to start a run end up joining the same one. */
  private readonly starts = new StartQueue()
  private readonly changed = new Emitter<string>()
  private readonly reruns = new Set<Promise<unknown>>()
  /** Looks at the remote for changes that are not running. A run that starts ends them. */
  private readonly looks = new Map<string, AbortController>()
  private readonly ending = new AbortController()
  private isPaused = false
  private reconciling = false
  private isDirty = false

  /** Fires with the name of a change. */
  readonly onDidChange = this.changed.event

  constructor(private readonly services: ProjectServices) {}

  get isBusy(): boolean {
    return this.runs.size > 0
  }

  get underWay(): number {
    return [...this.runs.values()].reduce((count, run) => count + run.runners.size, 0)
  }

  get all(): ChangeRun[] {
    return [...this.runs.values()]
  }

  get isEverythingPaused(): boolean {
    return this.isPaused
  }

  pauseEverything(paused: boolean): void {
    this.isPaused = paused
    this.reconcile()
  }

  find(change: string): ChangeRun | undefined {
    return this.runs.get(change)
  }

  /** Gives false if the change was already running, or has nothing left to run. */
  runChange(change: ChangeState, caller: Caller, options: RunRequest = {}): Promise<boolean> {
    return this.starts.runFor(change.name, async () => {
      this.assertRunnable(change, caller)
      const redo = (options.redo ?? [])
        .map((id) => change.task(id))
        .filter(({ status }) => status === 'completed')
      for (const id of options.forceUnlock ?? []) change.task(id)
      const wasRunning = this.runs.has(change.name)
      if (!wasRunning) {
        const unfinished = change.plan.tasks.filter(({ status }) => status !== 'completed')
        if (redo.length + unfinished.length === 0) {
          this.tidyLocks(change)
          return false
        }
        await this.prepare(change, caller, [...unfinished, ...redo])
        for (const { id } of redo) change.setStatus(id, 'pending')
      }
      this.runFor(change, caller).runEverything(options)
      this.reconcile()
      return !wasRunning
    })
  }

  /** `isReady` says that `assertReady` has just passed for a spawned agent. `force` takes the task's lock from its holder. */
  runTask(
    change: ChangeState,
    id: string,
    intent: Intent,
    caller: Caller,
    { urgent = false, isReady = false, force = false } = {},
  ): Promise<void> {
    return this.starts.runFor(change.name, async () => {
      this.assertRunnable(change, caller)
      this.assertPossible(change, id, intent)
      const toRun = intent.kind === 'accept' ? [] : [change.task(id)]
      if (!this.runs.has(change.name) && !(isReady && change.spawned))
        await this.prepare(change, caller, toRun)
      const run = this.runFor(change, caller)
      // Two follow-ups in a row must not stop the agent that the first has started.
      if (intent.kind !== 'continue' || intent.restart || !run.isWorkingOn(id))
        run.request(id, intent)
      if (urgent) run.hurry(id)
      if (force) run.locks.adopt({ forceUnlock: [id] })
      this.reconcile()
    })
  }

  /** Brings a change that is not running up to date with other clones. It pushes nothing. */
  async refreshLocks(change: ChangeState, caller: Caller): Promise<void> {
    const { store, settings, approvals } = this.services
    const { remote } = settings.config.lock
    if (change.spawned || this.runs.has(change.name) || this.looks.has(change.name)) return
    if (remote) {
      const items = consentItemsOf(change, settings.config).filter(({ kind }) => kind === 'remote')
      approvals.require(items, caller)
      const look = new AbortController()
      const repository = repositoryAt(store.root, caller.environment, settings.config)
      const signal = AbortSignal.any([look.signal, this.ending.signal])
      this.looks.set(change.name, look)
      try {
        await lookAtRemote({ store, change, repository, remote, signal })
      } catch (error) {
        if (!signal.aborted) throw error
      } finally {
        this.looks.delete(change.name)
      }
    }
    this.changed.fire(change.name)
  }

  rerunCheck(change: ChangeState, task: string, runId: string, caller: Caller): Promise<CheckRun> {
    this.assertRunnable(change, caller)
    const { environment } = caller
    const rerun = rerunCheck(this.services, {
      change,
      task,
      runId,
      environment,
      signal: this.ending.signal,
    })
    this.reruns.add(rerun)
    return rerun.finally(() => this.reruns.delete(rerun))
  }

  /** Applies a change to a run, if there is one, and lets every run act on the result. */
  steer(change: string, action: (run: ChangeRun) => void): void {
    const run = this.runs.get(change)
    if (!run) return
    action(run)
    this.reconcile()
  }

  async whenIdle(change: string): Promise<void> {
    await until(this.onDidChange, () => !this.runs.has(change) || undefined)
  }

  /** Stops everything, for good. */
  async dispose(): Promise<void> {
    this.ending.abort()
    await Promise.allSettled(this.reruns)
    await this.stopAll()
    await this.starts.upkeepEnded()
  }

  /** Resolves when the task's processes have ended. */
  async stopTask(change: string, id: string, options?: { force: boolean }): Promise<void> {
    await this.starts.run(() =>
      Promise.resolve(this.steer(change, (run) => run.stopTask(id, options))),
    )
    await until(
      this.onDidChange,
      () => !this.runs.get(change)?.runners.get(id)?.isStopping || undefined,
    )
  }

  /** Runs an action during which no task of the change starts at anyone's request. The signal aborts when the engine ends. */
  undisturbed<T>(change: string, action: (signal: AbortSignal) => Promise<T>): Promise<T> {
    return this.starts.keepUp(change, () => action(this.ending.signal))
  }

  /** No task starts again before `afterwards` is done. */
  async stopAll(afterwards?: () => Promise<void>): Promise<void> {
    await this.starts.run(async () => {
      const names = [...this.runs.keys()]
      for (const name of names) this.steer(name, (run) => run.stop())
      await Promise.all(names.map((name) => this.whenIdle(name)))
      await afterwards?.()
    })
  }

  /** Acting on the plan changes it, which calls this again. That only asks for another pass. */
  reconcile(): void {
    this.isDirty = true
    if (this.reconciling) return
    this.reconciling = true
    try {
      while (this.isDirty) {
        this.isDirty = false
        // A free slot goes to the run that looks first.
        const runs = this.all.toSorted((a, b) => Number(b.isInAHurry) - Number(a.isInAHurry))
        for (const run of runs) run.reconcile()
      }
    } catch (error) {
      this.services.log.error({ err: error }, 'A run could not be reconciled')
    } finally {
      this.reconciling = false
    }
  }

  /** Throws what is wrong with the files, or that the user has yet to approve what they would run. */
  assertRunnable(change: ChangeState, caller: Caller): void {
    const { settings, approvals } = this.services
    const problems = [...settings.problems, ...change.problems]
    if (problems.length > 0) throw new ProblemError(problems)
    approvals.require(consentItemsOf(change, settings.config), caller)
  }

  /** An engine may have died between its last merge and the release of that lock. */
  private tidyLocks({ name }: ChangeState): void {
    const { store, settings } = this.services
    if (settings.config.lock.cleanupOnStart) removeStaleLocks(store.root, name)
  }

  private assertPossible(change: ChangeState, id: string, { kind }: Intent): void {
    const task = change.task(id)
    if (kind !== 'rework' && kind !== 'continue' && task.status === 'completed')
      throw refusal(`${id} is already completed.`)
    if (kind === 'run' && this.runs.get(change.name)?.runners.has(id))
      throw refusal(`${id} is already under way.`)
    if (kind === 'accept' && !change.record(id).hasWorktree)
      throw refusal(`${id} has not run, so there is no work to accept.`)
    const awaited = task.dependencies.find(
      (dependency) => change.find(dependency)?.status !== 'completed',
    )
    if (awaited)
      throw refusal(`${id} depends on ${awaited}, which is not merged.`, `Run ${awaited} first.`)
  }

  /** Throws what would stop every one of these agents, before any of them starts. */
  async assertReady(casts: Cast[], { environment }: Caller): Promise<void> {
    const { store, settings, hooks } = this.services
    const { worktree } = settings.config
    const repository = { folder: store.root, environment }
    const found = await Promise.all([
      repositoryProblems(repository),
      lfsProblems(repository, { wanted: worktree.lfs }),
    ])
    if (found.flat().length > 0) throw new ProblemError(found.flat())
    for (const { reviewer } of casts) if (reviewer) reviewerAdapter(reviewer, hooks)
    await Promise.all(
      agentsIn(casts).map((agent) => chooseAdapter(agent, hooks).check(environment, store.root)),
    )
  }

  private async prepare(change: ChangeState, caller: Caller, toRun: Task[]): Promise<void> {
    const { store, settings } = this.services
    await this.assertReady(castsOf(change, settings.config, toRun), caller)
    if (change.spawned) return
    const repository = { folder: store.root, environment: caller.environment }
    const { remote } = settings.config.lock
    this.looks.get(change.name)?.abort()
    if (remote) await assertRemoteExists(repository, remote)
    await restoreChangeBranch(repository, change)
    await openChangeBranch(repository, change.name)
  }

  private runFor(change: ChangeState, { environment, needsConsent }: Caller): ChangeRun {
    const run = this.runs.get(change.name) ?? this.open(change, environment)
    run.needsConsent &&= needsConsent
    return run
  }

  private open(change: ChangeState, environment: Environment): ChangeRun {
    const { store, settings } = this.services
    const run = new ChangeRun(this.services, change, {
      repository: repositoryAt(store.root, environment, settings.config),
      countUnderWay: () => this.all.reduce((count, run) => count + run.slotsInUse, 0),
      isEverythingPaused: () => this.isPaused,
    })
    this.looks.get(change.name)?.abort()
    this.runs.set(change.name, run)
    run.onDidFreeSlot(() => this.reconcile())
    run.onDidChange(() => {
      if (run.isOver) this.runs.delete(change.name)
      this.changed.fire(change.name)
    })
    return run
  }
}
