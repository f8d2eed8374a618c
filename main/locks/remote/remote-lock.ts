import type { Reason } from '#contract/reason'
import { Emitter } from '../../system/lifecycle'
import type { Lock, SharedMerge } from '../lock'
import type { Entry } from './ledger'
import type { Claim } from './lock-record'

interface RemoteOperations extends SharedMerge {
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
    readonly shared: RemoteOperations,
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
