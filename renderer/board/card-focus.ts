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

let isLedByKeys = false

/** The keys lead the board from when one is pressed there until the user scrolls or points. */
export function setLedByKeys(isLed: boolean): void {
  isLedByKeys = isLed
}

/** On a large board, cards that turn out taller than their estimate push the focused one out of view. */
export function keepCardInView(): void {
  requestAnimationFrame(() => {
    if (isLedByKeys) document.activeElement?.closest('.card')?.scrollIntoView({ block: 'nearest' })
  })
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
