import type { Reason } from '#contract/reason'
import { until } from '../system/async'
import { Emitter, type Disposable } from '../system/lifecycle'
import { localTime } from '../system/local-time'
import { reason } from '../system/reason'
import type { RateLimit } from './one-shot'

/** How long to wait where the service does not say. */
const UNKNOWN_WAIT_MS = 5 * 60_000
/** Timers stop while the machine sleeps, so the wall clock is checked this often. */
const POLL_MS = 15_000

/** The rate limits in force, by the agent's name: one vendor's limit does not hold another's agents. */
export class RateLimits implements Disposable {
  private readonly resets = new Map<string, number>()
  private timer: NodeJS.Timeout | undefined
  private readonly changed = new Emitter()

  readonly onDidChange = this.changed.event

  /** When the last of them ends. */
  get until(): Date | null {
    return this.resets.size > 0 ? new Date(Math.max(...this.resets.values())) : null
  }

  reasonFor(agent: string): Reason | undefined {
    const resetsAt = this.resets.get(agent)
    if (resetsAt === undefined) return undefined
    const { day, time } = localTime(new Date(resetsAt))
    const clock = time.slice(0, 5)
    return reason('rate_limited', { until: day === localTime().day ? clock : `${day} ${clock}` })
  }

  record(agent: string, { resetsAt }: RateLimit): void {
    const now = Date.now()
    const end = resetsAt !== null && resetsAt > now ? resetsAt : now + UNKNOWN_WAIT_MS
    this.resets.set(agent, Math.max(end, this.resets.get(agent) ?? 0))
    this.liftExpired()
    this.changed.fire()
  }

  async passed(agent: string, signal: AbortSignal): Promise<void> {
    await until(this.onDidChange, () => !this.resets.has(agent) || undefined, signal)
  }

  /** Ends these agents' limits, also early, when the user wants to try again now. */
  lift(agents: string[]): void {
    const lifted = agents.filter((agent) => this.resets.delete(agent))
    if (lifted.length > 0) this.changed.fire()
  }

  dispose(): void {
    clearTimeout(this.timer)
  }

  private liftExpired(): void {
    clearTimeout(this.timer)
    const now = Date.now()
    const over = [...this.resets].filter(([, resetsAt]) => resetsAt <= now)
    this.lift(over.map(([agent]) => agent))
    if (this.resets.size > 0) {
      const next = Math.min(...this.resets.values()) - now
      this.timer = setTimeout(() => this.liftExpired(), Math.min(next, POLL_MS))
    }
  }
}
