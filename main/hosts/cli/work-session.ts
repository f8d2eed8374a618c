import { SPAWNED_PREFIX } from '#contract/fleet'
import type { Connection } from '../../engine/connection'
import { findProject } from '../../engine/find-project'
import { resolveChange } from '../../specs/changes'
import { badInput } from '../../system/problem'
import { withEngine, type Ask } from './engine-session'
import { findTarget } from './find-target'

export interface WorkSession {
  ask: Ask
  onEvent: Connection['onEvent']
  change: string
  task: string | null
}

/** Runs a command about an agent, a change or a task. With none named, it is the newest change. */
export async function withWork<T>(
  named: string | undefined,
  use: (session: WorkSession) => Promise<T>,
): Promise<T> {
  const project = await findProject(process.cwd())
  const target =
    named === undefined
      ? { change: resolveChange(project), task: null }
      : findTarget(project, named)
  return withEngine(project, (ask, onEvent) => use({ ask, onEvent, ...target }))
}

/** Refuses a single planned task, because delivering it would deliver its whole change. */
export function assertWholeChange({ change, task }: WorkSession): void {
  if (task === null || change.startsWith(SPAWNED_PREFIX)) return
  throw badInput({
    message: `${task} is delivered with the rest of its change.`,
    remedy: `Name the change alone: ${change}.`,
  })
}
