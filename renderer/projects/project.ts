import { SPAWNED_PREFIX } from '#contract/fleet'
import type { Problem } from '#contract/problem'
import { withSides, type ChangeView, type ProjectView } from '#contract/project'
import type { TaskView } from '#contract/task'

export interface Project {
  view: ProjectView
  /** Spawned agents too. It may briefly hold a change that `view` does not list yet, or lack one that it does. */
  changes: ReadonlyMap<string, ChangeView>
}

export interface ChangeRef {
  project: string
  change: string
}

export interface TaskRef extends ChangeRef {
  task: string
}

export interface PlacedTask {
  at: TaskRef
  task: TaskView
}

/** An archived change stays listed until its work has landed. */
export function listChanges({ view, changes }: Project): ChangeView[] {
  return [...view.changes, ...view.unlanded].flatMap((name) => changes.get(name) ?? [])
}

/** Its agents outside a plan, newest first, without those in the trash. */
export function listAgents({ view, changes }: Project): ChangeView[] {
  return view.agents
    .flatMap((name) => changes.get(name) ?? [])
    .filter(({ tasks }) => !tasks.some(({ isRemoved }) => isRemoved))
}

export function listAll(project: Project): ChangeView[] {
  return [...listChanges(project), ...listAgents(project)]
}

export function findTask(project: Project | undefined, change: string, task: string | null) {
  const view = project?.changes.get(change)
  return view && withSides(view).find(({ id }) => id === task)
}

export function placeTasks(project: string, changes: ChangeView[]): PlacedTask[] {
  return changes.flatMap(({ name, tasks }) =>
    tasks.map((task) => ({ at: { project, change: name, task: task.id }, task })),
  )
}

export function isSpawned({ change }: { change: string | null }): boolean {
  return change?.startsWith(SPAWNED_PREFIX) ?? false
}

/** A spawned agent goes by its id. */
export function displayName(change: string): string {
  return isSpawned({ change }) ? change.slice(SPAWNED_PREFIX.length) : change
}

export function withView(project: Project, view: ProjectView): Project {
  const namesIn = ({ changes, unlanded, agents }: ProjectView) => [
    ...changes,
    ...unlanded,
    ...agents,
  ]
  const listed = new Set(namesIn(view))
  const changes = new Map(project.changes)
  for (const name of namesIn(project.view)) {
    if (!listed.has(name)) changes.delete(name)
  }
  return { view, changes }
}

/** Tasks that are as they were keep their identity, so that their cards are not drawn again. */
export function withChange(project: Project, change: ChangeView): Project {
  const earlier = project.changes.get(change.name)
  const before = new Map(earlier?.tasks.map((task) => [task.id, task]))
  const tasks = change.tasks.map((task) => {
    const known = before.get(task.id)
    return known && JSON.stringify(known) === JSON.stringify(task) ? known : task
  })
  const rest = (view?: ChangeView) => JSON.stringify({ ...view, tasks: view?.tasks.length })
  const hasSameTasks = tasks.every((task, index) => task === earlier?.tasks[index])
  if (hasSameTasks && rest(earlier) === rest(change)) return project
  return { ...project, changes: new Map(project.changes).set(change.name, { ...change, tasks }) }
}

/** A missing plan is a problem only for a change that had one. */
export function problemsOfPlan({ workflow, tasks, problems }: ChangeView): Problem[] {
  return workflow.hasPlan || tasks.length > 0 ? problems : []
}
