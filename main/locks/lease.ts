/** A holder may miss two renewals. */
const RENEWALS_PER_LEASE = 3
/** A longer gap between two looks is a sleep or an outage, which the holder may have shared. */
const LONGEST_GAP_MS = 30_000

export interface Lease {
  /** Differs after each renewal. */
  stamp: string
  lengthMs: number
  renewalMs: number
  /** By the holder's clock. Absent where the holder is known to be alive. */
  renewedAt?: string
}

export function renewalInterval(leaseMs: number, longestMs: number): number {
  return Math.min(leaseMs / RENEWALS_PER_LEASE, longestMs)
}

/**
 * Tells when someone else's lease has run out. Clocks differ and jump, so a date alone never ends one:
 * it must be seen to go unrenewed, in time that this process has spent watching it.
 */
export class LeaseWatch {
  private readonly sightings = new Map<string, { stamp: string; at: number; watchedMs: number }>()

  constructor(private readonly now = () => performance.now()) {}

  /** Each call is a look at the lease as it is now. */
  hasExpired(key: string, { stamp, lengthMs, renewalMs, renewedAt }: Lease): boolean {
    const at = this.now()
    const last = this.sightings.get(key)
    const isUnbroken = last?.stamp === stamp && at - last.at <= LONGEST_GAP_MS
    const watchedMs = isUnbroken ? last.watchedMs + (at - last.at) : 0
    this.sightings.set(key, { stamp, at, watchedMs })

    const looksExpired = renewedAt !== undefined && Date.now() - Date.parse(renewedAt) > lengthMs
    return watchedMs >= (looksExpired ? renewalMs * RENEWALS_PER_LEASE : lengthMs)
  }
}
