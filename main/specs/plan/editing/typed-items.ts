import { boxOn } from '../markdown/boxes'
import type { NewItem } from '../render'

const BULLET = /^\s*(?:[-*+•]|\d{1,3}[.)])\s+(?=\S)/

/** Text as it is typed or pasted. A line with a box or a bullet begins an item, and any other goes on with the last. */
export function typedItems(typed: string): NewItem[] {
  const items: NewItem[] = []
  for (const line of typed.split(/\r\n?|\n/)) {
    const box = boxOn({ content: line, start: 0 })
    const last = items.at(-1)
    if (box) items.push({ text: box.text, checked: box.checked, skipped: box.skipped })
    else if (last && !BULLET.test(line)) last.text = `${last.text} ${line.trim()}`.trim()
    else items.push({ text: line.replace(BULLET, ''), checked: false })
  }
  // One empty item is left in, to be refused.
  const filled = items.filter(({ text }) => text.trim() !== '')
  return filled.length > 0 ? filled : items.slice(0, 1)
}
