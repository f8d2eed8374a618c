export interface Waiter {
  /** Asked anew whenever a slot is free, so work that is hurried while it waits goes first too. */
  isUrgent?(): boolean
  /** Told its place in the queue, counted from 1, whenever that changes. */
  onWait?(place: number): void
}

interface Entry {
  waiter: Waiter
  place?: number
  start(): void
}

/** Limits how many heavy commands run at once. Urgent ones go first, and the rest in the order they came. */
export class Slots {
  private used = 0
  private waiting: Entry[] = []

  constructor(private readonly limit: () => number) {}

  async run<T>(job: () => Promise<T>, signal: AbortSignal, waiter: Waiter = {}): Promise<T> {
    signal.throwIfAborted()
    await new Promise<void>((resolve, reject) => {
      const leave = () => {
        this.waiting = this.waiting.filter((each) => each !== entry)
        reject(signal.reason as Error)
        this.admit()
      }
      const entry = {
        waiter,
        start() {
          signal.removeEventListener('abort', leave)
          resolve()
        },
      }
      signal.addEventListener('abort', leave, { once: true })
      this.waiting.push(entry)
      this.admit()
    })
    try {
      return await job()
    } finally {
      this.used--
      this.admit()
    }
  }

  private admit(): void {
    const rank = ({ waiter }: Entry) => (waiter.isUrgent?.() ? 0 : 1)
    this.waiting.sort((a, b) => rank(a) - rank(b))
    for (const entry of this.waiting.splice(0, Math.max(0, this.limit() - this.used))) {
      this.used++
      entry.start()
    }
    for (const [index, entry] of this.waiting.entries()) {
      if (entry.place === index + 1) continue
      entry.place = index + 1
      entry.waiter.onWait?.(entry.place)
    }
  }
}
