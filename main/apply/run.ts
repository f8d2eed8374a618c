import { msg } from '#contract/message'
import type { Reason } from '#contract/reason'
import type { Params } from '#contract/requests'
import type { AccessRequest } from '../agents/sandbox/access-requests'
import { PinnedGate } from '../gate/pinned-gate'
import { pushGuard } from '../gate/secrets/push-guard'
import type { Checkout } from '../git/core'
import { borrowedLock, type Lock } from '../locks/lock'
import { RunLocks } from '../locks/run-locks'
import { BaseGuard } from '../merge/base-guard'
import { MergeTrain } from '../merge/train'
import { Emitter } from '../system/lifecycle'
import { errorMessage } from '../system/problem'
import type { ProjectStore } from '../system/project-store'
import { reason } from '../system/reason'
import { assignmentOf } from '../tasks/assignment'
import type { Job, JobGroup } from '../tasks/job'
import { agentCount } from '../tasks/second-opinions'
import { holdOf, overrideOf, type Holder } from '../tasks/state'
import { isQueuedFor } from '../tasks/timeline/spans'
import { Agenda } from './agenda'
import { Attempt } from './attempt/attempt'
import type { AttemptServices } from './attempt/context'
import type { Approvals } from './consent'
import { budgetHolds, isWorthWaiting, setHold, setupHold } from './holds'
import { schedule } from './schedule'
import { SideJobs } from './side-jobs'

export type RunRequest = Omit<Params<'run.start'>, 'project' | 'change'>

export interface RunServices extends AttemptServices {
  store: ProjectStore
  approvals: Approvals
}

/** What a run shares with the project's other runs. */
export interface Slots {
  inUse(): number
  /** Those in use, and those that queued candidates and testers will take first. */
  claimed(): number
  isPaused(): boolean
}

/**
 * One run of a group, as a reconcile loop: compare its tasks with what is wanted, and do the next thing.
 * Events only wake it. It is over when nothing is under way and nothing more can start.
 */
export class Run {
  readonly attempts = new Map<string, Attempt>()
  readonly sides = new SideJobs(this.attempts)
  /** Why each task that this run means to start has not started. */
  waits = new Map<string, Reason>()
  /** When the turn of each of those came, if it has. */
  queuedSince = new Map<string, number>()
  /** False once a typed command has asked for this run, which is consent in itself. */
  needsConsent = true
  isOver = false
  /** Tasks under way that the user has typed to during a pause of the run or the project. They go on. */
  readonly awake = new Set<string>()
  readonly startedAt: number
  readonly locks: RunLocks
  readonly gate: PinnedGate
  private readonly agenda = new Agenda()
  private readonly base: BaseGuard
  private readonly train: MergeTrain
  /** These go first wherever they wait for set-up or checks. */
  private readonly urgent = new Set<string>()
  private limits: Pick<RunRequest, 'maxConcurrent' | 'timeoutMs'> = {}
  private paused = false
  private readonly changed = new Emitter()
  private readonly ended = new Emitter()

  readonly onDidChange = this.changed.event
  /** A task has ended, so this run or another may be able to go on. */
  readonly onDidFreeSlot = this.ended.event

  constructor(
    private readonly services: RunServices,
    readonly group: JobGroup,
    /** The user's checkout, with the environment of the client that started the run. */
    readonly repository: Checkout,
    private readonly slots: Slots,
  ) {
    const { store, settings, log } = services
    this.startedAt = services.clock.now()
    this.locks = new RunLocks(
      { store, settings, log, group, repository, guard: pushGuard(repository, group, settings) },
      {
        onChange: () => {
          // Whoever held the lock may have completed the task.
          group.reload()
          this.ended.fire()
        },
        onNews: (id, news) => {
          this.agenda.heard(id, news)
          if (news === 'completed') this.base.afterMerge(group.job(id))
        },
      },
    )
    this.base = new BaseGuard(group, repository, services)
    this.base.onDidChange(() => this.ended.fire())
    this.sides.onDidChange(() => this.ended.fire())
    this.train = new MergeTrain(group, services.checks)
    this.gate = new PinnedGate(group, settings)
    if (group.branchOwner) {
      // Nobody else writes to that branch. Once it has work, its base no longer says whether the checks can pass.
      this.locks.adopt({ lock: false })
      this.base.isWaived = group.branchOwner.state.agent.starts > 0
    }
    group.beginRun()
  }

