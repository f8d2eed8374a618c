import { useEffect, useState } from 'react'
import { onEvent } from '../bridge/client'
import { useConnection } from '../bridge/connection-store'
import type { ChangeRef } from '../projects/project'

/**
 * Changes whenever an answer may be out of date: the engine says so, the line to it is back, or
 * the user returns from another program, where they may have used Git.
 */
export function useAnnouncements(
  type: 'review.changed' | 'delivery.changed',
  { project, change }: ChangeRef,
): string {
  const [count, setCount] = useState(0)
  const connection = useConnection()

  useEffect(() => {
    const raise = () => setCount((before) => before + 1)
    window.addEventListener('focus', raise)
    const stopListening = onEvent((event) => {
      if (event.type === type && event.project === project && event.change === change) raise()
    })
    return () => {
      window.removeEventListener('focus', raise)
      stopListening()
    }
  }, [type, project, change])

  return `${connection} ${count}`
}
