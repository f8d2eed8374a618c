import { isTypingOutside, untilEchoIsDrawn } from './typing'

/** How long all terminals together may parse before keys, hooks and requests get their turn. */
const TURN_MS = 2
/** While someone types elsewhere, floods rest this long after each turn, so that the next key finds a free core. */
const TYPING_REST_MS = 4
/** More than any screen's redrawing. */
const FLOOD_BACKLOG = 50_000

export interface Parser {
  /** Characters that wait to be parsed. */
  readonly backlog: number
  parseSlice(): void
}

const quiet = new Set<Parser>()
const flooding = new Set<Parser>()
let nextTurn: NodeJS.Immediate | undefined
let endOfRest: NodeJS.Timeout | undefined

/**
 * The terminals of a process share one thread. Left to itself, each xterm would keep it for 12 ms
 * at a time, and an echo would wait for every flood in turn. Here the quiet terminals go first, and
 * the floods share the rest of the time.
 */
export function takeTurns(parser: Parser): void {
  if (joinLine(parser)) nextTurn ??= setImmediate(runTurn)
}

function joinLine(parser: Parser): boolean {
  if (parser.backlog === 0 || flooding.has(parser)) return false
  const line = parser.backlog > FLOOD_BACKLOG ? flooding : quiet
  quiet.delete(parser)
  line.add(parser)
  return true
}

function runTurn(): void {
  const deadline = performance.now() + TURN_MS
  const restMs = untilEchoIsDrawn()
  nextTurn = undefined
  clearTimeout(endOfRest)

  for (const line of restMs > 0 ? [quiet] : [quiet, flooding]) {
    for (const parser of line) {
      if (performance.now() >= deadline) break
      line.delete(parser)
      parser.parseSlice()
      joinLine(parser)
    }
  }

  const waitMs = restMs || (isTypingOutside(flooding) ? TYPING_REST_MS : 0)
  if (quiet.size > 0 || (flooding.size > 0 && waitMs === 0)) nextTurn ??= setImmediate(runTurn)
  else if (flooding.size > 0) endOfRest = setTimeout(runTurn, waitMs)
}
