import { t } from 'i18next'
import { CAPTURE_SCREEN, WAVE_NUMBER, type Screen } from '#contract/last-screen'
import { useApp } from '../projects/app-store'
import { useProjects } from '../projects/project-store'
import { getSelectedInFront } from '../projects/selection-store'
import './plan-outline.css'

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
  if (!selected) return null
  const { path, terminals } = selected.project.view
  // Other views show files of worktrees, whose changes a launch does not look for.
  const isBoard = selected.view === 'board' && !selected.selection.page && !selected.change?.spawned
  const waves = isBoard ? root.querySelector('.board:has(.wave[data-tasks])') : null
  return {
    lang: document.documentElement.lang === 'zh-CN' ? 'zh-CN' : 'en',
    project: path,
    change: (waves && selected.change?.name) ?? null,
    html: isBoard && !terminals.some(({ live }) => live) ? copyOf(root) : null,
    box: waves && boxOf(waves),
    words: { wave: t('board.wave', { wave: WAVE_NUMBER }), unknownState: t('board.unknownState') },
  }
}

/** A launch starts with no pause or rate limit, and with the top of the board in view. */
function copyOf(root: HTMLElement): string | null {
  if (root.querySelector('.app > .banner, [data-filling=true]')) return null
  const isScrolled = ({ scrollTop, scrollLeft }: Element) => scrollTop > 0 || scrollLeft > 0
  if ([...root.querySelectorAll('*')].some(isScrolled)) return null

  const copy = root.cloneNode(true) as HTMLElement
  for (const element of copy.querySelectorAll(LEFT_OUT)) element.remove()
  for (const element of copy.children) element.setAttribute('inert', '')
  return copy.innerHTML
}

function boxOf(element: Element): Screen['box'] {
  const { left, top, width, height } = element.getBoundingClientRect()
  return { left, top, width, height }
}

/** Resolves when the page has something better to show than the screen that it came with, if any. */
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
