import type { InView } from '#contract/app'
import { request } from '../bridge/client'
import { useApp } from '../projects/app-store'
import { getProject, useProjects } from '../projects/project-store'
import { getSelectedInFront, onSelectionChange } from '../projects/selection-store'
import { goToPlace } from './go-to-waiting'

export function getInView(): InView {
  const selected = getSelectedInFront()
  if (!selected) return null
  const { project, change, task, selection } = selected
  if (selection.page === 'inbox') return 'inbox'
  if (selection.page || !change) return null
  return { project: project.view.path, change: change.name, task: task?.id ?? null }
}

/** Tells the desktop what is in view, and navigates when the user clicks a notification. */
export function followDesktopNotifications(): void {
  let reported: string | undefined
  let isRevealing = false

  function report() {
    const inView = getInView()
    if (JSON.stringify(inView) === reported) return
    reported = JSON.stringify(inView)
    void request('view.set', { inView })
  }

  /**
   * Clears the target without waiting for the host to, or each update until then would navigate
   * back to it.
   */
  function forgetPlace() {
    useApp.setState(({ view }) => ({ view: view && { ...view, reveal: null } }))
    isRevealing = false
  }

  function update() {
    const { view } = useApp.getState()
    if (view?.host !== 'desktop') return
    if (view.reveal && getProject(view.reveal.project) && !isRevealing) {
      isRevealing = true
      goToPlace(view.reveal)
      void request('reveal.done', {}).finally(forgetPlace)
    }
    report()
  }

  useApp.subscribe(update)
  useProjects.subscribe(update)
  onSelectionChange(update)
}
