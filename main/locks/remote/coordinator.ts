import { setTimeout as sleep } from 'node:timers/promises'
import { msg } from '#contract/message'
import type { Reason } from '#contract/reason'
import type { Checkout } from '../../git/core'
import { isAncestor } from '../../git/refs'
import { JobQueue, until } from '../../system/async'
import { Emitter, type Disposable } from '../../system/lifecycle'
import type { Log } from '../../system/logs/log'
import { errorMessage, refusal } from '../../system/problem'
import type { ProjectStore } from '../../system/project-store'
import { reason } from '../../system/reason'
import type { JobGroup } from '../../tasks/job'
import type { ProjectSettings } from '../../tasks/project-settings'
import type { Lock, Waiter } from '../lock'
import { GRACE_PERIOD_MS, unlessAbandoned } from './grace-period'
import { freeLocks, shareEarlierWork } from './housekeeping'
import { assertRemoteExists, Ledger, Unreachable, type PushGuard } from './ledger'
import { cloneId, recordOf, type LockState } from './lock-record'
import { OwnLeases } from './own-leases'
import { RemoteLock } from './remote-lock'
import { RemoteLockState, type News } from './remote-lock-state'
import { finalState, mergedState } from './results'
import { BranchInUse, followTip } from './shared-branch'

/** A slow remote is asked less often: the pause is a multiple of what the last look took. */
const POLL = { shortestMs: 500, longestMs: 15_000, factor: 5 }
/** A run that the remote has never served gives up after this many tries. */
const FIRST_TRIES = 3

/** Whose locks they are, and where. */
export interface LockSite {
  store: ProjectStore
  settings: Pick<ProjectSettings, 'config'>
  log: Log
  group: JobGroup
  repository: Checkout
  guard: PushGuard
}

export interface CoordinatorEvents {
  onChange(): void
  onNews(task: string, news: News): void
}

/** One run's dealings with the other clones. Everything that touches the remote takes its turn here. */
export class Coordinator implements Disposable {
  /** Why the last exchange with the remote failed. */
  trouble: Reason | undefined
  /** The tasks whose lock is being taken or given back. Each keeps its slot meanwhile. */
  readonly asking = new Map<string, Reason>()
  /** Won on the remote, and waiting for `collect`. */
  private readonly granted = new Map<string, RemoteLock>()
  /** Won and never collected, so their release says nothing of how the task ended. */
  private readonly unused = new Set<RemoteLock>()
  private readonly clone: string
  private readonly ledger: Ledger
  private readonly leases: OwnLeases
  private readonly known: RemoteLockState
  private readonly turns = new JobQueue()
  private readonly polled = new Emitter()
  private readonly ending = new AbortController()
  /** Whether a first look at the remote has gone through. */
  private hasJoined = false
  /** Set while news is written into the plan, so that nothing starts from half of it. */
  private isTakingIn = false
  private looks = 0
  private failures = 0
  /** When the remote last took a push, or needed none. */
  private workedAt: number | undefined
  private followedTip: string | undefined
  /** What the run was last told, to tell it only of a difference. */
  private shown = ''

  constructor(
    private readonly site: LockSite,
    private readonly remote: string,
    private readonly events: CoordinatorEvents,
  ) {
    const { repository, group, store, settings } = site
    this.clone = cloneId(store)
    this.ledger = new Ledger(
      { repository, remote, signal: this.ending.signal },
      group.remoteName,
      site.guard,
    )
    this.leases = new OwnLeases(this.ledger, settings.config.lock.timeoutMinutes * 60_000)
    this.known = new RemoteLockState(group, this.clone)
    void this.poll()
  }

  get heldByOthers(): ReadonlyMap<string, Reason> {
    return this.known.heldByOthers
  }

  get blocker(): Reason | undefined {
    return !this.hasJoined || this.isTakingIn ? (this.trouble ?? this.askingReason) : this.trouble
  }

  /** Once it has worked, the remote gets a whole lease to come back. */
  get hasGivenUp(): boolean {
    if (this.isTakingIn || this.failures < FIRST_TRIES) return false
    return this.workedAt === undefined || performance.now() - this.workedAt > this.leases.leaseMs
  }

  force(tasks: string[]): void {
    for (const task of tasks) this.known.force(task)
  }

