import { withoutEscapeCodes } from '../../../system/escape-codes'
import type { Span } from './inline'
import { scanLines, type Line } from './lines'

export interface Box {
  text: string
  checked: boolean
  skipped: boolean
}

export interface BoxLine extends Box {
  indent: string
  /** What stands between the brackets. */
  mark: Span
}

const TICKS = 'xXｘＸ×✓✔☑✅√'
const SKIPS = '-－–—~'
/** Marks that other tools use for "started" or "in doubt", neither of which is done. */
const OPEN_MARKS = '/?!>.'

const BOX = new RegExp(
  '^(?<lead>(?<indent>\\s*)(?<bullet>(?:[-*+•－＊–]|\\d{1,9}[.)、．])\\s*)?[[［【])' +
    `(?<mark>\\s{0,3}(?:[${SKIPS}${TICKS}${OPEN_MARKS}]\\ufe0f?\\s{0,3})?)` +
    '[\\]］】](?<rest>.*)$',
  'su',
)

/** The checklist items of any Markdown, outside its code fences and comments. */
export function readBoxes(markdown: string): Box[] {
  return scanLines(withoutEscapeCodes(markdown)).lines.flatMap((line) => {
    const box = boxOn(line)
    if (!box || box.text === '') return []
    return [{ text: box.text, checked: box.checked, skipped: box.skipped }]
  })
}

export function boxOn({ content, start }: Pick<Line, 'content' | 'start'>): BoxLine | null {
  const groups = BOX.exec(content)?.groups
  if (!groups) return null
  const { lead = '', indent = '', bullet, mark = '', rest = '' } = groups
  const symbol = mark.trim().charAt(0)
  const isLink = symbol !== '' && rest.startsWith('(')
  // Such as `[]string` or `[x]: url`.
  const isProse = (bullet === undefined || mark === '') && /^\S/.test(rest)
  if (isLink || isProse) return null
  const markStart = start + lead.length
  return {
    text: rest.trim(),
    checked: symbol !== '' && TICKS.includes(symbol),
    skipped: symbol !== '' && SKIPS.includes(symbol),
    indent,
    mark: { start: markStart, end: markStart + mark.length, text: mark },
  }
}

/** Formats an item in standard Markdown, which is the only form that agents are shown. */
export function formatBox({ indent, checked, skipped, text }: BoxLine): string {
  const unticked = skipped ? '-' : ' '
  return `${indent}- [${checked ? 'x' : unticked}] ${text}`
}
