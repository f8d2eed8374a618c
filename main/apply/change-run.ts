import type { Reason } from '#contract/reason'
import type { Params } from '#contract/requests'
import type { TaskStatus } from '#contract/task'
import type { Checkout } from '../git/core'
import type { Task } from '../specs/plan/model'
import { Emitter } from '../system/lifecycle'
import { messageOf } from '../system/problem'
import { reason } from '../system/reason'
import { Agenda } from './agenda'
import { BaseGuard } from './base-guard'
import { castOf } from './cast'
import type { ChangeState } from './change-state'
import { holdOnRun, imposedPauses, isWorthWaiting } from './holds'
import type { Lock } from './lock'
import type { News } from './remote/coordinator'
import type { ProjectServices, RunContext } from './run-context'
import { RunLocks } from './run-locks'
import { schedule, upNext } from './schedule'
import { isQueuedFor } from './spans'
import { SpareWorktrees } from './spare-worktrees'
import { StatusWriter } from './status-writer'
import { TaskRunner } from './task-runner'
import type { Intent } from './task-work'

export type RunRequest = Omit<Params<'run.start'>, 'project' | 'change'>

export interface RunOptions {
  repository: Checkout
  /** How many of the project's tasks are under way, in all its runs. */
  countUnderWay(): number
  isEverythingPaused(): boolean
}

/**
 * One run of a change, as a reconcile loop: compare the plan with the facts, and do the next thing.
 * Events only wake it. It is over when nothing is under way and nothing more can start.
 */
export class ChangeRun {
  readonly runners = new Map<string, TaskRunner>()
  /** Why each task that this run means to start has not started. */
  waits = new Map<string, Reason>()
  /** When the turn of each of those came, if it has. */
  queuedSince = new Map<string, number>()
  /** False once a typed command has asked for this run, which is consent in itself. */
  needsConsent = true
  isOver = false
  readonly locks: RunLocks

  private readonly context: RunContext
  private readonly agenda = new Agenda()
  private readonly base: BaseGuard
  private readonly spares: SpareWorktrees
  private maxConcurrent: number | undefined
  private paused = false
  private readonly changed = new Emitter()
  private readonly ended = new Emitter()

  readonly onDidChange = this.changed.event
  /** A task has ended, so this run or another may be able to go on. */
  readonly onDidFreeSlot = this.ended.event

  constructor(
    private readonly services: ProjectServices,
    readonly change: ChangeState,
    private readonly options: RunOptions,
  ) {
    const logFailure = (error: unknown) =>
      services.log.warn({ err: error }, 'status.yaml was not written')
    const status = change.spawned
      ? undefined
      : new StatusWriter(services.store.root, change.name, logFailure)
    const { repository } = options
    this.context = {
      ...services,
      change,
      repository,
      status,
      hold: () => this.hold(),
      adoptSpare: (id) => this.spares.adopt(id),
    }
    this.spares = new SpareWorktrees(this.context, {
      states: () => [...this.runners.values()].map(({ progress }) => progress.status.state),
      onDidRest: () => this.ended.fire(),
    })
    this.locks = new RunLocks(this.context, {
      onChange: () => {
        // Whoever held the lock may have completed the task.
        change.reload()
        this.ended.fire()
      },
      onNews: (id, news) => this.noteNews(id, news),
    })
    this.base = new BaseGuard(this.context, () => this.ended.fire())
    if (change.spawned) {
      // Nobody else can run it, and mending a failing check may be what it is for.
      this.locks.adopt({ lock: false })
      this.base.isWaived = true
    }
    status?.noteRunStart()
  }

  get repository(): Checkout {
    return this.options.repository
  }

  /** A task whose lock is being asked for keeps its slot. */
  get slotsInUse(): number {
    return this.runners.size + this.locks.asking.size
  }

  /** Why the run stands still. */
  get pauseReason(): Reason | undefined {
    return this.hold() ?? (this.paused ? reason('paused') : undefined)
  }

