import type { Place } from '#contract/app'
import { goToDraft } from '../drafts/draft-actions'
import { useApp } from '../projects/app-store'
import { getAllWaiting, isSelected, type Waiting } from '../projects/attention'
import { showChange, showPage, showProject, showView } from '../projects/navigation'
import type { ChangeRef } from '../projects/project'
import { getSelectedInFront, select } from '../projects/selection-store'
import { goToTerminal } from '../terminals/terminal-actions'
import { setMaximized } from '../terminals/terminal-store'
import { focusNextItem } from './inbox-focus'

export function showInbox(): void {
  const view = useApp.getState().view
  const project = view?.active ?? view?.open[0]?.path
  if (project === undefined) return
  setMaximized(false)
  showProject(project)
  showPage(project, 'inbox')
}

/** The inbox is shared by all projects, so it is closed in the project that the user is leaving. */
function leaveInbox(): void {
  const left = getSelectedInFront()
  if (left?.selection.page === 'inbox') select(left.project.view.path, { page: null })
}

export function goToReview(at: ChangeRef): void {
  leaveInbox()
  showProject(at.project)
  showChange(at)
  showView(at, 'review')
}

export function goToPlace({ project, change, task }: Place): void {
  leaveInbox()

  if (task === null) goToDraft({ project, change })
  else goToTerminal({ project, change, task })
}

export function goToWaiting({ at, task }: Waiting): void {
  goToPlace({ ...at, task: task?.id ?? null })
}

/** Goes round the tasks and drafts that wait for a person, in every open project. */
export function goToNextWaiting(): void {
  const selected = getSelectedInFront()
  if (selected?.selection.page === 'inbox') return focusNextItem(1)

  const waiting = getAllWaiting()
  const current = waiting.findIndex((entry) => selected && isSelected(entry, selected))
  const next = waiting[(current + 1) % waiting.length]
  if (next) goToWaiting(next)
}
