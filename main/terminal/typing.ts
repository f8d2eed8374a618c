const LULL_MS = 1000
/** About how long a key takes to come back and be drawn. */
const ECHO_MS = 25

let lastKeyAt = -Infinity
let echoDrawnAt = -Infinity
let typedInto: WeakRef<object> | undefined

export function noteTyping(terminal: object): void {
  typedInto = new WeakRef(terminal)
  lastKeyAt = performance.now()
  // A held key or a moving mouse must leave the floods half of the time.
  if (lastKeyAt > echoDrawnAt + ECHO_MS) echoDrawnAt = lastKeyAt + ECHO_MS
}

/** In any terminal of this process. Long work that can wait should, or it would hold up the echo. */
export function isAnyoneTyping(): boolean {
  return performance.now() - lastKeyAt < LULL_MS
}

/** Not in one of these, whose output may be what the typist is waiting for. */
export function isTypingOutside(terminals: ReadonlySet<object>): boolean {
  const terminal = typedInto?.deref()
  return isAnyoneTyping() && terminal !== undefined && !terminals.has(terminal)
}

/** The milliseconds for which floods should leave the processor to the last key. */
export function untilEchoIsDrawn(): number {
  return Math.max(0, echoDrawnAt - performance.now())
}
