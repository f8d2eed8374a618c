import type { ChangeView, ProjectView } from '#contract/project'
import { Emitter } from '../../system/lifecycle'
import { abortOnSignals } from './lifetime'
import { openProject } from './session'

export type LiveProject = Awaited<ReturnType<typeof followProject>>

/** For a command that follows the project that it was typed in, by its engine's events. */
export async function followProject() {
  const { project: root, ask, engine } = await openProject()
  const ending = abortOnSignals()
  const { onEvent, onDidClose } = await engine()
  onDidClose(() => ending.abort())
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
  // `ending` aborts on Ctrl+C or SIGTERM, when the engine ends, and when the command is done.
  return { root, ask, onEvent, state, onDidChange: changed.event, ending }
}
