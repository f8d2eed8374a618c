import { useEffect, useState } from 'react'

/** Counts the times that the user comes back from another program, where they may have changed things. */
export function useWindowFocusCount(): number {
  const [count, setCount] = useState(0)
  useEffect(() => {
    const raise = () => setCount((before) => before + 1)
    window.addEventListener('focus', raise)
    return () => window.removeEventListener('focus', raise)
  }, [])
  return count
}
