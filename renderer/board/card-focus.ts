/** With no task, the first card. */
export function findCard(task?: string): HTMLElement | null {
  const which = task === undefined ? '[data-task]' : `[data-task="${CSS.escape(task)}"]`
  return document.querySelector(`.card${which}`)
}

/** The id of the task whose card holds an element. */
export function taskAt(element: EventTarget): string | undefined {
  if (!(element instanceof Element)) return undefined
  return element.closest<HTMLElement>('.card')?.dataset.task
}

// Both wait a frame, because a list draws its cards after the render that asked for them.

export function focusCard(task?: string): void {
  requestAnimationFrame(() => findCard(task)?.focus())
}

export function scrollToCard(task: string): void {
  requestAnimationFrame(() =>
    findCard(task)?.scrollIntoView({ block: 'nearest', inline: 'nearest' }),
  )
}

/** The focused card, if the last scroll left it in view. */
let cardInView: Element | undefined

export function noteScroll(board: HTMLElement): void {
  const card = document.activeElement?.closest('.card') ?? undefined
  const [inner, outer] = [card?.getBoundingClientRect(), board.getBoundingClientRect()]
  const isInView =
    inner &&
    inner.top >= outer.top &&
    inner.bottom <= outer.bottom &&
    inner.left >= outer.left &&
    inner.right <= outer.right
  cardInView = isInView ? card : undefined
}

/** On a large board, cards that turn out taller than their estimate would push it out again. */
export function keepCardInView(): void {
  if (cardInView?.contains(document.activeElement)) cardInView.scrollIntoView({ block: 'nearest' })
}

let followed: { task: string; wave: number } | null = null

/** A card that changes wave is drawn anew, which would drop the keyboard's focus. */
export function followCard(destination: typeof followed): void {
  followed = destination
}

export function cardAppeared(task: string, wave: number): void {
  if (followed?.task !== task || followed.wave !== wave) return
  followed = null
  focusCard(task)
}
