import type { Disposable } from './lifecycle'

/** Time, behind an interface so that a test can move it. */
export interface Clock {
  /** Milliseconds since the epoch. It can jump. */
  now(): number
  /** Milliseconds from an arbitrary start. It never jumps. */
  elapsed(): number
  after(delayMs: number, action: () => void): Disposable
}

/** Longer delays overflow `setTimeout`, which then fires at once. */
const MAX_DELAY_MS = 2 ** 31 - 1

export const systemClock: Clock = {
  now: () => Date.now(),
  elapsed: () => performance.now(),
  after(delayMs, action) {
    const timer = setTimeout(action, Math.min(delayMs, MAX_DELAY_MS))
    return { dispose: () => clearTimeout(timer) }
  },
}
