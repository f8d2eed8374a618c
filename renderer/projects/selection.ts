import { z } from 'zod'
import { withSides, type ChangeView, type ProjectView, type TerminalView } from '#contract/project'
import type { TaskView } from '#contract/task'
import { isUnderWay } from '../tasks/task-rules'
import { findTask, isSpawned, listAll, type Project } from './project'

export const viewSchema = z.enum([
  'board',
  'timeline',
  'documents',
  'questions',
  'requirements',
  'review',
])
export type View = z.infer<typeof viewSchema>

const pageSchema = z.enum(['specs', 'archive', 'inbox', 'overview', 'trash', 'settings'])
export type Page = z.infer<typeof pageSchema>
export type LibraryPage = Extract<Page, 'specs' | 'archive'>

export const selectionSchema = z
  .object({
    change: z.string(),
    task: z.string().nullable(),
    terminal: z.string(),
    /** Null means the default: the board if the change has a plan, and otherwise its documents. */
    view: viewSchema.nullable(),
    /** What is shown in place of the change. */
    page: pageSchema.nullable(),
    /** The paths of the document on show, and of the one that is open for editing. */
    document: z.string(),
    editing: z.string().nullable(),
  })
  .partial()
export type Selection = z.infer<typeof selectionSchema>

export interface Selected {
  project: Project
  change: ChangeView | undefined
  task: TaskView | undefined
  /** The tabs on show, and the one in front. */
  terminals: TerminalView[]
  terminal: TerminalView | undefined
  view: View
  /** What the user chose, whether or not it still exists. */
  selection: Selection
}

export function findAgentTerminal(project: ProjectView, change?: string, task?: string) {
  return project.terminals.find(
    (terminal) => terminal.kind === 'agent' && terminal.change === change && terminal.task === task,
  )
}

export function findExecutorTerminal(project: ProjectView, change: string, task: string) {
  return project.terminals.find(
    (tab) => tab.kind === 'executor' && tab.change === change && tab.task === task,
  )
}

export function findDraftTerminal(project: ProjectView, change?: string) {
  return project.terminals.find(
    (terminal) => terminal.kind === 'draft' && terminal.change === change,
  )
}

/** If the selected item no longer exists, the nearest one that does is selected. */
export function resolveSelection(project: Project, selection: Selection = {}): Selected {
  const chosen = selection.change === undefined ? undefined : project.changes.get(selection.change)
  const change = chosen ?? listAll(project)[0]
  const named = chosen && withSides(chosen).find(({ id }) => id === selection.task)
  const task = named ?? (change?.spawned ? change.tasks[0] : undefined)

  // A spawned agent has its tabs to itself, and the plans share the rest.
  const own = project.view.terminals.filter(
    (tab) =>
      tab.kind !== 'checks' && (change?.spawned ? tab.change === change.name : !isSpawned(tab)),
  )
  // Checks serve all work. They come last, and so are in front only while there is nothing else.
  const terminals = [...own, ...project.view.terminals.filter(({ kind }) => kind === 'checks')]
  const isAtWork = (tab: TerminalView) => {
    const owner = findTask(project, tab.change ?? '', tab.task)
    return tab.kind === 'agent' && owner !== undefined && isUnderWay(owner)
  }
  const terminal =
    terminals.find(({ id }) => id === selection.terminal) ??
    findAgentTerminal(project.view, change?.name, task?.id) ??
    (change?.workflow.draft ? findDraftTerminal(project.view, change.name) : undefined) ??
    own.find((tab) => tab.live || isAtWork(tab)) ??
    terminals[0]

  const hasOnlyDocuments = change && !change.workflow.hasPlan && change.tasks.length === 0
  const view = (change && selection.view) ?? (hasOnlyDocuments ? 'documents' : 'board')

  return { project, change, task, terminals, terminal, view, selection }
}
