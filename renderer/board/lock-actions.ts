import { useEffect } from 'react'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import type { ChangeRef, TaskRef } from '../projects/project'
import { attempt } from '../ui/notice-store'

const REFRESH_MS = 30_000

export function takeLock(at: TaskRef): void {
  attempt(() => withConsent(at, () => request('lock.take', at)))
}

/** Nothing tells the engine what others do to a change that it is not running, so it is asked to look. */
export function useFreshLocks({ project, change }: ChangeRef): void {
  useEffect(() => {
    const timer = keepRefreshing({ project, change })
    return () => window.clearInterval(timer)
  }, [project, change])
}

function keepRefreshing(at: ChangeRef): number {
  const refresh = () => {
    // Without consent or a connection, the last look stays on show. A run reports what is wrong.
    if (!document.hidden) request('lock.refresh', at).catch(() => undefined)
  }
  refresh()
  return window.setInterval(refresh, REFRESH_MS)
}
