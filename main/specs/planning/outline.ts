import { msg, type Message } from '#contract/message'
import { headingOn } from '../plan/markdown/headings'
import { withoutMarkup } from '../plan/markdown/inline'
import { blockName, scanLines, type Line } from '../plan/markdown/lines'
import { isDelimiter, rowOn } from '../plan/markdown/table'

/**
 * Longer lines are cut: no title or status is this long, and it keeps the regular expressions fast.
 */
const MAX_LINE_LENGTH = 1000
/** A line that is all bold serves as a heading, below every real one. */
const BOLD_LEVEL = 7
const BOLD_LINE = /^\*\*([^*]+)\*\*([^*:：]*)$/
const LIST_ITEM = /^(\s*)(?:[-*+•]|\d{1,3}[.)、])\s*(?:\[([^\]]{0,20})\](?!\()\s*|\s)(.*)$/

/** A heading with the lines up to the next one. */
export interface Section {
  title: string
  level: number
  parent: Section | undefined
  lines: Line[]
}

export interface ListItem {
  indent: number
  /** What stands in its brackets, if it starts with some. */
  mark: string | undefined
  text: string
}

export interface Table {
  header: string[]
  rows: string[][]
}

/** `isTitle` says which bold lines start a section. The first section is what precedes every heading. */
export function outlineOf(
  text: string,
  isTitle: (text: string) => boolean,
): { sections: Section[]; unclosed: Message | undefined } {
  const { lines, unclosed } = scanLines(text)
  let current: Section = { title: '', level: 0, parent: undefined, lines: [] }
  const sections = [current]
  for (const whole of lines) {
    const line = { ...whole, content: whole.content.slice(0, MAX_LINE_LENGTH) }
    const isBoldTitle = BOLD_LINE.test(line.content.trim()) && isTitle(withoutMarkup(line.content))
    const heading =
      headingOn(line) ?? (isBoldTitle ? { level: BOLD_LEVEL, text: line.content } : null)
    if (!heading) {
      current.lines.push(line)
      continue
    }
    let parent: Section | undefined = current
    while (parent && parent.level >= heading.level) parent = parent.parent
    current = { title: withoutMarkup(heading.text), level: heading.level, parent, lines: [] }
    sections.push(current)
  }
  const note =
    unclosed && msg('planning.unclosed', { block: blockName(unclosed), line: unclosed.line })
  return { sections, unclosed: note ?? undefined }
}

/** The section itself, and then each one that holds it. */
export function withAncestors(section: Section): Section[] {
  return section.parent ? [section, ...withAncestors(section.parent)] : [section]
}

export function listItems({ lines }: Section): ListItem[] {
  return lines.flatMap(({ content }) => {
    const [, indent, mark, text] = LIST_ITEM.exec(content) ?? []
    return indent === undefined || !text?.trim()
      ? []
      : { indent: indent.length, mark, text: withoutMarkup(text) }
  })
}

/** The items that are not nested in another. */
export function outerItems(section: Section): ListItem[] {
  const items = listItems(section)
  const outermost = items.reduce((least, { indent }) => Math.min(least, indent), Infinity)
  return items.filter(({ indent }) => indent === outermost)
}

export function tablesOf({ lines }: Section): Table[] {
  const tables: Table[] = []
  let table: Table | undefined
  lines.forEach((line, index) => {
    const row = rowOn(line)
    const cells = row?.cells.map(({ text }) => withoutMarkup(text)) ?? []
    if (!row) table = undefined
    else if (table && !isDelimiter(row)) table.rows.push(cells)
    else if (!table && isDelimiter(rowOn(lines[index + 1]))) {
      table = { header: cells, rows: [] }
      tables.push(table)
    }
  })
  return tables
}

/** `Label: value`, however it is decorated. */
export function labelledOn({ content }: Line): { label: string; value: string } | undefined {
  const [, label, value] =
    /^[\s>*+-]*([^:：|]{1,30})[:：](.*)$/.exec(content.replace(/\*\*|__/g, '')) ?? []
  return label && value?.trim() ? { label, value: withoutMarkup(value) } : undefined
}
