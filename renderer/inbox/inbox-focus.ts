/** Moves the keyboard to the item after or before the one that has it. */
export function focusNextItem(step: 1 | -1): void {
  const items = [...document.querySelectorAll<HTMLElement>('.inbox-item')]
  const current = items.findIndex((item) => item.contains(document.activeElement))
  items.at((current + step) % items.length)?.focus()
}
