import { useEffect } from 'react'
import type { Delivery } from '#contract/delivery'
import { request } from '../bridge/client'
import type { ChangeRef } from '../projects/project'
import { useProjects } from '../projects/project-store'
import { useQuery } from '../ui/use-query'
import { readDelivery } from './read-delivery'
import { useRefreshKey } from './use-refresh-key'

const POLL_MS = { whileRunning: 20_000, otherwise: 120_000 }

export function useDelivery(at: ChangeRef): Delivery | undefined {
  return useDeliveryQuery(at).delivery
}

/** How far a change's work has come. While it is on show, its open pull request is kept fresh. */
export function useDeliveryQuery({ project, change }: ChangeRef) {
  const announced = useRefreshKey('delivery.changed', { project, change })
  const progress = useProjects((state) => {
    const tasks = state.loaded[project]?.changes.get(change)?.tasks ?? []
    return tasks.map(({ status, rounds }) => `${status}${rounds.length}`).join()
  })
  const key = `${project}/${change}`
  const read = async () => ({ key, delivery: await readDelivery({ project, change }) })
  const { answer, setAnswer } = useQuery(read, `${key} ${progress} ${announced}`)
  const delivery = answer?.key === key ? answer.delivery : undefined

  const pullRequest = delivery?.pullRequest
  const isOpen = pullRequest?.state === 'open'
  const isSettled = pullRequest?.ci !== 'none' && pullRequest?.ci !== 'pending'
  useEffect(() => {
    if (!isOpen) return
    const period = isSettled ? POLL_MS.otherwise : POLL_MS.whileRunning
    function refresh(maxAgeMs: number) {
      if (document.hidden) return
      // Other cards and windows ask too, and share one reading. A failure leaves the last one on show.
      request('pr.refresh', { project, change, maxAgeMs: maxAgeMs * 0.9 }).catch(() => {})
    }
    refresh(POLL_MS.whileRunning)
    // The reading may be someone else's, so its age is looked at more often than it is renewed.
    const timer = setInterval(() => refresh(period), POLL_MS.whileRunning)
    return () => clearInterval(timer)
  }, [project, change, isOpen, isSettled])

  return { delivery, reload: () => read().then(setAnswer) }
}
