import { reason } from '../../system/reason'
import { renewalInterval } from '../lease'
import { lossTo } from '../lock'
import type { Ledger } from './ledger'
import { holderOfRecord, recordOf, type LockRecord, type LockState } from './lock-record'
import type { RemoteLock } from './remote-lock'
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
