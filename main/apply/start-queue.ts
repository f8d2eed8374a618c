import { JobQueue } from '../system/async'

/** Orders the requests to start and stop tasks, and keeps starts away from a change whose worktrees are being worked on. */
export class StartQueue {
  private readonly queue = new JobQueue()
  /** By change. These never reject. */
  private readonly upkeep = new Map<string, Promise<unknown>>()

  run<T>(job: () => Promise<T>): Promise<T> {
    return this.queue.run(job)
  }

  /** Waits out any upkeep of the change, and holds up nothing else meanwhile. */
  async runFor<T>(change: string, job: () => Promise<T>): Promise<T> {
    for (;;) {
      const done = await this.run(async () =>
        this.upkeep.has(change) ? undefined : { value: await job() },
      )
      if (done) return done.value
      await this.upkeep.get(change)
    }
  }

  /** The action may take minutes, as a teardown can. Only this change's starts wait for it. */
  async runUpkeep<T>(change: string, action: () => Promise<T>): Promise<T> {
    const { outcome } = await this.runFor(change, () => {
      const outcome = action()
      const over = Promise.allSettled([outcome]).then(() => this.upkeep.delete(change))
      this.upkeep.set(change, over)
      return Promise.resolve({ outcome })
    })
    return outcome
  }

  async upkeepEnded(): Promise<void> {
    while (this.upkeep.size > 0) await Promise.all(this.upkeep.values())
  }
}
