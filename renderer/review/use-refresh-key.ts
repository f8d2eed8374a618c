import { useEffect, useState } from 'react'
import { onEvent } from '../bridge/client'
import { useConnection } from '../bridge/connection-store'
import type { ChangeRef } from '../projects/project'
import { useWindowFocusCount } from '../ui/use-window-focus-count'

/**
 * A value that changes whenever delivery data may be stale: when the engine announces a change,
 * when the connection is restored, or when the user returns from another program in which they may
 * have used Git. Without `at`, any change counts.
 */
export function useRefreshKey(type: 'review.changed' | 'delivery.changed', at?: ChangeRef): string {
  const [count, setCount] = useState(0)
  const connection = useConnection()
  const returns = useWindowFocusCount()
  const { project, change } = at ?? {}

  useEffect(
    () =>
      onEvent((event) => {
        if (event.type !== type) return
        const isMeant =
          change === undefined || (event.project === project && event.change === change)
        if (isMeant) setCount((before) => before + 1)
      }),
    [type, project, change],
  )

  return `${connection} ${returns} ${count}`
}
