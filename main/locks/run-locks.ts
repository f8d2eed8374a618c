import type { Reason } from '#contract/reason'
import { Coalescer } from '../system/async'
import type { Disposable } from '../system/lifecycle'
import { lockedReason, noLock, type Lock } from './lock'
import { removeStaleLocks } from './lock-files'
import { Coordinator, type CoordinatorEvents, type LockSite } from './remote/coordinator'
import { TaskLock } from './task-lock'

/** Nothing tells us when someone else's lock is released or expires. */
const RETRY_MS = 2000
const NONE: ReadonlyMap<string, Reason> = new Map()

export interface LockPolicy {
  /** False takes no lock, and heeds none. */
  lock?: boolean
  /** Tasks whose locks are taken from whoever holds them. */
  forceUnlock?: string[]
  /** A task that is locked is left out, and not waited for. */
  skipLocked?: boolean
}

/** How one run takes its tasks' locks, in this checkout and on the remote, and which ones it is waiting for. */
export class RunLocks implements Disposable {
  private readonly heldHere = new Map<string, Reason>()
  /** Shown in place of the lock, so that the user learns why the agent stopped. */
  private readonly losses = new Map<string, Reason>()
  private policy: LockPolicy = {}
  private readonly forced = new Set<string>()
  private readonly retry: Coalescer
  private hasBegun = false
  private remote: Coordinator | undefined

  constructor(
    private readonly site: LockSite,
    private readonly events: CoordinatorEvents,
  ) {
    this.retry = new Coalescer(() => {
      this.heldHere.clear()
      events.onChange()
    }, RETRY_MS)
  }

  /** A command that joins a run adds its flags to those in force. */
  adopt({ lock, skipLocked, forceUnlock = [] }: LockPolicy): void {
    this.policy = {
      lock: lock ?? this.policy.lock,
      skipLocked: skipLocked ?? this.policy.skipLocked,
    }
    for (const id of forceUnlock) this.forced.add(id)
    this.remote?.force(forceUnlock)
    this.heldHere.clear()
  }

  /** The tasks whose locks the remote is being asked for. */
  get asking(): ReadonlyMap<string, Reason> {
    return this.remote?.asking ?? NONE
  }

  get heldOnRemote(): ReadonlyMap<string, Reason> {
    return this.remote?.heldByOthers ?? NONE
  }

  /** Why no lock can be had now. */
  get blocker(): Reason | undefined {
    return this.remote?.blocker
  }

  /** The wanted tasks that cannot be locked now, and why. */
  unavailable(wanted: ReadonlySet<string>): Map<string, Reason> {
    this.begin()
    const held = [...this.heldHere, ...this.heldOnRemote].map(
      ([id, locked]) => [id, this.losses.get(id) ?? locked] as const,
    )
    return new Map([...held, ...this.asking].filter(([id]) => wanted.has(id)))
  }

  isWaitingFor(wanted: ReadonlySet<string>): boolean {
    if (wanted.size === 0) return false
    if (this.remote?.blocker) return !this.remote.hasGivenUp
    const held = [...this.heldHere.keys(), ...this.heldOnRemote.keys()]
    return !this.policy.skipLocked && held.some((id) => wanted.has(id))
  }

  /** What the remote was last known to hold against these tasks. */
  remoteWaits(ids: string[]): Map<string, Reason> {
    const { trouble } = this.remote ?? {}
    const troubled = trouble ? ids.map((id) => [id, trouble] as const) : []
    return new Map([...troubled, ...this.heldOnRemote])
  }

  /** Undefined if someone else holds it, or the remote has yet to answer. */
  take(id: string): Lock | undefined {
    // Other clones rely on a run that has begun to share, whatever a later command says.
    if (this.policy.lock === false && !this.remote) return noLock()
    const granted = this.remote?.collect(id)
    const lock = granted ?? this.takeHere(id)
    if (lock && this.remote && !granted) return void this.remote.ask(id, lock)
    if (lock) this.losses.delete(id)
    return lock
  }

  /** What the remote granted may no longer be wanted, after a stop or a pause. */
  releaseUnused(): void {
    this.remote?.releaseUncollected()
  }

  withdraw(): void {
    this.remote?.withdraw()
  }

  recordLoss(id: string, loss: Reason): void {
    this.losses.set(id, loss)
  }

  dispose(): void {
    this.retry.dispose()
    this.remote?.dispose()
  }

  /** Waits for the first pass of the run, since by then the flags are known and consent is given. */
  private begin(): void {
    if (this.hasBegun || this.policy.lock === false) return
    this.hasBegun = true
    const { store, group, settings, log } = this.site
    const { remote, cleanupOnStart } = settings.config.lock
    try {
      if (cleanupOnStart) removeStaleLocks(store.root, group.name)
    } catch (error) {
      log.warn({ err: error }, 'Stale locks could not be removed')
    }
    if (!remote) return
    this.remote = new Coordinator(this.site, remote, this.events)
    this.remote.force([...this.forced])
  }

  private takeHere(id: string): Lock | undefined {
    const { store, group, settings, log } = this.site
    const force = this.forced.delete(id)
    if (force) log.warn({ change: group.name, task: id }, 'A lock is taken by force')
    const { timeoutMinutes } = settings.config.lock
    const lock = TaskLock.acquire(store.root, group.name, id, timeoutMinutes, { force })
    if (lock instanceof TaskLock) return lock
    this.heldHere.set(id, lockedReason(lock))
    if (!this.policy.skipLocked) this.retry.request()
    return undefined
  }
}
