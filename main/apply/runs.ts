import { msg } from '#contract/message'
import { removeStaleLocks } from '../locks/lock-files'
import { reopenDiscarded } from '../merge/change-branch'
import { until } from '../system/async'
import { Emitter } from '../system/lifecycle'
import { refusal } from '../system/problem'
import { Change } from '../tasks/change/change'
import type { TaskEvent } from '../tasks/events'
import type { Job, JobGroup } from '../tasks/job'
import { isContested } from '../tasks/second-opinions'
import type { Attempt } from './attempt/attempt'
import type { Caller } from './consent'
import type { Preflight } from './preflight'
import { Run, type RunRequest, type RunServices } from './run'
import { StartQueue } from './start-queue'

export interface JobRequest {
  /** What the user says with the request. With any, a job that is done or under way can be asked for too. */
  events?: TaskEvent[]
  /** Stops the attempt that is under way first. */
  restart?: boolean
  /** It gets the next free slot. */
  urgent?: boolean
  /** Takes its lock from whoever holds it. */
  force?: boolean
  despiteFailingChecks?: boolean
  /** The caller has just checked that its agent can start. */
  isReady?: boolean
}

const NEED_NO_AGENT: TaskEvent['type'][] = ['accepted', 'approved', 'checkRequested']
const NEED_WORK: TaskEvent['type'][] = [...NEED_NO_AGENT, 'updateRequested']

/** A project's runs: at most one for each group, sharing one limit on agents. */
export class Runs {
  isEverythingPaused = false
  private readonly runs = new Map<JobGroup, Run>()
  /** Commands that race to start a run end up joining the same one. */
  private readonly starts = new StartQueue()
  private readonly standalone = new Set<Promise<unknown>>()
  private readonly ending = new AbortController()
  private reconciling = false
  private isDirty = false
  private readonly changed = new Emitter<JobGroup>()

  readonly onDidChange = this.changed.event

  constructor(
    private readonly services: RunServices,
    private readonly preflight: Preflight,
  ) {}

  get all(): Run[] {
    return [...this.runs.values()]
  }

  get attempts(): Attempt[] {
    return this.all.flatMap(({ attempts }) => [...attempts.values()])
  }

  find(group: JobGroup): Run | undefined {
    return this.runs.get(group)
  }

  attemptAt({ group, id }: Job): Attempt | undefined {
    return this.runs.get(group)?.attempts.get(id)
  }

  /** Whether the job is under way, or a run means to start it. */
  includes({ group, id }: Job): boolean {
    return this.runs.get(group)?.includes(id) ?? false
  }

  pauseEverything(paused: boolean): void {
    this.isEverythingPaused = paused
    if (paused) for (const run of this.all) run.awake.clear()
    this.reconcile()
  }

  /** Gives false if the group was already running, or has nothing left to run. */
  runGroup(group: JobGroup, caller: Caller, request: RunRequest = {}): Promise<boolean> {
    return this.starts.runFor(group.key, async () => {
      this.preflight.assertRunnable(group, caller)
      const redo = (request.redo ?? [])
        .map((id) => group.task(id))
        .filter(({ status }) => status === 'completed')
      for (const id of request.forceUnlock ?? []) group.task(id)

      const wasRunning = this.runs.has(group)
      if (!wasRunning) {
        if (group instanceof Change)
          await reopenDiscarded(this.services.worktrees.repositoryFor(caller), group)
        const toRun = [...group.tasks.filter(({ status }) => status !== 'completed'), ...redo]
        if (toRun.length === 0) return this.tidyUp(group)
        await this.preflight.prepare(group, caller, toRun)
        for (const { id } of redo) group.job(id).dispatch({ type: 'reopened' })
      }
      this.runFor(group, caller).runEverything(request)
      this.reconcile()
      return !wasRunning
    })
  }

  /** The request's events are recorded only once nothing can refuse it, so a refusal changes nothing. */
  runJob(
    job: Job,
    caller: Caller,
    { events = [], restart, urgent, force, isReady, despiteFailingChecks }: JobRequest = {},
  ): Promise<void> {
    const { group, id } = job
    return this.starts.runFor(group.key, async () => {
      const isAccepted = events.some(({ type }) => NEED_NO_AGENT.includes(type))
      this.preflight.assertRunnable(group, caller)
      assertHasWork(job, events)
      if (events.length === 0 && this.attemptAt(job))
        throw refusal(msg('task.alreadyUnderWay', { task: id }))
      if ((events.length === 0 || isAccepted) && job.task.status === 'completed')
        throw refusal(msg('task.alreadyCompleted', { task: id }))
      const awaited = job.task.dependencies.find((each) => group.find(each)?.status !== 'completed')
      if (awaited)
        throw refusal(
          msg('task.awaits', { task: id, awaited }),
          msg('task.awaits.remedy', { awaited }),
        )
      if (!this.runs.has(group) && !isReady)
        await this.preflight.prepare(group, caller, isAccepted ? [] : [job.task])

      if (restart) this.attemptAt(job)?.stop()
      for (const event of events) job.dispatch(event)
      // A task that was marked completed by hand has no merge for an event to reopen.
      if (job.task.status === 'completed') job.dispatch({ type: 'reopened' })
      const run = this.runFor(group, caller)
      run.request(id)
      if (despiteFailingChecks) run.waiveBase()
      if (urgent) run.hurry(id)
      if (force) run.locks.adopt({ forceUnlock: [id] })
      this.reconcile()
    })
  }

