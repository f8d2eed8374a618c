import { CAPTURE_SCREEN, type Screen } from '#contract/last-screen'
import { useApp } from '../projects/app-store'
import { useProjects } from '../projects/project-store'
import { getSelectedInFront } from '../projects/selection-store'

/** If the project takes longer than this to open, the page should say that it is opening. */
const SHOWN_AT_MOST_MS = 2000
/** What time changes, and what a launch draws only after the board, or not at all. */
const LEFT_OUT = '.scoring, .terminals > *, .delivery-actions, .delivery-badge, .age, .notice'

/** Lets the desktop keep a copy of the board when it quits. */
export function offerScreen(root: HTMLElement): void {
  Object.assign(window, { [CAPTURE_SCREEN]: () => capture(root) })
}

function capture(root: HTMLElement): Screen | null {
  const selected = getSelectedInFront()
  // Other views show files of worktrees, whose changes a launch does not look for.
  if (selected?.view !== 'board' || selected.selection.page || selected.change?.spawned) return null
  const { path, terminals } = selected.project.view
  // A launch starts with no pause or rate limit, no program running, and the top of the board in view.
  if (root.querySelector('.app > .banner, [data-filling=true]')) return null
  const isScrolled = ({ scrollTop, scrollLeft }: Element) => scrollTop > 0 || scrollLeft > 0
  if (terminals.some(({ live }) => live) || [...root.querySelectorAll('*')].some(isScrolled))
    return null

  const copy = root.cloneNode(true) as HTMLElement
  for (const element of copy.querySelectorAll(LEFT_OUT)) element.remove()
  for (const element of copy.children) element.setAttribute('inert', '')
  const lang = document.documentElement.lang === 'zh-CN' ? 'zh-CN' : 'en'
  return { html: copy.innerHTML, lang, project: path }
}

/** Resolves when the page has something better to show than the copy that it came with, if any. */
export function whenReadyToReplace(root: HTMLElement): Promise<void> {
  return new Promise((resolve) => {
    const check = () => {
      const { view, problems } = useApp.getState()
      const { loaded, failed } = useProjects.getState()
      const isSettled = view?.active
        ? (loaded[view.active] ?? failed[view.active])
        : view && !view.isOpening
      if (!root.hasChildNodes() || problems.length > 0 || isSettled) end()
    }
    const stops = [useApp.subscribe(check), useProjects.subscribe(check)]
    const end = () => {
      for (const stop of stops) stop()
      resolve()
    }
    setTimeout(end, SHOWN_AT_MOST_MS)
    check()
  })
}
