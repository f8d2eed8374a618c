import type { TerminalView } from '#contract/project'
import type { Params } from '#contract/requests'
import { request } from '../bridge/client'
import { showProject, showTask } from '../projects/navigation'
import type { TaskRef } from '../projects/project'
import { getProject, useProjects } from '../projects/project-store'
import { findExecutorTerminal, type Selected } from '../projects/selection'
import { getSelectedInFront, select } from '../projects/selection-store'
import { attempt } from '../ui/notice-store'
import { setFolded } from './fold-store'
import { opposite, splitOf } from './split'
import { getSplit, isInSplit, setSplit } from './split-store'
import { focusTerminal, isTypingInTerminal, setMaximized, setSearching } from './terminal-store'

/** An agent's tab also selects its task, so that the score beside it is its own. */
export function showTab(project: string, { id, kind, change, task }: TerminalView): void {
  if (kind === 'agent' && change !== null) select(project, { change, task, terminal: id })
  else if (kind === 'draft' && change !== null)
    select(project, { change, task: null, terminal: id })
  else select(project, { terminal: id })
}

/** The pane is drawn anew, so the keyboard is handed to the button that brings it back. */
export function foldTerminals(selected: Selected): void {
  setMaximized(false)
  setSearching(false)
  setFolded(selected, true)
  requestAnimationFrame(() =>
    document.querySelector<HTMLElement>('.terminals .toolbar > :last-child')?.focus(),
  )
}

export function cycleTab({ project, terminals, terminal }: Selected, step: 1 | -1): void {
  const { path } = project.view
  const next = terminal && terminals.at((terminals.indexOf(terminal) + step) % terminals.length)
  if (!next) return
  showTab(path, next)
  focusTerminal(next.id)
}

export function goToTerminal(at: TaskRef): void {
  showProject(at.project)
  const own = showTask(at)
  // While a lead's executor runs, any prompt for the user is in the executor's terminal.
  const view = getProject(at.project)?.view
  const executor = view && findExecutorTerminal(view, at.change, at.task)
  if (executor?.live) select(at.project, { terminal: executor.id })
  focusTerminal((executor?.live ? executor.id : own) ?? null)
}

export function openShell(project: string, at: Params<'shell.open'>['at']): void {
  attempt(async () => {
    const { terminal } = await request('shell.open', { project, at })
    select(project, { terminal, page: null })
    focusTerminal(terminal)
  })
}

/** In the selected task's worktree if it has one, else in the user's checkout. */
export function openShellFor(selected: Selected): void {
  openShell(selected.project.view.path, placeForShell(selected))
}

function placeForShell({ change, task }: Selected): Params<'shell.open'>['at'] {
  return change && task?.worktree ? { change: change.name, task: task.id } : null
}

/**
 * Splits the pane with the next tab, or with a new shell if there is no other. Calling it again
 * ends the split.
 */
export function toggleSplit(selected: Selected): void {
  const { terminals, terminal } = selected
  const project = selected.project.view.path
  if (!terminal) return openShellFor(selected)
  if (getSplit(selected)) {
    setSplit(project, undefined)
    return focusTerminal(terminal.id)
  }

  attempt(async () => {
    const place = terminals.indexOf(terminal)
    const other = terminals[place + 1] ?? terminals[place - 1] ?? (await startShell(selected))
    setSplit(project, splitOf(terminal, other, 'right'))
    select(project, { terminal: other.id, page: null })
    focusTerminal(other.id)
  })
}

async function startShell(selected: Selected): Promise<TerminalView> {
  const at = placeForShell(selected)
  const { terminal } = await request('shell.open', { project: selected.project.view.path, at })
  return { id: terminal, kind: 'shell', live: true, change: null, task: null, ...at }
}

/** Closing one side of a split leaves the pane to the other. */
export function closeTerminal(project: string, terminal: string): void {
  const selected = getSelectedInFront()
  const split = selected && getSplit(selected)
  if (split && split[split.front].id === terminal) {
    setSplit(project, undefined)
    select(project, { terminal: split[opposite[split.front]].id })
  }
  attempt(() => request('terminal.close', { project, terminal }))
}

/** Shows the selected task's agent or server when its tab appears, unless the user is typing in another. */
export function followNewTabs(): void {
  useProjects.subscribe((_, previous) => {
    const selected = getSelectedInFront()
    if (!selected || isTypingInTerminal()) return

    const { project, change, task } = selected
    const before = previous.loaded[project.view.path]?.view
    if (!before || !task) return
    const tab = project.view.terminals
      .filter(
        (each) => each.kind !== 'shell' && each.change === change?.name && each.task === task.id,
      )
      .find(({ id }) => !before.terminals.some((known) => known.id === id))
    // A restored split keeps its focused tab, even though its tabs are announced afterwards.
    if (tab && !isInSplit(project.view.path, tab.id))
      select(project.view.path, { terminal: tab.id })
  })
}
