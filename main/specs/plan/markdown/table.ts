import { insertion, type Splice } from '../../splice'
import { isChinese, trimmedSpan, type Span } from './inline'
import type { Line } from './lines'

export interface Cell extends Span {
  /** Where the bar after it stands, or null for a last cell that has none. */
  bar: number | null
}

export interface Row {
  line: Line
  cells: Cell[]
  /** The row's own bar, which may be full-width. */
  separator: string
}

export function rowOn(line: Line | undefined): Row | null {
  if (!line) return null
  const { content } = line
  const separator = content.includes('|') ? '|' : '｜'
  if (!content.includes(separator)) return null

  const cells: Cell[] = []
  let from = 0
  for (let at = content.indexOf(separator); at !== -1; at = content.indexOf(separator, at + 1)) {
    if (content[at - 1] === '\\') continue
    const cell = trimmedSpan(content.slice(from, at), line.start + from)
    const isLeftEdge = from === 0 && cell.text === ''
    if (!isLeftEdge) cells.push({ ...cell, bar: line.start + at })
    from = at + 1
  }
  const last = trimmedSpan(content.slice(from), line.start + from)
  if (last.text !== '') cells.push({ ...last, bar: null })
  return cells.length > 0 ? { line, cells, separator } : null
}

/** The row of dashes under a header. */
export function isDelimiter(row: Row | null): boolean {
  return row !== null && row.cells.every(({ text }) => /^[:：]?[-－—–]+[:：]?$/.test(text))
}

/** Adds a cell at `index`, after empty ones if the row is too short to reach it. */
export function insertCell(row: Row, index: number, text: string): Splice {
  const present = Math.min(index, row.cells.length)
  const previous = row.cells[present - 1]
  if (!previous) throw new RangeError('A cell can only be added after another.')
  const space = previous.bar === previous.end && previous.text !== '' ? '' : ' '
  const texts = [...Array<string>(index - present).fill(''), text]
  if (previous.bar === null) {
    return insertion(previous.end, texts.map((cell) => ` ${row.separator} ${cell}`).join(''))
  }
  const cells = texts.map((cell) => `${row.separator}${space}${cell}${space}`)
  return insertion(previous.bar, cells.join(''))
}

/** Adds the header of a new last column, in the table's language. The caller fills its cells. */
export function appendColumn(
  { header, delimiter }: { header: Row; delimiter: Row | null },
  english: string,
  chinese: string,
): Splice[] {
  const column = header.cells.length
  const title = insertCell(header, column, isChinese(header.line.content) ? chinese : english)
  if (!delimiter) return [title]
  return [title, insertCell(delimiter, Math.min(column, delimiter.cells.length), '---')]
}
