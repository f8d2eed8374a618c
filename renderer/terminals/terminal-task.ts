import type { TerminalView } from '#contract/project'
import { findTask, type Project } from '../projects/project'

/** The task whose agent runs in a terminal. A shell has none, and a plan may have lost it. */
export function taskOfTerminal(project: Project, { kind, change, task }: TerminalView) {
  if (kind !== 'agent' || change === null) return undefined
  return findTask(project, change, task)
}

/** The lead whose requests are carried out in a terminal. */
export function leadOfTerminal(project: Project, terminal: TerminalView) {
  if (terminal.kind !== 'executor') return undefined
  return taskOfTerminal(project, { ...terminal, kind: 'agent' })
}

/** The draft that a terminal belongs to, until it is approved or discarded. */
export function draftOfTerminal(project: Project, { kind, change }: TerminalView) {
  if (kind !== 'draft' || change === null) return undefined
  return project.changes.get(change)?.workflow.draft ?? undefined
}
