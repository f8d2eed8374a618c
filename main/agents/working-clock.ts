import type { Clock } from '../system/clock'
import type { Disposable } from '../system/lifecycle'

/** Counts down only while an agent works: waiting for a person or for the gate costs it nothing. */
export class WorkingClock implements Disposable {
  private running: { timer: Disposable; since: number } | undefined

  constructor(
    private readonly clock: Clock,
    private remainingMs: number,
    private readonly onExpire: () => void,
  ) {}

  setWorking(working: boolean): void {
    const { clock, running } = this
    if (working && !running) {
      this.running = { timer: clock.after(this.remainingMs, this.onExpire), since: clock.elapsed() }
    } else if (!working && running) {
      running.timer.dispose()
      this.remainingMs = Math.max(0, this.remainingMs - (clock.elapsed() - running.since))
      this.running = undefined
    }
  }

  dispose(): void {
    this.setWorking(false)
  }
}
