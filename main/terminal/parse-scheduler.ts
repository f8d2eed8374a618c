import { isTypingOutside, untilEchoIsDrawn } from './typing'

/** How long all terminals together may parse before yielding to keys, hooks and requests. */
const TURN_MS = 2
/**
 * While the user types in another terminal, flooding terminals pause this long after each turn, to
 * leave a core free for the next key.
 */
const TYPING_REST_MS = 16
/** A terminal with a larger backlog counts as flooding. No screen redraw is this large. */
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
 * All terminals share one thread. Each xterm would otherwise hold it for 12 ms at a time, and a
 * key's echo would wait for every flooding terminal. Here quiet terminals are parsed first, and
 * flooding ones share the remaining time.
 */
export function scheduleParsing(parser: Parser): void {
  if (enqueue(parser)) nextTurn ??= setImmediate(runTurn)
}

export function isFlooding(parser: Parser): boolean {
  return parser.backlog > FLOOD_BACKLOG
}

function enqueue(parser: Parser): boolean {
  if (parser.backlog === 0 || flooding.has(parser)) return false
  const queue = isFlooding(parser) ? flooding : quiet
  quiet.delete(parser)
  queue.add(parser)
  return true
}

function runTurn(): void {
  const deadline = performance.now() + TURN_MS
  const restMs = untilEchoIsDrawn()
  nextTurn = undefined
  clearTimeout(endOfRest)

  for (const queue of restMs > 0 ? [quiet] : [quiet, flooding]) {
    for (const parser of queue) {
      if (performance.now() >= deadline) break
      queue.delete(parser)
      parser.parseSlice()
      enqueue(parser)
    }
  }

  const waitMs = restMs || (isTypingOutside(flooding) ? TYPING_REST_MS : 0)
  if (quiet.size > 0 || (flooding.size > 0 && waitMs === 0)) nextTurn ??= setImmediate(runTurn)
  else if (flooding.size > 0) endOfRest = setTimeout(runTurn, waitMs)
}