  /** A task whose lock is being asked for keeps its slot. */
  get slotsInUse(): number {
    return this.sides.slotsInUse + this.locks.asking.size
  }

  get slotsClaimed(): number {
    return this.sides.slotsClaimed + this.locks.asking.size
  }

  /** Why the run stands still. */
  get pauseReason(): Reason | undefined {
    return setupHold(this.group, this.services, this) ?? pausedIf(this.paused)
  }

  /** What the checks of the base ask of the user. The first task that waits for them shows it. */
  get baseRequest(): (AccessRequest & { task: string }) | undefined {
    const { request } = this.base
    const [task] = request ? this.group.tasks.filter(({ id }) => this.includes(id)) : []
    return request && task && { ...request, task: task.id }
  }

  get isInAHurry(): boolean {
    return this.agenda.isInAHurry
  }

  /** Runs every unfinished task, failed ones included, and ends the run's pause. */
  runEverything(request: RunRequest): void {
    const { maxConcurrent = this.limits.maxConcurrent, timeoutMs = this.limits.timeoutMs } = request
    this.limits = { maxConcurrent, timeoutMs }
    this.locks.adopt(request)
    if (request.despiteFailingChecks) this.waiveBase()
    this.gate.confirmAll()
    this.base.forgetFailure()
    this.agenda.requestEverything([...this.attempts.keys()].filter((id) => !this.isWorkingOn(id)))
    this.paused = false
  }

  /** Lets agents start although a check fails on the base. */
  waiveBase(): void {
    this.base.isWaived = true
    this.base.forgetFailure()
  }

  /** A candidate or a tester works only while its task is under way, so that is asked for too. */
  request(id: string): void {
    const job = this.group.job(id)
    if (!this.isWorkingOn(job.owner.id)) this.agenda.request(job.owner.id)
    if (job.parent && !this.isWorkingOn(id)) this.sides.request([job])
  }

  /** Why a job that this run means to start has not started. */
  waitOf(id: string): Reason | undefined {
    return this.waits.get(id) ?? this.sides.waits.get(id)
  }

  hurry(id: string): void {
    this.urgent.add(id)
    if (!this.attempts.has(id) && !this.group.job(id).parent) this.agenda.hurry(id)
  }

  /** A task that was sent back is wanted again, even if it has failed in this run. */
  reopen(id: string): void {
    this.agenda.reopen(id)
  }

  /** Whether the task is under way, or this run means to start it. */
  includes(id: string): boolean {
    return this.attempts.has(id) || this.waitOf(id) !== undefined || this.agenda.requested.has(id)
  }

  isWorkingOn(id: string): boolean {
    return this.attempts.get(id)?.isEnding === false
  }

  /** Sets or lifts the run's own hold. What the run wants stays as it is. */
  setPaused(paused: boolean): void {
    this.paused = paused
    if (paused) this.awake.clear()
  }

  stopTask(id: string, options?: { force: boolean }): void {
    const job = this.group.job(id)
    if (job.parent) return this.sides.stop([job], options)
    this.agenda.withdraw(id)
    this.leaveQueue(id)
    this.attempts.get(id)?.stop(options)
    this.sides.stop(this.sides.of(job), options)
  }

  stop(): void {
    this.paused = false
    this.agenda.withdrawEverything()
    this.base.cancel()
    this.locks.withdraw()
    for (const attempt of this.attempts.values()) attempt.stop()
    for (const id of [...this.waits.keys()]) this.leaveQueue(id)
    this.sides.stop(this.sides.queue)
  }

  reconcile(): void {
    if (this.isOver) return
    const hold = setupHold(this.group, this.services, this)
    const overBudget = budgetHolds(this.group, this.services.settings.config)
    this.startSides(hold, overBudget)
    const canGoOn = hold ? this.waitFor(hold) : this.startWhatCan(overBudget)
    const now = this.services.clock.now()
    const queued = [...this.waits].filter(([id, why]) => isQueuedFor(why) && !this.attempts.has(id))
    this.queuedSince = new Map(queued.map(([id]) => [id, this.queuedSince.get(id) ?? now]))
    this.locks.releaseUnused()

    for (const { job, progress, isEnding } of this.attempts.values()) {
      if (isEnding) continue
      const isAwake = this.awake.has(job.id)
      const holds: [Holder, Reason | undefined][] = [
        ['setup', hold],
        ['budget', overBudget(job.id)],
        ['project', pausedIf(this.slots.isPaused() && !isAwake)],
        ['run', pausedIf(this.paused && !isAwake)],
        ['task', job.parent && !isAwake ? holdOf(job.parent.state, 'user') : undefined],
      ]
      // New holds come first, so that the job is never free for a moment between two.
      for (const [by, why] of holds.sort(([, a], [, b]) => Number(!a) - Number(!b)))
        setHold(job, by, why)
      progress.wake()
    }
    if (!canGoOn && this.slotsInUse === 0 && !this.base.isChecking) this.finish()
    this.changed.fire()
  }

