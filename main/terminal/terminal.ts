import { Emitter, type Disposable } from '../system/lifecycle'
import { hideSecrets, learnSecrets } from '../system/logs/secrets'
import { plainText } from '../system/text'
import { Mirror } from './mirror'
import { PtyProcess, type Launch, type Size } from './pty-process'
import { recordKeystroke } from './typing'
import { Viewer, type ViewerSink } from './viewer'

const INITIAL_SIZE = { cols: 120, rows: 30 }
/**
 * The program's output is paused while the mirror's backlog exceeds this many characters. The two are close,
 * because what is read after a pause comes in one go, and a key's echo would wait for it.
 */
const PAUSE_ABOVE = 120_000
const RESUME_BELOW = 100_000
const SKIP_ABOVE = 500_000
/** Undoes what a program that died may have left on: mouse and focus reports, a hidden cursor, colours. */
const RESET_MODES = '\x1b[?1000;1002;1003;1004;1006l\x1b[!p'
const LEAVE_ALTERNATE_SCREEN = '\x1b[?1049l'

/** Saved scrollback opens with its width, as the sequence that asks a terminal for that many columns. */
// eslint-disable-next-line no-control-regex
const SAVED_WIDTH = /^\x1b\[8;;([1-9]\d{0,3})t/

/** One tab. It outlives the programs that run in it, one after another, and keeps their scrollback. */
export class Terminal implements Disposable {
  private process: PtyProcess | undefined
  private held = false
  private lastNote: string | undefined
  private readonly viewers = new Set<Viewer>()
  private readonly typed = new Emitter<string>()
  private readonly titled = new Emitter<string>()
  private readonly wrote = new Emitter<string>()
  private readonly startedOrEnded = new Emitter()
  private readonly logged = new Emitter<string>()
  private readonly disposing = new Emitter()
  /**
   * True for a program that redraws its screen. Its raw output is not logged, and `appendLog`
   * writes its log.
   */
  private redrawsScreen = false
  /** The size that a viewer asked for last. The next program gets it. */
  private wantedSize: Size = INITIAL_SIZE
  private readonly mirror = new Mirror(INITIAL_SIZE, {
    // Only the mirror answers a program's queries, so it is answered once, with any number of viewers.
    onReply: (data) => this.process?.write(data),
    onTitle: (title) => this.titled.fire(title),
  })

  /** False while the program is frozen, when keys would pile up unseen. */
  acceptsInput = true

  readonly onUserInput = this.typed.event
  readonly onTitle = this.titled.event
  readonly onOutput = this.wrote.event
  readonly onDidChangeLiveness = this.startedOrEnded.event
  /** What a log of this terminal should hold. */
  readonly onLog = this.logged.event
  readonly onDidDraw = this.mirror.onDidParse
  readonly onWillDispose = this.disposing.event

  constructor() {
    this.mirror.onDidParse(() => {
      if (this.held && this.mirror.backlog < RESUME_BELOW) this.holdOutput(false)
    })
  }

  get size(): Size {
    return this.mirror.size
  }

  get isLive(): boolean {
    return this.process?.isLive ?? false
  }

  get isWatched(): boolean {
    return this.viewers.size > 0
  }

  run(launch: Launch, { redrawsScreen = false } = {}): PtyProcess {
    this.redrawsScreen = redrawsScreen
    this.applySize(this.wantedSize)
    learnSecrets(launch.environment)
    const process = new PtyProcess(launch, this.mirror.size, (text) => this.receive(text))
    this.process = process
    this.held = false
    this.startedOrEnded.fire()
    void process.exited.then(() => this.startedOrEnded.fire())
    return process
  }

  /** Ends the program and its children. What it showed on a full screen goes to the scrollback. */
  async endProgram(): Promise<void> {
    const process = this.process
    if (!process) return
    await this.mirror.settled()
    const screen = this.mirror.alternateScreen()
    await process.end()
    await this.mirror.settled()
    if (this.process === process) this.process = undefined
    const leave = this.mirror.onAlternateScreen ? LEAVE_ALTERNATE_SCREEN : ''
    this.mirror.write(leave + RESET_MODES + (screen && `\r\n${screen}\x1b[0m\r\n`))
  }

  /** Prints a line of our own, dimmed. Only between programs: it would break a running one's screen. */
  note(text: string): void {
    this.lastNote = plainText(text).split('\n').at(-1)
    this.mirror.write(`\r\n\x1b[90m${plainText(text).replaceAll('\n', '\r\n')}\x1b[0m\r\n`)
    this.logged.fire(`\n${plainText(text)}\n`)
  }

  /** Shows the output of a program that has no pty. It cannot be slowed down, so a flood is skipped. */
  print(text: string): void {
    if (this.mirror.backlog < SKIP_ABOVE) this.mirror.write(text.replaceAll('\n', '\r\n'))
  }

  /** Adds a line to the log only. */
  appendLog(text: string): void {
    this.logged.fire(`${plainText(text)}\n`)
  }

  /** The scrollback and the screen, as lines that `replay` can show in a later terminal. */
  serializeScrollback(): string {
    const width = this.redrawsScreen ? `\x1b[8;;${this.size.cols}t` : ''
    return width + hideSecrets(this.mirror.history())
  }

  replay(scrollback: string): void {
    const cols = SAVED_WIDTH.exec(scrollback)?.[1]
    this.redrawsScreen = cols !== undefined
    if (cols) this.applySize({ ...this.size, cols: Number(cols) })
    this.mirror.write(`${scrollback.replace(SAVED_WIDTH, '')}\x1b[0m\r\n`)
  }

  /** Resolves when everything received so far is drawn. */
  settled(): Promise<void> {
    return this.mirror.settled()
  }

  /** Keys from a person. */
  input(data: string): void {
    if (!this.acceptsInput || !this.isLive) return
    recordKeystroke(this.mirror)
    this.typed.fire(data)
    this.process?.write(data)
  }

  /** For quoting in a reason or an error, so secrets are hidden. */
  async lastLines(count: number): Promise<string[]> {
    await this.mirror.settled()
    return this.mirror.lastLines(count).map(hideSecrets)
  }

  /** The same, without our own last note and what came before it. */
  async lastOutput(count: number): Promise<string[]> {
    const lines = await this.lastLines(count)
    return lines.slice(lines.findLastIndex((line) => line === this.lastNote) + 1)
  }

  attach(sink: ViewerSink): Viewer {
    const viewer = new Viewer(this.mirror, sink)
    this.viewers.add(viewer)
    return viewer
  }

  detach(viewer: Viewer): void {
    this.viewers.delete(viewer)
    viewer.dispose()
  }

  /**
   * Returns the resulting size, which the viewer `by` must apply itself. A full-screen program wraps
   * its own lines, so after it has ended the terminal keeps the width that they were drawn for.
   */
  resize(size: Size, by?: Viewer): Size {
    this.wantedSize = size
    const keepsWidth = this.redrawsScreen && !this.isLive
    this.applySize(keepsWidth ? { ...size, cols: this.size.cols } : size, by)
    return this.size
  }

  dispose(): void {
    this.disposing.fire()
    for (const viewer of this.viewers) this.detach(viewer)
    for (const emitter of [this.typed, this.titled, this.wrote, this.startedOrEnded, this.logged])
      emitter.dispose()
    this.mirror.dispose()
  }

  private applySize(size: Size, by?: Viewer): void {
    const { cols, rows } = this.mirror.size
    if (size.cols === cols && size.rows === rows) return
    this.mirror.resize(size)
    if (this.isLive) this.process?.resize(size)
    for (const viewer of this.viewers) if (viewer !== by) viewer.restart()
  }

  private receive(text: string): void {
    this.mirror.write(text)
    if (!this.held && this.mirror.backlog > PAUSE_ABOVE) this.holdOutput(true)
    if (!this.redrawsScreen) this.logged.fire(text)
    this.wrote.fire(text)
  }

  private holdOutput(held: boolean): void {
    this.held = held
    this.process?.holdOutput(held)
  }
}