  /** Asks for a task's lock, which `collect` gives if it was granted. `local` goes with it. */
  ask(task: string, local: Lock): void {
    const lock: RemoteLock = new RemoteLock(task, local, this.clone, {
      catchUp: (waiter) => this.persist(() => this.catchUp(), waiter),
      publish: (commit, waiter) => this.persist(() => this.publish(lock, commit), waiter),
      release: () => this.release(lock),
    })
    const expected = this.known.commitOf(task)
    const acquire = async () => {
      const isAsSeen = !this.trouble && this.ledger.entries.get(task)?.commit === expected
      if (!isAsSeen || !(await this.leases.acquire(lock))) return
      this.recordSuccess()
      this.granted.set(task, lock)
    }
    this.whileAsking(task, async () => {
      await this.attempt(acquire)
      if (this.granted.get(task) !== lock || this.ending.signal.aborted) await local.release()
    })
  }

  collect(task: string): Lock | undefined {
    const lock = this.granted.get(task)
    this.granted.delete(task)
    return lock
  }

  releaseUncollected(): void {
    if (this.isTakingIn) return
    for (const [task, lock] of this.granted) {
      if (this.asking.has(task)) continue
      this.granted.delete(task)
      this.unused.add(lock)
      this.whileAsking(task, () => lock.release())
    }
  }

  /** The run is stopping, and waits only a while longer for what it has asked. */
  withdraw(): void {
    const asked = [...this.asking]
    const giveUp = () => {
      for (const [task, why] of asked) if (this.asking.get(task) === why) this.stopAsking(task)
    }
    setTimeout(giveUp, GRACE_PERIOD_MS).unref()
  }

  dispose(): void {
    this.ending.abort()
  }

  private get askingReason(): Reason {
    return reason('asking_remote', { remote: this.remote })
  }

  /** Keeps the task's slot, and the run alive, until the job has ended. */
  private whileAsking(task: string, job: () => Promise<void>): void {
    const why = this.askingReason
    this.asking.set(task, why)
    void job()
      .catch((err) => this.site.log.warn({ err, task }, 'A lock could not be released'))
      .then(() => this.asking.get(task) === why && this.stopAsking(task))
  }

  private stopAsking(task: string): void {
    this.asking.delete(task)
    this.events.onChange()
  }

  private async poll(): Promise<void> {
    const { signal } = this.ending
    const { renewalMs, leaseMs } = this.leases
    while (!signal.aborted) {
      let tookMs = 0
      // A remote that hangs gives no failure to go by.
      const watchdog = setInterval(() => this.leases.noticeExpired(), leaseMs)
      await this.attempt(async () => {
        const start = performance.now()
        await this.synchronize()
        tookMs = performance.now() - start
      })
      clearInterval(watchdog)
      this.looks++
      this.polled.fire()
      const backOffMs = POLL.shortestMs * 2 ** Math.max(0, this.failures - 1)
      const pauseMs = Math.min(
        Math.max(tookMs * POLL.factor, backOffMs),
        POLL.longestMs,
        renewalMs / 2,
      )
      await sleep(pauseMs, undefined, { signal }).catch(() => undefined)
    }
  }

  private async synchronize(): Promise<void> {
    const { ledger, leases, site } = this
    if (!this.hasJoined) await assertRemoteExists(site.repository, this.remote)
    await ledger.read()
    await ledger.agreeOnLayout()
    await leases.renew()
    await leases.pushFinalStates()
    if (!this.hasJoined || !ledger.tip) await shareEarlierWork(site, ledger, this.clone)
    else if (site.settings.config.lock.cleanupOnStart) await this.freeStaleLocks()
    await this.follow()
    // Reading proves nothing about a remote that refuses pushes, so failures count on until one works.
    if (this.hasJoined && !this.trouble && this.asking.size === 0) this.recordSuccess()
    this.trouble = undefined
    this.hasJoined = true
  }

  private async freeStaleLocks(): Promise<void> {
    const { known, ledger } = this
    const stale = [...known.stale].filter(
      (id) => !this.asking.has(id) && known.commitOf(id) === ledger.entries.get(id)?.commit,
    )
    await freeLocks(stale, ledger, this.clone)
  }

  private async catchUp(): Promise<void> {
    await this.ledger.read()
    await this.follow({ always: true })
  }

