import type { Reason } from '#contract/reason'
import type { JobGroup } from '../../tasks/job'
import { LeaseWatch, renewalInterval } from '../lease'
import { lockedReason } from '../lock'
import type { Entry } from './ledger'
import { holderOfRecord, isFromThisClone, type LockRecord } from './lock-record'
import { adoptEndings, type Ending } from './results'

/** Each renewal is a push, and hosts limit those. */
export const LONGEST_RENEWAL_MS = 120_000

export type News = 'taken' | Ending

/** What a run has taken in of the remote's records. It decides from these alone, and swaps against them. */
export class RemoteLockState {
  readonly heldByOthers = new Map<string, Reason>()
  /** Held at the run's first look, by someone who has turned out to be gone. */
  readonly stale = new Set<string>()
  private readonly seen = new Map<string, string>()
  private first: Map<string, Entry> | undefined
  private readonly forced = new Set<string>()
  private readonly leases = new LeaseWatch()

  constructor(
    private readonly group: JobGroup,
    private readonly clone: string,
  ) {}

  commitOf(task: string): string | undefined {
    return this.seen.get(task)
  }

  /** It lapses once the task is seen to be free, so that a later holder is left alone. */
  force(task: string): void {
    this.forced.add(task)
    this.heldByOthers.delete(task)
  }

  /** Records how tasks ended elsewhere, and gives the news. Tasks that run here wait until they have ended. */
  takeIn(entries: Map<string, Entry>, runsHere: (task: string) => boolean): Map<string, News> {
    const { group } = this
    const first = (this.first ??= new Map(entries))
    const isOld = (id: string) => first.get(id)?.commit === entries.get(id)?.commit
    const relevant = [...entries].filter(([id]) => group.find(id) && !runsHere(id))
    const fresh = new Map<string, LockRecord>()
    for (const [id, { commit, record }] of relevant) {
      const isOwnFailure = record?.state.kind === 'failed' && record.clone === this.clone
      if (record && !isOwnFailure && this.seen.get(id) !== commit) fresh.set(id, record)
    }
    // Running a plan again tries again what had failed, here or elsewhere.
    const endings = [...adoptEndings(group, fresh)]
    const news = new Map<string, News>(
      endings.filter(([id, how]) => how === 'completed' || !isOld(id)),
    )

    this.heldByOthers.clear()
    this.stale.clear()
    for (const id of this.seen.keys()) if (!entries.has(id)) this.seen.delete(id)
    for (const [id, entry] of relevant) {
      this.seen.set(id, entry.commit)
      const standing = this.standingOf(id, entry)
      if (standing === 'gone' && isOld(id)) this.stale.add(id)
      if (standing !== 'held') continue
      this.heldByOthers.set(id, lockedReason(holderOfRecord(entry.record)))
      if (fresh.has(id)) news.set(id, 'taken')
    }
    for (const id of this.forced) if (!this.heldByOthers.delete(id)) this.forced.delete(id)
    return news
  }

  private standingOf(id: string, { commit, record }: Entry): 'free' | 'held' | 'gone' {
    if (!record) return 'held'
    const { state } = record
    if (state.kind !== 'held') return 'free'
    if (isFromThisClone(record, this.clone)) return 'gone'
    const hasExpired = this.leases.hasExpired(id, {
      stamp: commit,
      lengthMs: state.leaseMs,
      renewalMs: renewalInterval(state.leaseMs, LONGEST_RENEWAL_MS),
      renewedAt: record.writtenAt,
    })
    return hasExpired ? 'gone' : 'held'
  }
}
