import type { Event } from './lifecycle'

/** Resolves with the first value that `read` gives, trying now and after each event. */
export function until<T>(
  event: Event<unknown>,
  read: () => T | undefined,
  signal?: AbortSignal,
): Promise<T> {
  return new Promise<T>((resolve, reject) => {
    const check = () => {
      try {
        signal?.throwIfAborted()
        const value = read()
        if (value === undefined) return
        resolve(value)
      } catch (error) {
        reject(error instanceof Error ? error : new Error(String(error)))
      }
      subscription.dispose()
      signal?.removeEventListener('abort', check)
    }
    const subscription = event(check)
    signal?.addEventListener('abort', check)
    check()
  })
}

/** Runs at most `limit()` jobs at once, in the order they came. */
export class JobQueue {
  private running = 0
  private readonly waiting = new Set<() => void>()

  constructor(private readonly limit: () => number = () => 1) {}

  /** A job whose signal aborts while it waits is never started. */
  async run<T>(job: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    signal?.throwIfAborted()
    await this.takeTurn(signal)
    try {
      return await job()
    } finally {
      this.running--
      this.admit()
    }
  }

  private takeTurn(signal?: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const start = () => {
        signal?.removeEventListener('abort', leave)
        resolve()
      }
      const leave = () => {
        this.waiting.delete(start)
        reject(signal?.reason instanceof Error ? signal.reason : new Error('Cancelled.'))
      }
      signal?.addEventListener('abort', leave, { once: true })
      this.waiting.add(start)
      this.admit()
    })
  }

  private admit(): void {
    for (const start of this.waiting) {
      if (this.running >= this.limit()) return
      this.waiting.delete(start)
      this.running++
      start()
    }
  }
}

/** Runs an action once, `delayMs` after the first of any number of requests. */
export class Coalescer {
  private timer: NodeJS.Timeout | undefined
  private disposed = false

  constructor(
    private readonly action: () => void,
    private readonly delayMs: number | (() => number),
  ) {}

  request(): void {
    if (this.disposed || this.timer) return
    const delayMs = typeof this.delayMs === 'number' ? this.delayMs : this.delayMs()
    this.timer = setTimeout(() => this.flush(), delayMs)
  }

  /** Runs a requested action now. */
  flush(): void {
    if (!this.timer) return
    this.cancel()
    this.action()
  }

  /** Starts the wait again, so that the action follows the last request and not the first. */
  postpone(): void {
    this.cancel()
    this.request()
  }

  cancel(): void {
    clearTimeout(this.timer)
    this.timer = undefined
  }

  dispose(): void {
    this.disposed = true
    this.cancel()
  }
}