  /** The result and the lock's record go in one push, which fails for whoever no longer has the lock. */
  private async publish(lock: RemoteLock, commit: string): Promise<boolean> {
    const { ledger } = this
    const { group, repository } = this.site
    const entry = ledger.entries.get(lock.task)
    // An earlier try arrived, although its answer did not.
    if (lock.wrote(entry) && entry?.record?.state.kind === 'merged') return true
    this.leases.noticeTaken()
    const job = group.job(lock.task)
    const { phase } = job.state
    if (lock.loss || phase.kind !== 'merging') throw refusal(lock.loss?.text ?? msg('lock.noMerge'))
    if (ledger.tip && !(await isAncestor(repository, ledger.tip, commit))) return false
    const record = recordOf(lock.claim, mergedState(job, phase.merge, phase.round))
    return ledger.write(new Map([[lock.task, record]]), commit)
  }

  private async release(lock: RemoteLock): Promise<void> {
    const hasRun = !this.unused.delete(lock) && !lock.loss
    const state: LockState = hasRun
      ? finalState(this.site.group.job(lock.task))
      : { kind: 'released' }
    this.leases.close(lock, state)
    const pushing = this.attempt(() => this.leases.pushFinalStates())
    await Promise.race([pushing, sleep(GRACE_PERIOD_MS, undefined, { ref: false })])
  }

  /** Tries again after each look at the remote, for as long as the obstacle is one that passes. */
  private async persist<T>(job: () => Promise<T>, waiter: Waiter): Promise<T> {
    const { signal } = waiter
    for (;;) {
      try {
        return await unlessAbandoned(this.takeTurn(job, signal), signal)
      } catch (error) {
        if (!(error instanceof Unreachable || error instanceof BranchInUse)) throw error
        waiter.report(this.troubleFrom(error))
      }
      const seen = this.looks
      await until(this.polled.event, () => this.looks > seen || undefined, signal)
    }
  }

  /** Runs a job, and then acts on whatever it has learnt of the remote. */
  private takeTurn<T>(job: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    return this.turns.run(async () => {
      const result = await job()
      await this.takeIn().catch((error) => this.recordFailure(error))
      this.announce()
      return result
    }, signal)
  }

  /**
   * Runs a background job. No caller awaits it, so a failure is recorded and shown on the run, not
   * thrown.
   */
  private attempt(job: () => Promise<void>): Promise<void> {
    return this.takeTurn(job, this.ending.signal).catch((error) => {
      this.recordFailure(error)
      this.announce()
    })
  }

  private async takeIn(): Promise<void> {
    this.leases.noticeTaken()
    // A task may count as completed only once the branch here holds its merge.
    await this.follow()
    this.ending.signal.throwIfAborted()

    this.isTakingIn = true
    // The run is blocked meanwhile, so it must be woken again if its tasks change.
    const subscription = this.site.group.onDidChange(() => (this.shown = ''))
    try {
      const news = this.known.takeIn(this.ledger.entries, (id) => this.leases.has(id))
      for (const [id, what] of news) this.events.onNews(id, what)
      if (news.size > 0) this.shown = ''
    } finally {
      subscription.dispose()
      this.isTakingIn = false
    }
  }

  private async follow({ always = false } = {}): Promise<void> {
    const { tip } = this.ledger
    if (tip === this.followedTip && !always) return
    await followTip(this.site.repository, this.site.group.branch, tip)
    this.followedTip = tip
  }

  private recordSuccess(): void {
    this.failures = 0
    this.workedAt = performance.now()
  }

  private recordFailure(error: unknown): void {
    if (this.ending.signal.aborted) return
    if (this.failures === 0) this.site.log.warn({ err: error }, 'The remote failed')
    this.failures++
    this.trouble = this.troubleFrom(error)
    this.leases.noticeExpired()
  }

  private troubleFrom(error: unknown): Reason {
    return reason('remote_fails', { remote: this.remote, why: errorMessage(error) })
  }

  /** Most looks find nothing new, and should cost no pass of the run and no view. */
  private announce(): void {
    if (this.ending.signal.aborted) return
    const state = JSON.stringify([this.blocker, this.hasGivenUp, [...this.heldByOthers]])
    if (state === this.shown) return
    this.shown = state
    this.events.onChange()
  }
}
