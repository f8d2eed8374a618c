const IDLE_AFTER_MS = 1000
/** About how long a key takes to come back and be drawn. */
const ECHO_MS = 25

let lastKeyAt = -Infinity
let echoDrawnAt = -Infinity
let typedInto: WeakRef<object> | undefined

export function recordKeystroke(terminal: object): void {
  typedInto = new WeakRef(terminal)
  lastKeyAt = performance.now()
  // A new pause starts only some time after the last one ended, so that a held key or a moving mouse
  // still leaves half of the time for parsing busy terminals.
  if (lastKeyAt > echoDrawnAt + ECHO_MS) echoDrawnAt = lastKeyAt + ECHO_MS
}

/**
 * Whether a key was recently typed in any terminal. Long work should wait then, or it would delay
 * the echo.
 */
export function isAnyoneTyping(): boolean {
  return performance.now() - lastKeyAt < IDLE_AFTER_MS
}

/** Whether the user is typing in a terminal other than these. */
export function isTypingOutside(terminals: ReadonlySet<object>): boolean {
  const terminal = typedInto?.deref()
  return isAnyoneTyping() && terminal !== undefined && !terminals.has(terminal)
}

/**
 * How many milliseconds flooding terminals should wait, so that the last key's echo is drawn first.
 */
export function untilEchoIsDrawn(): number {
  return Math.max(0, echoDrawnAt - performance.now())
}
