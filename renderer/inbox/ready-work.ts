import { useEffect, useEffectEvent } from 'react'
import type { ChangeView } from '#contract/project'
import { request } from '../bridge/client'
import { useApp } from '../projects/app-store'
import { listAll, type ChangeRef, type Project } from '../projects/project'
import { useProjects } from '../projects/project-store'
import { useWindowFocusCount } from '../ui/use-window-focus-count'

export interface ReadyWork extends NonNullable<ChangeView['awaitsReview']> {
  at: ChangeRef
  change: ChangeView
}

export function useOpenProjects(): Project[] {
  const app = useApp((state) => state.view)
  const loaded = useProjects((state) => state.loaded)
  return app?.open.flatMap(({ path }) => loaded[path] ?? []) ?? []
}

/** The work that is ready for review in every open project, longest wait first. */
export function useReadyWork(): ReadyWork[] {
  return useOpenProjects()
    .flatMap((project) =>
      listAll(project).flatMap((change) => {
        const at = { project: project.view.path, change: change.name }
        return change.awaitsReview ? { ...change.awaitsReview, at, change } : []
      }),
    )
    .sort((a, b) => a.since.localeCompare(b.since))
}

/** Has Git asked whenever work finishes, and when the user returns from where they may have merged it by hand. */
export function useReviewRefresh(): void {
  const returns = useWindowFocusCount()
  const finished = useOpenProjects().map((project) => ({
    project: project.view.path,
    work: listAll(project)
      .filter(({ tasks }) => tasks.length > 0 && tasks.every(({ state }) => state === 'finished'))
      .map(({ name, tasks }) => [name, tasks.reduce((sum, { rounds }) => sum + rounds.length, 0)]),
  }))
  const stamp = JSON.stringify(finished.filter(({ work }) => work.length > 0))
  const refresh = useEffectEvent(() => {
    // The list stays as it was, and the project's own page says what is wrong.
    for (const { project, work } of finished)
      if (work.length > 0) request('review.refresh', { project }).catch(() => undefined)
  })
  useEffect(() => refresh(), [stamp, returns])
}