  /** Runs every unfinished task, failed ones included, and ends any pause. */
  runEverything(request: RunRequest): void {
    this.maxConcurrent = request.maxConcurrent ?? this.maxConcurrent
    this.context.timeoutMs = request.timeoutMs ?? this.context.timeoutMs
    this.locks.adopt(request)
    this.base.isWaived ||= request.despiteFailingChecks ?? false
    this.base.forgetFailure()
    const stopping = [...this.runners.keys()].filter((id) => !this.isWorkingOn(id))
    this.agenda.requestEverything(stopping)
    if (this.paused) this.setPaused(false)
  }

  /** A task that is under way is stopped first, and then started with the new intent. */
  request(id: string, intent: Intent): void {
    this.agenda.request(id, intent)
    this.runners.get(id)?.stop()
  }

  get isInAHurry(): boolean {
    return this.agenda.isInAHurry
  }

  /** Whether the task is under way, or this run means to start it. */
  holds(id: string): boolean {
    return this.runners.has(id) || this.waits.has(id) || this.agenda.requestFor(id) !== undefined
  }

  isWorkingOn(id: string): boolean {
    return this.runners.get(id)?.isStopping === false
  }

  hurry(id: string): void {
    if (!this.runners.has(id)) this.agenda.hurry(id)
  }

  /** The user has made a task pending again, which this run must not take for a stale copy of the plan. */
  reopen(id: string): void {
    this.agenda.reopen(id)
  }

  setPaused(paused: boolean): void {
    this.paused = paused
    for (const { progress } of this.runners.values()) progress.setPaused(paused)
  }

  stopTask(id: string, options?: { force: boolean }): void {
    this.agenda.withdraw(id)
    if (this.waits.has(id)) this.noteWithdrawal(id)
    this.runners.get(id)?.stop(options)
  }

  stop(): void {
    for (const id of this.waits.keys()) this.noteWithdrawal(id)
    this.paused = false
    this.agenda.withdrawEverything()
    this.base.cancel()
    this.locks.withdraw()
    for (const runner of this.runners.values()) runner.stop()
  }

  reconcile(): void {
    if (this.isOver) return
    const isHeld = this.hold() !== undefined
    if (!isHeld) this.followPlan()
    const canGoOn = isHeld ? !this.agenda.isEmpty : this.startWhatCan()
    this.noteQueue()
    this.locks.releaseUnused()
    const imposedOn = this.imposedPauses()
    for (const [id, { progress }] of this.runners) {
      progress.impose(imposedOn(id))
      progress.wake()
    }
    const isDone = !canGoOn && this.slotsInUse === 0 && !this.base.isChecking
    if (isDone && this.spares.clear()) this.finish()
    this.changed.fire()
  }

  private noteQueue(): void {
    const now = Date.now()
    const queued = [...this.waits].filter(([id, why]) => isQueuedFor(why) && !this.runners.has(id))
    this.queuedSince = new Map(queued.map(([id]) => [id, this.queuedSince.get(id) ?? now]))
  }

  /** A spawned agent that leaves the queue was stopped, and is not one that a crash cut short. */
  private noteWithdrawal(id: string): void {
    if (this.change.spawned && !this.change.record(id).ended) this.change.markStopped(id)
  }

  private hold(): Reason | undefined {
    return holdOnRun(this.context, { needsConsent: this.needsConsent })
  }

  private imposedPauses(): (id: string) => Reason | undefined {
    return imposedPauses(this.context, { isEverythingPaused: this.options.isEverythingPaused() })
  }

  private followPlan(): void {
    for (const id of [...this.runners.keys(), ...this.agenda.requested]) {
      if (!this.change.find(id)) this.stopTask(id)
    }
    for (const [id, result] of this.agenda.missingFrom((id) => this.change.find(id)?.status)) {
      if (!this.runners.has(id)) this.change.setStatus(id, result)
    }
  }

