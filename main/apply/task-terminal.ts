import { keepRecord } from '../terminal/recorder'
import type { OpenTerminal } from '../terminal/terminal-registry'
import type { ProjectServices } from './run-context'

/** A task keeps one tab through all its attempts, and what it shows outlasts the engine. */
export function openTaskTerminal(
  { terminals, store }: Pick<ProjectServices, 'terminals' | 'store'>,
  change: string,
  task: string,
): OpenTerminal {
  const label = { kind: 'agent', change, task } as const
  const existing = terminals.findLabelled(label)
  if (existing) return existing
  const opened = terminals.open(label)
  keepRecord(opened.terminal, {
    log: store.outputLog(change, task),
    scrollback: store.scrollback(change, task),
  })
  return opened
}
