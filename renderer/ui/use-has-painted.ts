import { startTransition, useEffect, useState } from 'react'

/**
 * False until the component has been painted once, so that expensive parts can render afterwards.
 */
export function useHasPainted(): boolean {
  const [hasPainted, setHasPainted] = useState(false)
  useEffect(() => {
    const frame = requestAnimationFrame(() => startTransition(() => setHasPainted(true)))
    return () => cancelAnimationFrame(frame)
  }, [])
  return hasPainted
}
