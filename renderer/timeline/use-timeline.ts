import { useEffect, useState } from 'react'
import type { Timeline } from '#contract/timeline'
import { onEvent, request } from '../bridge/client'
import { useConnection } from '../bridge/connection-store'
import type { ChangeRef } from '../projects/project'
import { useQuery } from '../ui/use-query'
import { advanceTimeline, isLive } from './advance'

const REFRESH_MS = 500
const TICK_MS = 1000

/** Asks again when the change moves on. In between, live bars grow by the page's own clock. */
export function useTimeline({ project, change }: ChangeRef) {
  const connection = useConnection()
  const updates = useUpdates({ project, change })
  const { answer, problems } = useQuery(async () => {
    const timeline = await request('timeline.get', { project, change })
    return { timeline, at: Date.now() }
  }, `${project}/${change} ${connection} ${updates}`)

  const now = useClock(answer !== undefined && isLive(answer.timeline))
  const timeline: Timeline | undefined =
    answer && advanceTimeline(answer.timeline, Math.max(0, now - answer.at))
  return { timeline, problems }
}

/** Counts the change's updates, taking a burst of them for one. */
function useUpdates({ project, change }: ChangeRef): number {
  const [count, setCount] = useState(0)
  useEffect(() => {
    let timer: number | undefined
    const stop = onEvent((event) => {
      if (event.type !== 'change.updated') return
      if (event.project !== project || event.view.name !== change) return
      timer ??= window.setTimeout(() => {
        timer = undefined
        setCount((before) => before + 1)
      }, REFRESH_MS)
    })
    return () => {
      stop()
      clearTimeout(timer)
    }
  }, [project, change])
  return count
}

function useClock(isRunning: boolean): number {
  const [now, setNow] = useState(0)
  useEffect(() => {
    if (!isRunning) return
    const timer = setInterval(() => setNow(Date.now()), TICK_MS)
    return () => clearInterval(timer)
  }, [isRunning])
  return now
}
