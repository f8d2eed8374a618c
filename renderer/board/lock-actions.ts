import { useEffect } from 'react'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import type { ChangeRef, TaskRef } from '../projects/project'
import { attempt } from '../ui/notice-store'

const REFRESH_MS = 30_000

export function takeLock(at: TaskRef): void {
  attempt(() => withConsent(at, () => request('lock.take', at)))
}

/** Polls the remote's locks, because the engine does not watch a change that it is not running. */
export function useFreshLocks({ project, change }: ChangeRef): void {
  useEffect(() => {
    const timer = keepRefreshing({ project, change })
    return () => window.clearInterval(timer)
  }, [project, change])
}

function keepRefreshing(at: ChangeRef): number {
  const refresh = () => {
    // Errors are ignored: without consent or a connection the last known locks stay shown, and a
    // run reports the problem.
    if (!document.hidden) request('lock.refresh', at).catch(() => undefined)
  }
  refresh()
  return window.setInterval(refresh, REFRESH_MS)
}
