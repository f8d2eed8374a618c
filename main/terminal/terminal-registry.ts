import { randomUUID } from 'node:crypto'
import { msg } from '#contract/message'
import type { TerminalView } from '#contract/project'
import { Emitter } from '../system/lifecycle'
import { refusal } from '../system/problem'
import { Terminal } from './terminal'

const LABEL_KEYS = ['kind', 'change', 'task', 'designer', 'checkout'] as const
type Label = Pick<TerminalView, (typeof LABEL_KEYS)[number]>

export interface OpenTerminal {
  id: string
  terminal: Terminal
}

/** A project's terminals, in the order that they were opened. */
export class TerminalRegistry {
  private readonly entries = new Map<string, { label: Label; terminal: Terminal }>()
  private readonly changed = new Emitter()
  readonly onDidChange = this.changed.event

  open(label: Label): OpenTerminal {
    const id = randomUUID()
    const terminal = new Terminal()
    terminal.onDidChangeLiveness(() => this.changed.fire())
    this.entries.set(id, { label, terminal })
    this.changed.fire()
    return { id, terminal }
  }

  forDraft(change: string, designer?: string): Terminal {
    const label = { kind: 'draft', change, task: null, designer } as const
    return (this.findLabelled(label) ?? this.open(label)).terminal
  }

  /** Each clean checkout has one. */
  forChecks(checkout: number): Terminal {
    const label = { kind: 'checks', change: null, task: null, checkout } as const
    return (this.findLabelled(label) ?? this.open(label)).terminal
  }

  findLabelled(wanted: Label): OpenTerminal | undefined {
    for (const [id, { label, terminal }] of this.entries) {
      if (LABEL_KEYS.every((key) => label[key] === wanted[key])) return { id, terminal }
    }
    return undefined
  }

  find(id: string): Terminal | undefined {
    return this.entries.get(id)?.terminal
  }

  get(id: string): Terminal {
    const terminal = this.find(id)
    if (!terminal) throw refusal(msg('terminal.closed'))
    return terminal
  }

  list(): TerminalView[] {
    return [...this.entries].map(([id, { label, terminal }]) => ({
      id,
      ...label,
      live: terminal.isLive,
    }))
  }

  async close(id: string): Promise<void> {
    const terminal = this.find(id)
    if (!terminal) return
    this.entries.delete(id)
    this.changed.fire()
    await terminal.endProgram()
    await terminal.settled()
    terminal.dispose()
  }

  /** Electron aborts if it exits with a pty still open. */
  async closeAll(): Promise<void> {
    await Promise.all([...this.entries.keys()].map((id) => this.close(id)))
  }
}