  /** Gives whether anything is left that will start without a person's help, or once the pause ends. */
  private startWhatCan(): boolean {
    const { config } = this.services.settings
    const limit = this.maxConcurrent ?? config.maxConcurrent
    const { tasks } = this.change.plan
    const wanted = new Set(tasks.filter((task) => this.agenda.wants(task)).map(({ id }) => id))
    const unavailable = this.locks.unavailable(wanted)

    // Accepting starts no agent, so it needs no slot.
    for (const id of this.agenda.requested) {
      const isAccepted = this.agenda.requestFor(id)?.kind === 'accept'
      if (isAccepted && !this.runners.has(id) && !unavailable.has(id) && !this.locks.blocker)
        this.start(this.change.task(id))
    }
    const { start, waits } = schedule({
      tasks,
      mode: config.schedule,
      underWay: new Set([...this.runners.keys(), ...unavailable.keys()]),
      wanted,
      urgent: new Set(this.agenda.requested),
      freeSlots: this.paused ? Infinity : limit - this.options.countUnderWay(),
      limit,
    })
    this.waits = new Map([...waits, ...unavailable].filter(([id]) => wanted.has(id)))
    const imposedOn = this.imposedPauses()
    const cleared = start.filter((id) => {
      const blocker = imposedOn(id) ?? this.lastBlocker(id)
      if (blocker) this.waits.set(id, blocker)
      return !blocker
    })
    const started = cleared.filter((id) => this.start(this.change.task(id)))
    if (started.length < cleared.length) return this.startWhatCan()
    // Another clone may take any of them.
    if (!config.lock.remote)
      this.spares.expect(upNext(tasks, this.waits, new Set(this.runners.keys())).slice(0, limit))
    return this.locks.isWaitingFor(wanted) || isWorthWaiting(this.waits.values())
  }

  /** What holds back a task whose turn has come. */
  private lastBlocker(id: string): Reason | undefined {
    if (this.paused) return reason('paused')
    const { rateLimits, settings } = this.services
    const limit = rateLimits.reasonFor(castOf(this.change, id, settings.config).agent.name)
    if (limit) return limit
    if (this.locks.blocker) return this.locks.blocker
    // Reworking the task that broke the branch is how the branch is mended.
    const kind = this.agenda.requestFor(id)?.kind
    return kind === 'rework' || kind === 'continue' ? undefined : this.base.blocker()
  }

  /** False if its lock could not be had. */
  private start(task: Task): boolean {
    const lock = this.lock(task)
    if (!lock) return false
    const runner = new TaskRunner(this.context, task, lock, this.queuedSince.get(task.id))
    const intent = this.agenda.noteStart(task.id)
    this.runners.set(task.id, runner)
    runner.progress.onDidChange(() => {
      this.spares.proceed()
      this.changed.fire()
    })
    void runner.run(intent).then((status) => this.noteEnd(task.id, status, lock.loss))
    return true
  }

  private noteEnd(id: string, status: TaskStatus, loss: Reason | undefined): void {
    if (loss) this.locks.noteLoss(id, loss)
    this.runners.delete(id)
    this.agenda.noteEnd(id, status, { hasLostLock: loss !== undefined })
    if (status === 'completed') this.base.noteMerge(id)
    // A follow-up came too late to hold the merge back.
    if (status === 'completed' && this.change.record(id).followUps.length > 0)
      this.agenda.request(id, { kind: 'continue' })
    this.ended.fire()
  }

  private noteNews(id: string, news: News): void {
    this.agenda.noteNews(id, news)
    if (news === 'completed') this.base.noteMerge(id)
  }

  private lock({ id }: Task): Lock | undefined {
    try {
      return this.locks.take(id)
    } catch (error) {
      this.stopTask(id)
      this.fail(id, `Its lock could not be taken: ${messageOf(error)}`)
      return undefined
    }
  }

  private fail(id: string, message: string): void {
    this.agenda.noteEnd(id, 'failed')
    this.change.updateRecord(id, {
      ended: {
        state: 'failed',
        reason: reason('error', { message }),
        since: new Date().toISOString(),
      },
    })
    this.change.setStatus(id, 'failed')
  }

  private finish(): void {
    this.isOver = true
    const { tasks } = this.change.plan
    const unmerged = tasks.filter(({ status }) => status !== 'completed')
    this.change.lastWaits = this.locks.remoteWaits(unmerged.map(({ id }) => id))
    this.locks.dispose()
    this.context.status?.noteRunEnd(tasks)
  }
}
