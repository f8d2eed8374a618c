import { useEffect, type ComponentType } from 'react'
import { create } from 'zustand'

/** Preloading waits this long, so that it does not compete with the launch. */
const PRELOAD_AFTER_MS = 1000

const loaders: (() => void)[] = []

/**
 * A component that the first screen can do without, so that its code loads later. Unlike React's
 * `lazy`, one that is loaded by the time it is needed shows at once, and misses no key.
 */
export function deferred<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  const useLoaded = create<{ Component?: ComponentType<Props> }>(() => ({}))
  const start = () => void load().then((Component) => useLoaded.setState({ Component }))
  loaders.push(start)

  return function Deferred(props: Props) {
    const { Component } = useLoaded()
    useEffect(() => (Component ? undefined : start()), [Component])
    return Component ? <Component {...props} /> : null
  }
}

/** For when the first screen is drawn. */
export function loadDeferred(): void {
  for (const start of loaders.splice(0)) setTimeout(start, PRELOAD_AFTER_MS)
}
