import { request } from '../bridge/client'
import { attempt } from '../ui/notice-store'
import { useApp } from './app-store'
import type { ChangeRef, TaskRef } from './project'
import { getProject } from './project-store'
import { findAgentTerminal, type Shelf, type View } from './selection'
import { select } from './selection-store'

/** Null shows the welcome screen. */
export function showProject(project: string | null): void {
  if (useApp.getState().view?.active === project) return
  attempt(() => request('project.activate', { project }))
}

export function showChange({ project, change }: ChangeRef): void {
  select(project, { change, task: null, shelf: null, view: null })
}

export function deselectTask({ project }: ChangeRef): void {
  select(project, { task: null })
}

export function showView({ project, change }: ChangeRef, view: View): void {
  select(project, { change, view, shelf: null })
}

export function showDocument(at: ChangeRef, path: string, { isEditing = false } = {}): void {
  showView(at, 'documents')
  select(at.project, { document: path, editing: isEditing ? path : null })
}

export function showShelf(project: string, shelf: Shelf): void {
  select(project, { shelf, document: undefined })
}

/** Selects a task and brings up its tab. Returns the tab's id, if it has one. */
export function showTask({ project, change, task }: TaskRef): string | undefined {
  const view = getProject(project)?.view
  const terminal = view && findAgentTerminal(view, change, task)?.id
  showView({ project, change }, 'board')
  select(project, terminal ? { task, terminal } : { task })
  return terminal
}
