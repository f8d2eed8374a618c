import type { ChangeView, ProjectView } from '#contract/project'
import type { Result } from '#contract/requests'
import type { Connection } from '../../engine/connection'
import { findProject } from '../../engine/find-project'
import { Emitter } from '../../system/lifecycle'
import { withEngine, type Ask } from './engine-session'

export interface LiveProject {
  root: string
  ask: Ask
  onEvent: Connection['onEvent']
  /** How the project stands now. */
  state(): Result<'project.get'>
  onDidChange: Emitter['event']
  /** Aborts on Ctrl+C or SIGTERM, and when the engine ends. */
  ended: AbortSignal
}

/** For a command that follows the project that it was typed in, by its engine's events. */
export async function followProject<T>(use: (project: LiveProject) => Promise<T>): Promise<T> {
  const root = await findProject(process.cwd())
  const ending = new AbortController()
  const end = () => ending.abort()
  process.on('SIGINT', end).on('SIGTERM', end)
  try {
    return await withEngine(root, async (ask, onEvent, onDidClose) => {
      onDidClose(end)
      const changed = new Emitter()
      const views = new Map<string, ChangeView>()
      let latest: ProjectView | undefined
      onEvent((event) => {
        if (event.type === 'change.updated') views.set(event.view.name, event.view)
        else if (event.type === 'project.updated') latest = event.view
        else return
        changed.fire()
      })
      // An event that comes with the answer is at least as new as it.
      const first = await ask('project.get', {})
      for (const view of [...first.changes, ...first.agents])
        if (!views.has(view.name)) views.set(view.name, view)
      const state = () => {
        const project = latest ?? first.project
        const named = (names: string[]) => names.flatMap((name) => views.get(name) ?? [])
        return { project, changes: named(project.changes), agents: named(project.agents) }
      }
      return use({ root, ask, onEvent, state, onDidChange: changed.event, ended: ending.signal })
    })
  } finally {
    process.off('SIGINT', end).off('SIGTERM', end)
  }
}

export function whenAborted(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) resolve()
    else signal.addEventListener('abort', () => resolve(), { once: true })
  })
}
