import { startTransition, useEffect, useState } from 'react'

/**
 * False until the component has been painted once, so that expensive parts can render afterwards.
 */
export function useHasPainted(): boolean {
  const [isSettled, setSettled] = useState(false)
  useEffect(() => {
    const frame = requestAnimationFrame(() => startTransition(() => setSettled(true)))
    return () => cancelAnimationFrame(frame)
  }, [])
  return isSettled
}
