import { t } from 'i18next'
import { create } from 'zustand'
import { withSides, type ChangeView } from '#contract/project'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import { useApp } from '../projects/app-store'
import type { TaskRef } from '../projects/project'
import type { WorkRef } from '../review/review-store'
import { fleetControls } from '../tasks/fleet-controls'
import { keyOf } from '../ui/forms/unsaved-input-store'

export interface Preview {
  at: TaskRef
  /** Null while the server starts. */
  url: string | null
}

/** The one that is open. It shows beside its task's diff. */
const useOpen = create<{ preview: Preview | null }>(() => ({ preview: null }))

export const previewKey = ({ project, change, task }: TaskRef) => keyOf(project, change, task)

/** The task whose work a review shows, unless that is a whole plan's. */
export function previewedTask(work: WorkRef, change: ChangeView): TaskRef | undefined {
  const task = work.task ?? (change.spawned ? change.tasks[0]?.id : undefined)
  return task === undefined ? undefined : { project: work.project, change: work.change, task }
}

export function whyNotPreview(at: TaskRef | undefined, change: ChangeView): string | undefined {
  // A page may neither run a script in another site's frame nor take its picture.
  if (useApp.getState().view?.host !== 'desktop') return t('preview.desktopOnly')
  const task = withSides(change).find(({ id }) => id === at?.task)
  return at && task ? fleetControls(at, task).serve.blocked : t('preview.needsTask')
}

export function usePreview(at: TaskRef | undefined): Preview | null {
  return useOpen(({ preview }) =>
    preview && at && previewKey(preview.at) === previewKey(at) ? preview : null,
  )
}

/** Starts the task's dev server unless it runs. */
export async function openPreview(at: TaskRef): Promise<void> {
  const starting = { at, url: null }
  const isWanted = () => useOpen.getState().preview === starting
  useOpen.setState({ preview: starting })
  try {
    await withConsent(at, async () => {
      const { url } = await request('task.serve', at)
      if (isWanted()) useOpen.setState({ preview: { at, url } })
    })
  } finally {
    if (isWanted()) closePreview()
  }
}

/** The server goes on, in its tab. */
export function closePreview(): void {
  useOpen.setState({ preview: null })
}
