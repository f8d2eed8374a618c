import type { AppView } from '#contract/app'
import type { AppEvent } from '#contract/events'
import type { Result } from '#contract/requests'
import { onEvent, request } from '../bridge/client'
import { useConnection } from '../bridge/connection-store'
import { problemsOf } from '../bridge/request-error'
import { useApp } from './app-store'
import { withOwnFront } from './front-project'
import { withChange, withView, type Project } from './project'
import { getProject, setProject } from './project-store'

type Update = Extract<AppEvent, { type: 'project.updated' | 'change.updated' }>

/** Updates can overtake the answer to `project.get`, so they are applied again on top of it. */
const updatesDuringLoad = new Map<string, Update[]>()

/** Keeps the stores equal to what the host and its engines say, across reconnections. */
export function followHost(): void {
  onEvent((event) => {
    if (event.type === 'app.updated') showApp(event.view, openPaths())
    if (event.type === 'project.updated' || event.type === 'change.updated') {
      updatesDuringLoad.get(event.project)?.push(event)
      applyUpdate(event)
    }
  })

  useConnection.subscribe((connection) => {
    if (connection === 'connected') void loadApp()
  })
  if (useConnection.getState() === 'connected') void loadApp()
}

export async function loadApp(): Promise<void> {
  try {
    showApp(await request('app.get', {}), [])
  } catch (error) {
    useApp.setState({ problems: problemsOf(error) })
  }
}

export async function loadProject(path: string): Promise<void> {
  const updates: Update[] = []
  const isLatestLoad = () => updatesDuringLoad.get(path) === updates
  updatesDuringLoad.set(path, updates)
  const show = (state: Result<'project.peek'>) => {
    if (!state || !isLatestLoad()) return
    const { project, changes, agents } = state
    const byName = new Map([...changes, ...agents].map((change) => [change.name, change]))
    setProject(path, updates.reduce(withUpdate, { view: project, changes: byName }))
  }

  // If this fails, the next request does too, and says why.
  if (!getProject(path)) request('project.peek', { project: path }).then(show, () => undefined)
  try {
    show(await request('project.get', { project: path, withArchived: true }))
  } catch (error) {
    if (isLatestLoad()) setProject(path, undefined, problemsOf(error))
  } finally {
    if (isLatestLoad()) updatesDuringLoad.delete(path)
  }
}

function openPaths(): string[] {
  return useApp.getState().view?.open.map((project) => project.path) ?? []
}

function showApp(view: AppView, upToDate: string[]): void {
  const before = openPaths()
  useApp.setState({ view: withOwnFront(view), problems: [] })
  const after = openPaths()

  for (const closed of before.filter((path) => !after.includes(path))) {
    updatesDuringLoad.delete(closed)
    setProject(closed, undefined)
  }
  for (const path of after) {
    if (!upToDate.includes(path)) void loadProject(path)
  }
}

function applyUpdate(update: Update): void {
  const project = getProject(update.project)
  const updated = project && withUpdate(project, update)
  if (updated !== project) setProject(update.project, updated)
}

function withUpdate(project: Project, update: Update): Project {
  return update.type === 'project.updated'
    ? withView(project, update.view)
    : withChange(project, update.view)
}
