import { setImmediate as nextTurn } from 'node:timers/promises'
import PQueue from 'p-queue'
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
  private readonly queue = new PQueue()

  constructor(private readonly limit: () => number = () => 1) {}

  get isIdle(): boolean {
    return this.queue.size + this.queue.pending === 0
  }

  /** A job whose signal aborts while it waits is never started. */
  async run<T>(job: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    signal?.throwIfAborted()
    // p-queue would free the slot of a running job on an abort, so it is told only of aborts before
    // the job starts.
    const waiting = new AbortController()
    const cancel = () => waiting.abort(signal?.reason)
    signal?.addEventListener('abort', cancel)
    const start = () => {
      signal?.removeEventListener('abort', cancel)
      return Promise.resolve()
        .then(job)
        .finally(() => this.updateLimit())
    }
    this.updateLimit()
    return this.queue.add(start, { signal: waiting.signal })
  }

  private updateLimit(): void {
    this.queue.concurrency = this.limit()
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

/** Gathers the calls of one turn of the event loop that have the same key, and answers them all with one run. */
export function batching<Key extends object, Item, Result>(
  run: (key: Key, items: Item[]) => Promise<Result>,
): (key: Key, item: Item) => Promise<Result> {
  const open = new WeakMap<Key, { items: Item[]; result: Promise<Result> }>()
  return (key, item) => {
    let batch = open.get(key)
    if (!batch) {
      const items: Item[] = []
      const result = nextTurn().then(() => {
        open.delete(key)
        return run(key, items)
      })
      open.set(key, (batch = { items, result }))
    }
    batch.items.push(item)
    return batch.result
  }
}