  /** Lets a run go on that is held for consent, or throws what still holds it. */
  approve(group: JobGroup, caller: Caller): void {
    this.preflight.assertRunnable(group, caller)
    this.steer(group, (run) => (run.needsConsent &&= caller.needsConsent))
  }

  async refreshLocks(change: Change, caller: Caller): Promise<void> {
    if (this.runs.has(change)) return
    await this.preflight.syncWithRemote(change, caller, this.ending.signal)
    this.changed.fire(change)
  }

  /** For checks that belong to no run. The signal aborts when the engine ends, which waits for them. */
  runStandalone<T>(action: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const outcome = action(this.ending.signal)
    this.standalone.add(outcome)
    return outcome.finally(() => this.standalone.delete(outcome))
  }

  /** Applies an action to a run, if there is one, and lets every run act on the result. */
  steer(group: JobGroup, action: (run: Run) => unknown): void {
    const run = this.runs.get(group)
    if (!run) return
    action(run)
    this.reconcile()
  }

  async whenIdle(group: JobGroup): Promise<void> {
    await until(this.onDidChange, () => !this.runs.has(group) || undefined)
  }

  /** Resolves when the job's processes have ended. */
  async stopJob(job: Job, options?: { force: boolean }): Promise<void> {
    await this.starts.run(() =>
      Promise.resolve(this.steer(job.group, (run) => run.stopTask(job.id, options))),
    )
    await until(this.onDidChange, () => !this.attemptAt(job)?.isEnding || undefined)
  }

  /** Runs an action during which no job of the group starts at anyone's request. The signal aborts when the engine ends. */
  withStartsHeld<T>(group: JobGroup, action: (signal: AbortSignal) => Promise<T>): Promise<T> {
    return this.starts.runUpkeep(group.key, () => action(this.ending.signal))
  }

  /** No job starts again before `afterwards` is done. */
  async stopAll(afterwards?: () => Promise<void>): Promise<void> {
    await this.starts.run(async () => {
      const groups = [...this.runs.keys()]
      for (const group of groups) this.steer(group, (run) => run.stop())
      await Promise.all(groups.map((group) => this.whenIdle(group)))
      await afterwards?.()
    })
  }

  /** Stops everything, for good. */
  async dispose(): Promise<void> {
    this.ending.abort()
    await Promise.allSettled(this.standalone)
    await this.stopAll()
    await this.starts.upkeepEnded()
  }

  /** Acting on a task changes it, which calls this again. That only asks for another pass. */
  reconcile(): void {
    this.isDirty = true
    if (this.reconciling) return
    this.reconciling = true
    try {
      while (this.isDirty) {
        this.isDirty = false
        // A free slot goes to the run that looks first.
        for (const run of this.all.sort((a, b) => Number(b.isInAHurry) - Number(a.isInAHurry)))
          run.reconcile()
      }
    } catch (error) {
      this.services.log.error({ err: error }, 'A run could not be reconciled')
    } finally {
      this.reconciling = false
    }
  }

  /** An engine may have died after its last merge, and before it had reported that or released the lock. */
  private tidyUp(group: JobGroup): false {
    const { store, settings } = this.services
    if (group instanceof Change) group.finishReport()
    if (settings.config.lock.cleanupOnStart) removeStaleLocks(store.root, group.name)
    return false
  }

  private runFor(group: JobGroup, caller: Caller): Run {
    const run = this.runs.get(group) ?? this.open(group, caller)
    run.needsConsent &&= caller.needsConsent
    return run
  }

  private open(group: JobGroup, caller: Caller): Run {
    const run = new Run(this.services, group, this.services.worktrees.repositoryFor(caller), {
      inUse: () => this.all.reduce((count, run) => count + run.slotsInUse, 0),
      claimed: () => this.all.reduce((count, run) => count + run.slotsClaimed, 0),
      isPaused: () => this.isEverythingPaused,
    })
    this.preflight.stopLooking(group)
    this.runs.set(group, run)
    run.onDidFreeSlot(() => this.reconcile())
    run.onDidChange(() => {
      if (run.isOver) this.runs.delete(group)
      this.changed.fire(group)
    })
    return run
  }
}

/** Refuses a request for a job whose work is with another. */
function assertHasWork(job: Job, events: TaskEvent[]): void {
  const { id, parent } = job
  if (!parent) {
    if (isContested(job) && events.some(({ type }) => NEED_WORK.includes(type)))
      throw refusal(msg('contest.open', { task: id }), msg('contest.open.remedy'))
    return
  }
  const isNeeded = job.isTester
    ? parent.task.status !== 'completed'
    : isContested(parent) && job.entrant?.isInPlay && !parent.state.contest?.picked
  if (!isNeeded)
    throw refusal(msg('contest.over', { id }), msg('contest.over.remedy', { task: parent.id }))
  if (job.isTester && events.some(({ type }) => type === 'accepted'))
    throw refusal(msg('tester.notForTester'))
}
