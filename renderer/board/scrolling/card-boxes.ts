import { findCard } from '../card-focus'
import type { Box } from '../route'

/** From the top of a card to the top of the next, if its title takes one line. */
export const USUAL_CARD_PITCH = 90
/** The padding of `.wave-cards`. */
const LIST_PADDING = { top: 14, side: 12 }

/** Where a card is in the window or, if a large board has not drawn it, about where it would be. */
export function boxOfCard(task: string): Box | undefined {
  const card = findCard(task)
  if (card) return card.getBoundingClientRect()

  const column = document.querySelector<HTMLElement>(`.wave[data-tasks~="${CSS.escape(task)}"]`)
  const list = column?.querySelector('.wave-cards')?.getBoundingClientRect()
  if (!column || !list) return undefined

  const index = column.dataset.tasks?.split(' ').indexOf(task) ?? 0
  const rowsFrom = (drawn: HTMLElement) => index - Number(drawn.dataset.index)
  const [nearest] = [...column.querySelectorAll<HTMLElement>('.card[data-index]')].sort(
    (a, b) => Math.abs(rowsFrom(a)) - Math.abs(rowsFrom(b)),
  )
  const top = nearest
    ? nearest.getBoundingClientRect().top + rowsFrom(nearest) * USUAL_CARD_PITCH
    : list.top + LIST_PADDING.top + index * USUAL_CARD_PITCH
  return { left: list.left + LIST_PADDING.side, right: list.right - LIST_PADDING.side, top }
}
