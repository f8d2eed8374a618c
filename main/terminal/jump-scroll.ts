/* eslint-disable no-control-regex */

/** Anything but text, colours and erasing within a line. It may act on more than the line that it is in. */
const NOT_PLAIN = /\x1b(?!\[[\d;:]*[mK])|[\x0e\x0f\x80-\x9f]/g
const COLOUR = /\x1b\[[\d;:]*m/g
const RESET_COLOURS = '\x1b[0m'

/** A flood is shown this often, and as soon as it has paused for `QUIET_MS`. */
const GATHER_MS = 100
const QUIET_MS = 3

/**
 * Gathers a flood of output, and passes it on without the lines that would leave the scrollback before anyone
 * could see them. Parsing those is most of what a flood costs.
 */
export class JumpScroll {
  private gathered = ''
  private since = 0
  private quiet: NodeJS.Timeout | undefined

  constructor(
    private readonly keptLines: number,
    private readonly deliver: (text: string) => void,
  ) {}

  get isGathering(): boolean {
    return this.quiet !== undefined
  }

  write(text: string, { mayJump }: { mayJump: boolean }): void {
    if (!this.quiet) {
      if (!mayJump) return this.deliver(text)
      this.since = performance.now()
      this.quiet = setTimeout(() => this.flush(), QUIET_MS)
    }
    this.gathered += text
    if (performance.now() - this.since < GATHER_MS) this.quiet.refresh()
    else this.flush()
  }

  flush(): void {
    const text = this.gathered
    clearTimeout(this.quiet)
    this.quiet = undefined
    this.gathered = ''
    if (text) this.deliver(withoutUnseenLines(text, this.keptLines))
  }
}

/** Output that leaves a terminal as `text` does, if `keptLines` new lines push all others out of it. */
export function withoutUnseenLines(text: string, keptLines: number): string {
  let [result, done, start] = ['', 0, 0]
  for (const end of [...Array.from(text.matchAll(NOT_PLAIN), ({ index }) => index), text.length]) {
    const unseen = end - start > keptLines && findUnseen(text.slice(start, end), keptLines)
    if (unseen) {
      const [from, to] = [start + unseen.from, start + unseen.to]
      result += text.slice(done, from) + coloursSetBy(text.slice(from, to))
      done = to
    }
    start = end
  }
  return result + text.slice(done)
}

/** The first line stays, since it may end a sequence that began before it. */
function findUnseen(plain: string, keptLines: number): { from: number; to: number } | undefined {
  const from = plain.indexOf('\r\n')
  let to = plain.length
  for (let count = 0; count <= keptLines && to > from; count++)
    to = plain.lastIndexOf('\r\n', to - 1)
  return from >= 0 && to > from ? { from, to } : undefined
}

function coloursSetBy(plain: string): string {
  const sinceReset = plain.slice(Math.max(0, plain.lastIndexOf(RESET_COLOURS)))
  return sinceReset.match(COLOUR)?.join('') ?? ''
}
