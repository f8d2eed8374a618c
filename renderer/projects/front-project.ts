import type { AppView } from '#contract/app'

const KEY = 'front-project'
/** A project's path is never empty. */
const WELCOME = ''

/**
 * The desktop has one window, and its host says which project is in front. A server has a page in
 * each browser tab: a new one starts from the host's choice, and from then on keeps its own.
 */
export function withOwnFront(view: AppView): AppView {
  if (view.host === 'desktop') return view
  const own = sessionStorage.getItem(KEY)
  if (own === WELCOME) return { ...view, active: null }
  if (view.open.some(({ path }) => path === own)) return { ...view, active: own }
  if (view.active !== null) keepInFront(view.active)
  return view
}

export function keepInFront(project: string | null): void {
  try {
    sessionStorage.setItem(KEY, project ?? WELCOME)
  } catch {
    // Unsent text may have used up the quota. The page then follows the host.
    sessionStorage.removeItem(KEY)
  }
}
