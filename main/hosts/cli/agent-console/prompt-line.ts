import readline from 'node:readline'
import { Coalescer } from '../../../system/async'

/** Lines that come closer together than this were pasted, and are one message. */
const PASTE_MS = 40

interface Listener {
  onUnsentInput(exists: boolean): void
  onMessage(text: string): void
  onInterrupt(): void
  onQuit(): void
}

/** A line to type in, which stays below whatever is printed. */
export class PromptLine {
  private readonly editor = readline.createInterface({
    input: process.stdin,
    output: process.stdout,
    prompt: '> ',
  })
  private readonly submit = new Coalescer(() => this.flush(), PASTE_MS)
  private lines: string[] = []
  private hasUnsentInput = false
  private isHidden = false

  constructor(private readonly listener: Listener) {
    this.editor.on('line', (line) => {
      this.lines.push(line)
      this.submit.postpone()
      this.editor.prompt()
    })
    this.editor.on('SIGINT', () => this.interrupt())
    this.editor.on('close', () => listener.onQuit())
    // Ctrl+Z is ignored: a suspended console would look like a working agent, and no shell could
    // resume it.
    this.editor.on('SIGTSTP', () => undefined)
    process.stdin.on('keypress', () => this.reportUnsentInput())
  }

  print(text: string): void {
    if (text === '') return
    const { rows } = this.editor.getCursorPos()
    readline.moveCursor(process.stdout, 0, -rows)
    readline.cursorTo(process.stdout, 0)
    readline.clearScreenDown(process.stdout)
    // Readline moves up by `rows` before it redraws, so that many blank lines keep it off the text.
    process.stdout.write(`${text}\n${'\n'.repeat(rows)}`)
    if (!this.isHidden) this.editor.prompt(true)
  }

  hide(): void {
    this.isHidden = true
  }

  /** Ctrl+C clears unsent input, if there is any. */
  private interrupt(): void {
    if (this.editor.line === '') return this.listener.onInterrupt()
    this.editor.write(null, { ctrl: true, name: 'e' })
    this.editor.write(null, { ctrl: true, name: 'u' })
  }

  private flush(): void {
    const text = this.lines.join('\n').trim()
    this.lines = []
    if (text) {
      this.listener.onMessage(text)
      this.hasUnsentInput = false
    }
    this.reportUnsentInput()
  }

  private reportUnsentInput(): void {
    const exists = this.editor.line !== '' || this.lines.some((line) => line.trim() !== '')
    if (exists === this.hasUnsentInput) return
    this.hasUnsentInput = exists
    this.listener.onUnsentInput(exists)
  }
}