  /** Work on its own branch is always meant to run, so `recover` would take it for work that a crash cut short. */
  private leaveQueue(id: string): void {
    const owner = this.group.branchOwner
    if (owner?.id === id && this.waits.has(id) && owner.state.phase.kind === 'idle')
      owner.dispatch({ type: 'stopped', reason: reason('stopped') })
  }

  /** The next task shows the hold, so that it reaches the inbox even while no task is under way. */
  private waitFor(hold: Reason): boolean {
    const wanted = this.group.tasks.filter(
      (task) => this.agenda.wants(task) && !this.attempts.has(task.id),
    )
    const paused = reason('paused')
    this.waits = new Map(
      wanted.map(({ id }, index) => [id, index === 0 ? hold : (this.waits.get(id) ?? paused)]),
    )
    return !this.agenda.isEmpty
  }

  /** Gives whether anything is left that will start without a person's help, or once the pause ends. */
  private startWhatCan(overBudget: (id: string) => Reason | undefined): boolean {
    const { group, agenda, attempts, locks } = this
    const { config } = this.services.settings
    for (const id of [...attempts.keys(), ...agenda.requested]) {
      const task = group.find(id)
      if (!task) this.stopTask(id)
      else if (task.status === 'completed') agenda.dropRequest(id)
    }

    const { limit } = this
    const { tasks } = group
    const wanted = new Set(tasks.filter((task) => agenda.wants(task)).map(({ id }) => id))
    const unavailable = locks.unavailable(wanted)
    // Accepting starts no agent, so it needs no slot.
    for (const id of [...agenda.requested]) {
      if (
        overrideOf(group.states.get(id)) &&
        !attempts.has(id) &&
        !unavailable.has(id) &&
        !locks.blocker
      )
        this.start(id)
    }

    const { start, waits } = schedule({
      tasks,
      mode: config.schedule,
      underWay: new Set([...attempts.keys(), ...unavailable.keys()]),
      wanted,
      urgent: agenda.requested,
      freeSlots: this.paused ? Infinity : limit - this.slots.claimed(),
      slotsOf: (id) => agentCount(group.job(id), config),
      limit,
    })
    this.waits = new Map([...waits, ...unavailable].filter(([id]) => wanted.has(id)))
    const cleared = start.filter((id) => {
      const blocker =
        pausedIf(this.slots.isPaused()) ?? overBudget(id) ?? this.lastBlocker(group.job(id))
      if (blocker) this.waits.set(id, blocker)
      return !blocker
    })
    const started = cleared.filter((id) => this.start(id))
    if (started.length < cleared.length) return this.startWhatCan(overBudget)
    return locks.isWaitingFor(wanted) || isWorthWaiting(this.waits.values())
  }

  private get limit(): number {
    return this.limits.maxConcurrent ?? this.services.settings.config.maxConcurrent
  }

  /** Starts the candidates and testers that there is room for. One can always have its task's own slot. */
  private startSides(hold: Reason | undefined, overBudget: (id: string) => Reason | undefined) {
    const { sides, limit } = this
    const { launcher, settings } = this.services
    for (const job of sides.queue) {
      const { owner } = job
      const task = this.attempts.get(owner.id)
      const hasRoom = sides.atWorkFor(owner) === 0 || this.slots.inUse() < limit
      const blocker =
        hold ??
        pausedIf(this.paused || this.slots.isPaused() || !!holdOf(owner.state, 'user')) ??
        overBudget(job.id) ??
        launcher.rateLimits.reasonFor(assignmentOf(job, settings.config).agent.name) ??
        (task?.isOpenToSides ? undefined : reason('waits_for_task', { task: owner.id })) ??
        (hasRoom ? undefined : reason('waits_for_slot', { limit }))
      if (blocker) sides.waits.set(job.id, blocker)
      else if (task) {
        sides.dequeue(job)
        this.begin(job, borrowedLock(task.lock), () => {
          this.attempts.delete(job.id)
          sides.notify()
        })
      }
    }
  }

