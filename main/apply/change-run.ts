import type { Reason, ReasonCode } from '#contract/reason'
import type { Params } from '#contract/requests'
import type { TaskStatus } from '#contract/task'
import { reason } from '../agents/reasons'
import type { Checkout } from '../git/core'
import type { Task } from '../specs/plan/model'
import { Emitter } from '../system/lifecycle'
import { describeProblem, messageOf } from '../system/problem'
import { BaseGuard } from './base-guard'
import { ledgersOf, overChangeBudget, overTaskBudget } from './budget'
import { castOf } from './cast'
import type { ChangeState } from './change-state'
import { consentItemsOf } from './consent'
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

/** A run outlasts these, and goes on when they end. */
const PASSING_HOLDS: ReasonCode[] = [
  'paused',
  'rate_limited',
  'over_task_budget',
  'over_change_budget',
]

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
  private readonly base: BaseGuard
  private readonly spares: SpareWorktrees
  private maxConcurrent: number | undefined
  private everything = false
  private paused = false
  /** Tasks that were asked for by name, and have not started yet. */
  private readonly requests = new Map<string, Intent>()
  /** How tasks ended in this run. It does not start them again unasked. */
  private readonly results = new Map<string, TaskStatus>()
  /** Tasks that were still stopping when everything was asked for again. */
  private readonly restarts = new Set<string>()
  /** Tasks that are to have the next free slot, ahead of every other run's. */
  private readonly hurried = new Set<string>()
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
      isQuiet: () => this.isQuiet(),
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
    status?.noteApply({
      status: 'in_progress',
      started_at: new Date().toISOString(),
      completed_at: null,
    })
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
    this.everything = true
    this.maxConcurrent = request.maxConcurrent ?? this.maxConcurrent
    this.context.timeoutMs = request.timeoutMs ?? this.context.timeoutMs
    this.locks.adopt(request)
    this.base.isWaived ||= request.despiteFailingChecks ?? false
    if (this.change.baseFailure) this.base.forget()
    // The check may have been waived or removed since, and then nothing would look again.
    this.change.baseFailure = undefined
    for (const [id, status] of this.results) if (status !== 'completed') this.results.delete(id)
    for (const [id, runner] of this.runners) if (runner.isStopping) this.restarts.add(id)
    if (this.paused) this.setPaused(false)
  }

  /** A task that is under way is stopped first, and then started with the new intent. */
  request(id: string, intent: Intent): void {
    this.requests.set(id, intent)
    this.runners.get(id)?.stop()
  }

  get isInAHurry(): boolean {
    return this.hurried.size > 0
  }

  /** Whether the task is under way, or this run means to start it. */
  holds(id: string): boolean {
    return this.runners.has(id) || this.requests.has(id) || this.waits.has(id)
  }

  isWorkingOn(id: string): boolean {
    return this.runners.get(id)?.isStopping === false
  }

  hurry(id: string): void {
    if (this.runners.has(id)) return
    if (!this.requests.has(id)) this.requests.set(id, { kind: 'run' })
    this.hurried.add(id)
  }

  /** The user has made a task pending again, which this run must not take for a stale copy of the plan. */
  reopen(id: string): void {
    this.results.delete(id)
  }

  setPaused(paused: boolean): void {
    this.paused = paused
    for (const { progress } of this.runners.values()) progress.setPaused(paused)
  }

  stopTask(id: string, options?: { force: boolean }): void {
    this.requests.delete(id)
    this.hurried.delete(id)
    this.restarts.delete(id)
    if (!this.results.has(id)) this.results.set(id, 'pending')
    if (this.waits.has(id)) this.noteWithdrawal(id)
    this.runners.get(id)?.stop(options)
  }

  stop(): void {
    for (const id of this.waits.keys()) this.noteWithdrawal(id)
    this.everything = false
    this.paused = false
    this.requests.clear()
    this.hurried.clear()
    this.restarts.clear()
    this.base.cancel()
    this.locks.withdraw()
    for (const runner of this.runners.values()) runner.stop()
  }

  reconcile(): void {
    if (this.isOver) return
    const isHeld = this.hold() !== undefined
    if (!isHeld) this.followPlan()
    const canGoOn = isHeld ? this.everything || this.requests.size > 0 : this.startWhatCan()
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
    const { settings, approvals } = this.services
    const [problem] = [...settings.problems, ...this.change.problems]
    if (problem) return reason('plan_unusable', { problem: describeProblem(problem) })
    if (!this.needsConsent) return undefined
    const isApproved = consentItemsOf(this.change, settings.config).every((item) =>
      approvals.has(item),
    )
    return isApproved ? undefined : reason('needs_consent')
  }

  /** What pauses a task whether or not the user paused it, and keeps one from starting. */
  private imposedPauses(): (id: string) => Reason | undefined {
    const { budget } = this.services.settings.config
    const ofAll = this.options.isEverythingPaused() ? reason('paused') : undefined
    const ofChange =
      budget.changeUsd === null ? undefined : overChangeBudget(ledgersOf(this.change), budget)
    return (id) => ofAll ?? overTaskBudget(this.change.record(id), budget) ?? ofChange
  }

  private followPlan(): void {
    for (const id of [...this.runners.keys(), ...this.requests.keys()]) {
      if (!this.change.find(id)) this.stopTask(id)
    }
    // An editor that saves a stale copy of the plan does not undo what this run has seen happen.
    for (const [id, result] of this.results) {
      const status = this.change.find(id)?.status
      const isStale =
        result === 'completed'
          ? status !== result
          : status === 'in_progress' && result !== 'pending'
      if (status && isStale && !this.runners.has(id)) this.change.setStatus(id, result)
    }
  }

  /** Gives whether anything is left that will start without a person's help, or once the pause ends. */
  private startWhatCan(): boolean {
    const { config } = this.services.settings
    const limit = this.maxConcurrent ?? config.maxConcurrent
    const { tasks } = this.change.plan
    const isWanted = ({ id, status }: Task) =>
      this.requests.has(id) || (this.everything && status !== 'completed' && !this.results.has(id))
    const wanted = new Set(tasks.filter(isWanted).map(({ id }) => id))
    const unavailable = this.locks.unavailable(wanted)

    // Accepting starts no agent, so it needs no slot.
    for (const [id, { kind }] of this.requests) {
      if (kind === 'accept' && !this.runners.has(id) && !unavailable.has(id) && !this.locks.blocker)
        this.start(this.change.task(id))
    }
    const { start, waits } = schedule({
      tasks,
      mode: config.schedule,
      underWay: new Set([...this.runners.keys(), ...unavailable.keys()]),
      wanted,
      urgent: new Set(this.requests.keys()),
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

    const codes = new Set([...this.waits.values()].map(({ code }) => code))
    // A slot that comes free is of no use while the base fails.
    return (
      this.locks.isWaitingFor(wanted) ||
      PASSING_HOLDS.some((code) => codes.has(code)) ||
      (codes.has('waits_for_slot') && !codes.has('base_fails'))
    )
  }

  /** Agents are at work, and no task is starting or being judged. */
  private isQuiet(): boolean {
    const states = [...this.runners.values()].map(({ progress }) => progress.status.state)
    return (
      states.includes('running') && !states.includes('starting') && !states.includes('reviewing')
    )
  }

  /** What holds back a task whose turn has come. */
  private lastBlocker(id: string): Reason | undefined {
    if (this.paused) return reason('paused')
    const { rateLimits, settings } = this.services
    const limit = rateLimits.reasonFor(castOf(this.change, id, settings.config).agent.name)
    if (limit) return limit
    if (this.locks.blocker) return this.locks.blocker
    // Reworking the task that broke the branch is how the branch is mended.
    const kind = this.requests.get(id)?.kind
    return kind === 'rework' || kind === 'continue' ? undefined : this.base.blocker()
  }

  /** False if its lock could not be had. */
  private start(task: Task): boolean {
    const lock = this.lock(task)
    if (!lock) return false
    const intent = this.requests.get(task.id) ?? { kind: 'run' }
    const runner = new TaskRunner(this.context, task, lock, this.queuedSince.get(task.id))
    this.requests.delete(task.id)
    this.hurried.delete(task.id)
    this.results.delete(task.id)
    this.runners.set(task.id, runner)
    runner.progress.onDidChange(() => {
      this.spares.proceed()
      this.changed.fire()
    })
    void runner.run(intent).then((status) => this.noteEnd(task.id, status, lock.loss))
    return true
  }

  private noteEnd(id: string, status: TaskStatus, loss: Reason | undefined): void {
    // One that lost its lock is waited for, like any other that someone else runs.
    const isWantedAgain = (this.restarts.delete(id) || loss !== undefined) && status !== 'completed'
    if (loss) this.locks.noteLoss(id, loss)
    this.runners.delete(id)
    if (!isWantedAgain) this.results.set(id, status)
    if (status === 'completed') this.noteMerge(id)
    // It was merged just as the user accepted it.
    if (status === 'completed' && this.requests.get(id)?.kind === 'accept') this.requests.delete(id)
    // A follow-up came too late to hold the merge back.
    if (status === 'completed' && this.change.record(id).followUps.length > 0)
      this.requests.set(id, { kind: 'continue' })
    this.ended.fire()
  }

  /** Another clone has taken up a task, or ended it. */
  private noteNews(id: string, news: News): void {
    if (news === 'taken') {
      if (this.results.get(id) !== 'pending') this.results.delete(id)
      return
    }
    this.results.set(id, news)
    const asked = this.requests.get(id)?.kind
    if (asked === 'run' || (asked === 'accept' && news === 'completed')) {
      this.requests.delete(id)
      this.hurried.delete(id)
    }
    if (news === 'completed') this.noteMerge(id)
  }

  /** What was accepted past its checks may have broken the branch, and what passed them has mended it. */
  private noteMerge(id: string): void {
    const wasFailing = this.change.baseFailure !== undefined
    const skippedChecks = this.change.record(id).merged?.override?.of === 'gate'
    if (wasFailing || skippedChecks) this.base.forget()
    if (!skippedChecks) this.change.baseFailure = undefined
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
    this.results.set(id, 'failed')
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
    const waves = new Set(tasks.map(({ effectiveWave }) => effectiveWave))
    const openWaves = new Set(unmerged.map(({ effectiveWave }) => effectiveWave))
    const hasFailed = unmerged.some(({ status }) => status === 'failed' || status === 'timeout')
    const isComplete = unmerged.length === 0
    this.context.status?.noteApply({
      status: isComplete ? 'completed' : hasFailed ? 'failed' : 'in_progress',
      completed_at: isComplete ? new Date().toISOString() : null,
      waves_completed: waves.size - openWaves.size,
      waves_total: waves.size,
    })
    this.context.status?.flush()
  }
}
