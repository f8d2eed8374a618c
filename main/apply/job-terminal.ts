import type { Job } from '../tasks/job'
import { keepRecord } from '../terminal/recorder'
import type { OpenTerminal, TerminalRegistry } from '../terminal/terminal-registry'

/** A job keeps one tab through all its attempts, and what it shows outlasts the engine. */
export function openJobTerminal(terminals: TerminalRegistry, job: Job): OpenTerminal {
  const label = { kind: 'agent', ...job.address } as const
  const existing = terminals.findLabelled(label)
  if (existing) return existing
  const opened = terminals.open(label)
  keepRecord(opened.terminal, { log: job.outputLog, scrollback: job.scrollback })
  return opened
}
