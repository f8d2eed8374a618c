import { useEffect, useState } from 'react'
import type { TaskView } from '#contract/task'
import { request } from '../bridge/client'
import { useQuery } from '../ui/use-query'
import type { WorkRef } from './review-store'
import { useRefreshKey } from './use-refresh-key'

/** Nothing tells us when an agent writes a file, so a diff on show is read again while it works. */
const LIVE_MS = 3000

/**
 * `tasks` are the tasks whose work is shown. Key the calling component by `work`, so that no
 * earlier diff lingers.
 */
export function useDiff(work: WorkRef, tasks: TaskView[], sinceReview = false) {
  const announced = useRefreshKey('review.changed', work)
  const progress = tasks.map(({ state, since }) => `${state}${since}`).join()
  const [ticks, setTicks] = useState(0)
  const { answer: diff, problems } = useQuery(
    () => request('diff.get', { ...work, sinceReview }),
    `${sinceReview} ${progress} ${announced} ${ticks}`,
  )

  const isLive = tasks.length === 1 && tasks[0]?.state === 'running'
  useEffect(() => {
    if (!isLive || !diff) return
    // Counted from the last answer, so that slow readings never pile up.
    const timer = setTimeout(() => setTicks((before) => before + 1), LIVE_MS)
    return () => clearTimeout(timer)
  }, [isLive, diff])

  return { diff, problems }
}
