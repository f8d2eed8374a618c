import type { AppView } from '#contract/app'
import type { TaskView } from '#contract/task'
import type { Draft } from '#contract/workflow'
import { draftNeedsPerson } from '../drafts/draft-rules'
import { useApp } from './app-store'
import { listAll, type ChangeRef, type Project } from './project'
import { useProjects } from './project-store'
import type { Selected } from './selection'
import { withSides } from '#contract/project'

export type Waiting =
  | { at: ChangeRef; task: TaskView; draft?: undefined }
  | { at: ChangeRef; draft: Draft; task?: undefined }

/** What waits for a person in one project. */
export function listWaiting(project: Project | undefined): Waiting[] {
  if (!project) return []
  return listAll(project).flatMap((change): Waiting[] => {
    const { draft } = change.workflow
    const tasks = withSides(change)
    const at = { project: project.view.path, change: change.name }
    const drafts = draft && draftNeedsPerson(draft) ? [{ at, draft }] : []
    return [...drafts, ...tasks.filter((task) => task.needsPerson).map((task) => ({ at, task }))]
  })
}

/** Over every open project: the drafts, and then the tasks, longest wait first. */
function listAllWaiting(app: AppView | null, loaded: Record<string, Project | undefined>) {
  const waiting = app?.open.flatMap(({ path }) => listWaiting(loaded[path])) ?? []
  return waiting.sort((a, b) => (a.task?.since ?? '').localeCompare(b.task?.since ?? ''))
}

export function getAllWaiting(): Waiting[] {
  return listAllWaiting(useApp.getState().view, useProjects.getState().loaded)
}

export function useAllWaiting(): Waiting[] {
  const app = useApp((state) => state.view)
  const loaded = useProjects((state) => state.loaded)
  return listAllWaiting(app, loaded)
}

export function keyOf({ at, task }: Waiting): string {
  return JSON.stringify([at.project, at.change, task?.id])
}

export function isSelected({ task, draft }: Waiting, selected: Selected): boolean {
  if (task) return task === selected.task
  return !selected.task && draft === selected.change?.workflow.draft
}
