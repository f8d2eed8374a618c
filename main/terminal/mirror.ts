import { SerializeAddon } from '@xterm/addon-serialize'
import { Unicode11Addon } from '@xterm/addon-unicode11'
import { Terminal as Xterm } from '@xterm/headless'
import { until } from '../system/async'
import { Emitter, type Disposable } from '../system/lifecycle'
import { JumpScroll } from './jump-scroll'
import { ModeTracker } from './mode-tracker'
import { isFlooding, scheduleParsing, type Parser } from './parse-scheduler'
import type { Size } from './pty-process'
import { isTypingOutside } from './typing'

const SCROLLBACK_LINES = 5000
/** This many lines replace the scrollback and the tallest screen, even with the cursor at its top. */
const REPLACING_LINES = SCROLLBACK_LINES + 2 * 500
const ENTER_ALTERNATE_SCREEN = '\x1b[?1049h\x1b[H'
/** An escape sequence that has begun and not ended. */
// eslint-disable-next-line no-control-regex
const UNFINISHED_SEQUENCE = /\x1b(\[[0-?]*[ -/]*|\][^\x07\x1b]*|[ -/]*)$/
const TAIL_LENGTH = 512
/** About half a millisecond of parsing. */
const SLICE_LENGTH = 12_000

export interface Snapshot extends Size {
  data: string
  offset: number
}

/** A terminal emulator with no screen: the record of what a terminal shows, whether or not anyone looks. */
export class Mirror implements Disposable, Parser {
  private readonly xterm: Xterm
  private readonly serializer = new SerializeAddon()
  private readonly lostModes: ModeTracker
  private readonly parsed = new Emitter<string>()
  private readonly unparsed: string[] = []
  private readonly jumpScroll = new JumpScroll(REPLACING_LINES, (data) => this.enqueue(data))
  private tail = ''
  private isDisposed = false
  /** Characters parsed so far. */
  offset = 0
  /** Characters written and not yet parsed. */
  backlog = 0

  /** Fires after each chunk is parsed, so a snapshot and the chunks that follow it always fit together. */
  readonly onDidParse = this.parsed.event

  constructor(
    size: Size,
    listeners: { onReply(data: string): void; onTitle(title: string): void },
  ) {
    this.xterm = new Xterm({
      ...size,
      scrollback: SCROLLBACK_LINES,
      allowProposedApi: true,
      logLevel: 'off',
    })
    this.xterm.loadAddon(this.serializer)
    this.xterm.loadAddon(new Unicode11Addon())
    this.xterm.unicode.activeVersion = '11'
    this.lostModes = new ModeTracker(this.xterm)
    this.xterm.onData((data) => data && listeners.onReply(data))
    this.xterm.onTitleChange((title) => listeners.onTitle(title))
  }

  get size(): Size {
    return { cols: this.xterm.cols, rows: this.xterm.rows }
  }

  /** Whether more output has come than `backlog` tells. */
  get isGathering(): boolean {
    return this.jumpScroll.isGathering
  }

  get onAlternateScreen(): boolean {
    return this.xterm.buffer.active.type === 'alternate'
  }

  write(data: string): void {
    if (this.isDisposed) return
    // A flood that jumps runs at full speed, and would take the processor from a key's echo.
    const mayJump = isFlooding(this) && !isTypingOutside(new Set([this]))
    this.jumpScroll.write(data, { mayJump })
  }

  /** Resolves when everything written so far is parsed. */
  async settled(): Promise<void> {
    this.jumpScroll.flush()
    const end = this.offset + this.backlog
    await until(this.onDidParse, () => this.offset >= end || undefined)
  }

  resize({ cols, rows }: Size): void {
    this.xterm.resize(cols, rows)
  }

  snapshot(options: { scrollback?: number } = {}): Snapshot {
    const unfinished = UNFINISHED_SEQUENCE.exec(this.tail)?.[0] ?? ''
    const data = this.serializer.serialize(options) + this.lostModes.serialize() + unfinished
    return { ...this.size, data, offset: this.offset }
  }

  /** What a full-screen program shows now, as lines that can be printed after it has gone. */
  alternateScreen(): string {
    if (!this.onAlternateScreen) return ''
    const whole = this.serializer.serialize({ scrollback: 0, excludeModes: true })
    const screen = whole.split(ENTER_ALTERNATE_SCREEN)[1] ?? ''
    return withoutCursorMoves(screen).replace(/(\r\n){3,}/g, '\r\n\r\n')
  }

  /** The scrollback, followed by the screen of a full-screen program if one is showing. */
  history(): string {
    const range = { start: 0, end: this.lastUsedRow() }
    const lines = this.serializer.serialize({ range, excludeAltBuffer: true, excludeModes: true })
    return [withoutCursorMoves(lines), this.alternateScreen()].filter(Boolean).join('\x1b[0m\r\n')
  }

  /** The last lines that hold text, with wrapped ones joined. */
  lastLines(count: number): string[] {
    const buffer = this.xterm.buffer.active
    const lines: string[] = []
    let line = ''
    for (let row = buffer.length - 1; row >= 0 && lines.length < count; row--) {
      const cells = buffer.getLine(row)
      line = (cells?.translateToString(true) ?? '') + line
      if (cells?.isWrapped) continue
      if (line.trim()) lines.unshift(line)
      line = ''
    }
    return lines
  }

  dispose(): void {
    // Parsing is finished first, because a caller may still be waiting for `settled`.
    this.jumpScroll.flush()
    while (this.unparsed.length > 0) this.parseSlice()
    this.isDisposed = true
    this.parsed.dispose()
    this.xterm.dispose()
  }

  /** Called by the parse scheduler. */
  parseSlice(): void {
    let length = 0
    const end = this.unparsed.findIndex((chunk) => (length += chunk.length) >= SLICE_LENGTH)
    const data = this.unparsed.splice(0, end === -1 ? Infinity : end + 1).join('')

    // After input, xterm parses the next write at once, and not on a timer of its own.
    this.xterm.input('')
    this.xterm.write(data, () => {
      this.backlog -= data.length
      this.offset += data.length
      this.tail = (this.tail + data.slice(-TAIL_LENGTH)).slice(-TAIL_LENGTH)
      this.parsed.fire(data)
    })
  }

  private enqueue(data: string): void {
    this.backlog += data.length
    for (let start = 0, end; start < data.length; start = end) {
      end = start + SLICE_LENGTH
      // A snapshot between the halves of a surrogate pair would lose its character.
      if ((data.codePointAt(end - 1) ?? 0) > 0xffff) end++
      this.unparsed.push(data.slice(start, end))
    }
    scheduleParsing(this)
  }

  /** An empty row takes as long to serialize as a full one. */
  private lastUsedRow(): number {
    const buffer = this.xterm.buffer.normal
    let row = buffer.length - 1
    while (row > 0 && !buffer.getLine(row)?.translateToString(true)) row--
    return row
  }
}

function withoutCursorMoves(serialized: string): string {
  // Only the end is searched, since a pattern that ends in `$` is tried at every place.
  const [start, end] = [serialized.slice(0, -TAIL_LENGTH), serialized.slice(-TAIL_LENGTH)]
  // eslint-disable-next-line no-control-regex
  return start + end.replace(/(\x1b\[[\d;]*[A-Dm])+$/, '')
}
