import { z } from 'zod'
import type { ChangeView, ProjectView, TerminalView } from '#contract/project'
import type { TaskView } from '#contract/task'
import { listChanges, type Project } from './project'

export const viewSchema = z.enum(['board', 'documents', 'questions', 'requirements', 'review'])
export type View = z.infer<typeof viewSchema>

const shelfSchema = z.enum(['specs', 'archive'])
export type Shelf = z.infer<typeof shelfSchema>

export const selectionSchema = z
  .object({
    change: z.string(),
    task: z.string().nullable(),
    terminal: z.string(),
    /** Null leaves it to the change: its board once it has a plan, else its documents. */
    view: viewSchema.nullable(),
    /** The part of the library that is shown in place of the change. */
    shelf: shelfSchema.nullable(),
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

export function findDraftTerminal(project: ProjectView, change?: string) {
  return project.terminals.find(
    (terminal) => terminal.kind === 'draft' && terminal.change === change,
  )
}

/** What the user chose may be gone by now; the nearest thing that exists stands in for it. */
export function resolveSelection(project: Project, selection: Selection = {}): Selected {
  const changes = listChanges(project)
  const chosen = changes.find(({ name }) => name === selection.change)
  const change = chosen ?? changes[0]
  const task = chosen?.tasks.find(({ id }) => id === selection.task)

  const { terminals } = project.view
  const terminal =
    terminals.find(({ id }) => id === selection.terminal) ??
    findAgentTerminal(project.view, change?.name, task?.id) ??
    (change?.workflow.draft ? findDraftTerminal(project.view, change.name) : undefined) ??
    terminals[0]

  const hasOnlyDocuments = change && !change.workflow.hasPlan && change.tasks.length === 0
  const view = (change && selection.view) ?? (hasOnlyDocuments ? 'documents' : 'board')

  return { project, change, task, terminal, view, selection }
}
