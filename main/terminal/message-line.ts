import type { Key } from 'node:readline'
import { createInterface, type Interface } from 'node:readline/promises'
import { PassThrough, Writable } from 'node:stream'
import { plainText } from '../system/text'
import { pastedText, splitKeys } from './keys'
import type { Terminal } from './terminal'

/** Stands for a line break, since the editor holds one line. */
const BREAK = '↵'
const SHIFT_ENTER = '\x1b\r'
const CTRL_C = '\x03'
const control = (name: string): Key => ({ ctrl: true, name })
const EDITING_KEYS = new Map<string, Key>([
  ['\x7f', { name: 'backspace' }],
  ['\b', { name: 'backspace' }],
  ['\x1b[3~', { name: 'delete' }],
  ['\x1b[D', { name: 'left' }],
  ['\x1b[C', { name: 'right' }],
  ['\x1b[H', { name: 'home' }],
  ['\x1b[F', { name: 'end' }],
  ['\x01', control('a')],
  ['\x05', control('e')],
  ['\x0b', control('k')],
  ['\x15', control('u')],
  ['\x17', control('w')],
])

/** A line to write a message in, for a terminal in which no program runs. */
export class MessageLine {
  private editor: Interface | undefined
  /** What was written before something else was drawn below it. It comes back with the next key. */
  private setAside = ''

  constructor(
    private readonly terminal: Terminal,
    private readonly hint: string,
  ) {
    terminal.onLog(() => this.close())
    terminal.onDidChangeLiveness(() => this.close())
  }

  /** Gives the message once Enter has ended it. */
  type(input: string): string | undefined {
    const keys = splitKeys(input)
    // Bracketed paste is off while no program runs. So only a final Enter sends, and earlier line
    // breaks are taken for part of a paste.
    const isSent = keys.at(-1) === '\r'
    let text = ''
    for (const key of isSent ? keys.slice(0, -1) : keys) {
      const typed = textOf(key)
      if (typed !== undefined) text += typed
      else {
        this.insert(text)
        text = ''
        this.edit(key)
      }
    }
    this.insert(text)
    return isSent ? this.take() : undefined
  }

  /** Puts back a message that could not be sent. */
  restore(message: string): void {
    this.insert(message)
  }

  private insert(text: string): void {
    if (text) this.open().write(plainText(text).replaceAll('\n', BREAK))
  }

  private edit(key: string): void {
    const keys =
      key === CTRL_C ? [control('e'), control('u')] : [EDITING_KEYS.get(key) ?? []].flat()
    if (this.editor || this.setAside) for (const each of keys) this.open().write(null, each)
  }

  private take(): string | undefined {
    const editor = this.open()
    const message = editor.line.replaceAll(BREAK, '\n').trim()
    if (!message) return undefined
    editor.write(null, { name: 'return' })
    this.close()
    return message
  }

  private open(): Interface {
    if (this.editor) return this.editor
    const { terminal } = this
    const output = new Writable({
      write(chunk: Buffer, _encoding, done) {
        terminal.print(chunk.toString())
        done()
      },
    })
    Object.defineProperty(output, 'columns', { get: () => terminal.size.cols })
    terminal.print(`\n\x1b[90m${this.hint}\x1b[0m\n`)
    const editor = createInterface({ input: new PassThrough(), output, terminal: true })
    editor.prompt()
    editor.write(this.setAside)
    this.setAside = ''
    return (this.editor = editor)
  }

  private close(): void {
    if (!this.editor) return
    this.setAside = this.editor.line
    this.editor.close()
    this.editor = undefined
  }
}

/** Undefined for a key that writes nothing. */
function textOf(key: string): string | undefined {
  if (['\r', '\n', SHIFT_ENTER].includes(key)) return '\n'
  return pastedText(key) ?? (key === '\t' || !/\p{Cc}/u.test(key) ? key : undefined)
}
