import type { Job, JobGroup } from '../tasks/job'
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

/** Each holds half a megabyte, and the more memory the engine has, the longer it takes to start a program. */
const MERGED_TERMINALS_KEPT = 20

/** Closes the oldest terminals of a plan's merged tasks that nobody watches. Their scrollback is saved, and opens again on request. */
export async function closeOldTerminals(
  terminals: TerminalRegistry,
  group: JobGroup,
): Promise<void> {
  const merged = terminals
    .list()
    .filter(({ kind, change, live }) => kind === 'agent' && change === group.name && !live)
    .filter(({ task }) => group.states.get(task ?? '').phase.kind === 'done')
    .filter(({ id }) => !terminals.get(id).isWatched)
  await Promise.all(merged.slice(0, -MERGED_TERMINALS_KEPT).map(({ id }) => terminals.close(id)))
}
