/** A clock that moves only when the test moves it. */
export function manualClock(start = Date.now()) {
  let elapsed = 0
  const timers = new Set<{ at: number; action: () => void }>()
  return {
    now: () => start + elapsed,
    elapsed: () => elapsed,
    after(delayMs, action) {
      const timer = { at: elapsed + delayMs, action }
      timers.add(timer)
      return { dispose: () => void timers.delete(timer) }
    },
    advance(ms) {
      elapsed += ms
      for (const timer of [...timers].sort((a, b) => a.at - b.at))
        if (timer.at <= elapsed && timers.delete(timer)) timer.action()
    },
  }
}
