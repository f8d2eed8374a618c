import { request } from '../bridge/client'
import { attempt } from '../ui/notice-store'
import { useApp } from './app-store'
import { keepInFront } from './front-project'
import type { ChangeRef, TaskRef } from './project'
import { getProject } from './project-store'
import { findAgentTerminal, type Page, type View } from './selection'
import { select } from './selection-store'

/** Null shows the welcome screen. */
export function showProject(project: string | null): void {
  if (useApp.getState().view?.active === project) return
  keepInFront(project)
  attempt(() => request('project.activate', { project }))
}

export async function openProject(folder: string, movedFrom?: string): Promise<void> {
  showProject((await request('project.open', { folder, movedFrom })).project)
}

export async function openDemo(): Promise<void> {
  showProject((await request('demo.open', {})).project)
}

export function showChange({ project, change }: ChangeRef): void {
  select(project, { change, task: null, page: null, view: null })
}

export function deselectTask({ project }: ChangeRef): void {
  select(project, { task: null })
}

export function showView({ project, change }: ChangeRef, view: View): void {
  select(project, { change, view, page: null })
}

export function showDocument(at: ChangeRef, path: string, { isEditing = false } = {}): void {
  showView(at, 'documents')
  select(at.project, { document: path, editing: isEditing ? path : null })
}

export function showPage(project: string, page: Page): void {
  select(project, { page, document: undefined })
}

/** Selects a task and brings up its tab. Returns the tab's id, if it has one. */
export function showTask({ project, change, task }: TaskRef): string | undefined {
  const view = getProject(project)?.view
  const terminal = view && findAgentTerminal(view, change, task)?.id
  showView({ project, change }, 'board')
  select(project, terminal ? { task, terminal } : { task })
  return terminal
}