  /** What holds back a task whose turn has come. */
  private lastBlocker(job: Job): Reason | undefined {
    const { launcher, settings } = this.services
    const { agent } = assignmentOf(job, settings.config)
    const blocker =
      pausedIf(this.paused) ??
      launcher.rateLimits.reasonFor(agent.name) ??
      this.locks.blocker ??
      (this.mayMendBase(job) ? undefined : this.base.blocker())
    // A set-up takes time too, and so does an answer of trust, so they happen while the base is checked.
    const startsEarly = settings.config.worktree.setup || launcher.lacksTrust(agent)
    return blocker?.code === 'checking_base' && startsEarly ? undefined : blocker
  }

  /** Sending back the task that broke the branch is how the branch is mended. */
  private mayMendBase({ id, state }: Job): boolean {
    return (
      this.agenda.requested.has(id) && (state.notes.length > 0 || state.worktree.update !== null)
    )
  }

  /** False if its lock could not be had. */
  private start(id: string): boolean {
    const job = this.group.job(id)
    const lock = this.lock(job)
    if (!lock) return false
    this.agenda.started(id)
    this.begin(job, lock, (isMerged) => this.afterAttempt(job, isMerged, lock.loss))
    return true
  }

  private begin(job: Job, lock: Lock, afterwards: (isMerged: boolean) => void): void {
    const { repository, limits, sides } = this
    const { id, owner } = job
    const isEarly = this.base.isChecking && !this.mayMendBase(owner) && !overrideOf(owner.state)
    const attempt = new Attempt(this.services, {
      sides,
      train: this.train,
      isUrgent: () => this.urgent.has(id) || this.urgent.has(owner.id),
      checkBase: (signal, report) =>
        isEarly ? this.base.settled(signal, report) : Promise.resolve(undefined),
      job,
      repository,
      lock,
      gate: this.gate,
      queuedSince: this.queuedSince.get(id),
      timeoutMs: limits.timeoutMs,
    })
    this.attempts.set(id, attempt)
    attempt.progress.onDidChange(() => this.changed.fire())
    void attempt.run().then(afterwards)
  }

  private afterAttempt(job: Job, isMerged: boolean, loss: Reason | undefined): void {
    const { id, state } = job
    if (loss) this.locks.recordLoss(id, loss)
    const { phase } = state
    // It waits on, like those that had not begun their set-up.
    const isHeldByBase = phase.kind === 'stopped' && phase.reason.code === 'base_fails'
    if (isHeldByBase) this.agenda.putBack(id)
    else
      this.agenda.ended(
        id,
        isMerged ? 'merged' : loss ? 'lost' : phase.kind === 'failed' ? 'failed' : 'stopped',
      )
    if (isMerged) this.base.afterMerge(job)
    // A note came too late to hold the merge back.
    if (isMerged && state.notes.length > 0) this.agenda.request(id)
    this.attempts.delete(id)
    this.awake.delete(id)
    this.services.links.afterAttempt(job, { ...this.repository, needsConsent: this.needsConsent })
    this.ended.fire()
  }

  private lock(job: Job): Lock | undefined {
    try {
      return this.locks.take(job.id)
    } catch (error) {
      this.agenda.withdraw(job.id)
      const message = msg('lock.notTaken', { why: errorMessage(error) })
      job.dispatch({ type: 'failed', reason: reason('error', { message }), isTimeout: false })
      return undefined
    }
  }

  private finish(): void {
    const { group, locks } = this
    this.isOver = true
    // It goes to the inbox, and has to stay there when the engine ends.
    const { branchOwner: owner, baseFailure } = group
    if (owner && baseFailure && this.waits.has(owner.id))
      owner.dispatch({ type: 'stopped', reason: baseFailure.reason })
    const unmerged = group.tasks.filter(({ status }) => status !== 'completed')
    group.remoteWaits = locks.remoteWaits(unmerged.map(({ id }) => id))
    locks.dispose()
    group.endRun()
  }
}

function pausedIf(isPaused: boolean): Reason | undefined {
  return isPaused ? reason('paused') : undefined
}
