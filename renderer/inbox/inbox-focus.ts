import type { KeyboardEvent } from 'react'

const OPEN_DOUBT = '.doubt[data-open="true"]'

/** An item with doubts is passed through one doubt at a time, so that a key can decide each. */
export const INBOX_STOP = `${OPEN_DOUBT}, .inbox-item:not(:has(${OPEN_DOUBT}))`

const listStops = () => [...document.querySelectorAll<HTMLElement>(INBOX_STOP)]

/** Moves the keyboard to the item after or before the one that has it. */
export function focusNextItem(step: 1 | -1): void {
  const stops = listStops()
  const current = stops.findIndex((stop) => stop.contains(document.activeElement))
  stops.at((current + step) % stops.length)?.focus()
}

/** Moves on from a doubt that was just decided. The last one keeps the keyboard. */
export function focusAfter(doubt: HTMLElement): void {
  const stops = listStops()
  stops[(stops.indexOf(doubt) + 1) % stops.length]?.focus()
}

/** The arrows move between items. */
export function onItemKeyDown(event: KeyboardEvent): void {
  const { target, currentTarget } = event
  if (target !== currentTarget && !(target instanceof Element && target.matches(INBOX_STOP))) return
  if (event.key === 'ArrowDown') focusNextItem(1)
  else if (event.key === 'ArrowUp') focusNextItem(-1)
  else return
  event.preventDefault()
}
