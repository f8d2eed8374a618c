import { startTransition, use, useCallback, useState } from 'react'
import { ScrollerContext } from '../board-context'

/** A column is drawn before it scrolls into view. */
const AHEAD = '0px 250px'

/** Whether the column that gets the ref is in view or nearly. On a small board, all count as near. */
export function useIsNear() {
  const root = use(ScrollerContext)
  const [isNear, setNear] = useState(false)
  const ref = useCallback(
    (column: HTMLElement) => {
      if (!root) return
      const observer = new IntersectionObserver(
        (entries) => startTransition(() => setNear(entries.at(-1)?.isIntersecting ?? false)),
        { root, rootMargin: AHEAD },
      )
      observer.observe(column)
      return () => observer.disconnect()
    },
    [root],
  )
  return [isNear || !root, ref as (column: HTMLElement | null) => void] as const
}
