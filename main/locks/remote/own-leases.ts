import type { Reason } from '#contract/reason'
import { Emitter } from '../../system/lifecycle'
import { reason } from '../../system/reason'
import { renewalInterval } from '../lease'
import { lossTo, type Lock, type SharedMerge } from '../lock'
import type { Entry, Ledger } from './ledger'
import {
  holderOfRecord,
  recordOf,
  type Claim,
  type LockRecord,
  type LockState,
} from './lock-record'
import { LONGEST_RENEWAL_MS } from './remote-lock-state'

/** The locks that this clone has on the remote: it renews them, gives them back, and learns when one is lost. */
export class OwnLeases {
  private readonly locks = new Map<string, RemoteLock>()
  /** Final states that have yet to reach the remote. */
  private readonly closing = new Map<RemoteLock, LockState>()
  readonly renewalMs: number

  constructor(
    private readonly ledger: Ledger,
    readonly leaseMs: number,
  ) {
    this.renewalMs = renewalInterval(leaseMs, LONGEST_RENEWAL_MS)
  }

  has(task: string): boolean {
    return this.locks.has(task)
  }

  /** Swaps against the record as it was last read. */
  async acquire(lock: RemoteLock): Promise<boolean> {
    const isWon = await this.hold([lock])
    if (isWon) this.locks.set(lock.task, lock)
    return isWon
  }

  close(lock: RemoteLock, state: LockState): void {
    if (this.locks.get(lock.task) === lock) this.locks.delete(lock.task)
    this.closing.set(lock, state)
  }

  async pushFinalStates(): Promise<void> {
    for (const [lock, state] of this.closing) {
      if (this.isHeld(lock))
        await this.ledger.write(new Map([[lock.task, recordOf(lock.claim, state)]]))
      if (!this.isHeld(lock)) this.closing.delete(lock)
    }
  }

  /** When one is due, all are renewed, in one push. */
  async renew(): Promise<void> {
    const held = [...this.locks.values()].filter((lock) => !lock.loss && this.isHeld(lock))
    const isDue = held.some(({ renewedAt }) => performance.now() - renewedAt >= this.renewalMs)
    if (isDue) await this.hold(held)
  }

  noticeTaken(): void {
    for (const lock of this.locks.values()) {
      const entry = this.ledger.entries.get(lock.task)
      if (!lock.wrote(entry)) lock.lose(lossTo(entry && holderOfRecord(entry.record)))
    }
  }

  /** For when the remote does not answer: by now, others may have taken these over. */
  noticeExpired(): void {
    for (const lock of this.locks.values()) {
      const isOverdue = performance.now() - lock.renewedAt > this.leaseMs
      if (isOverdue && this.isHeld(lock)) lock.lose(reason('lock_expired'))
    }
  }

  private isHeld(lock: RemoteLock): boolean {
    const entry = this.ledger.entries.get(lock.task)
    return lock.wrote(entry) && entry?.record?.state.kind === 'held'
  }

  private async hold(locks: RemoteLock[]): Promise<boolean> {
    const sentAt = performance.now()
    const state = { kind: 'held', leaseMs: this.leaseMs } as const
    const records = new Map<string, LockRecord>()
    for (const { task, claim } of locks) records.set(task, recordOf(claim, state))
    const isWritten = await this.ledger.write(records)
    if (isWritten) for (const lock of locks) lock.renewedAt = sentAt
    return isWritten
  }
}

interface Keeper extends SharedMerge {
  release(): Promise<void>
}

/** A task's lock on the remote, on top of its lock in this checkout. */
export class RemoteLock implements Lock {
  loss: Reason | undefined
  /** When the last record that is known to have arrived was sent, on the monotonic clock. */
  renewedAt = performance.now()
  readonly claim: Claim
  private readonly lost = new Emitter()
  readonly onDidLose = this.lost.event

  constructor(
    readonly task: string,
    private readonly local: Lock,
    clone: string,
    readonly shared: Keeper,
  ) {
    this.claim = { agent: local.agentId, clone, since: new Date().toISOString() }
    local.onDidLose(() => this.confirm())
  }

  get agentId(): string {
    return this.local.agentId
  }

  wrote(entry: Entry | undefined): boolean {
    const { agent, clone } = this.claim
    return entry?.record?.agent === agent && entry.record.clone === clone
  }

  /** It need not ask the remote, which checks the lock in the push that merges. */
  confirm(): Reason | undefined {
    const loss = this.local.loss ?? this.local.confirm()
    if (loss) this.lose(loss)
    return this.loss
  }

  lose(loss: Reason): void {
    if (this.loss) return
    this.loss = loss
    this.lost.fire()
  }

  async release(): Promise<void> {
    this.lost.dispose()
    try {
      await this.local.release()
    } finally {
      await this.shared.release()
    }
  }
}
