import { startTransition, useEffect, useState } from 'react'

/** False until a component has been painted once. What waits for it is drawn between frames. */
export function useIsSettled(): boolean {
  const [isSettled, setSettled] = useState(false)
  useEffect(() => {
    const frame = requestAnimationFrame(() => startTransition(() => setSettled(true)))
    return () => cancelAnimationFrame(frame)
  }, [])
  return isSettled
}
