import type { Splice } from '../../splice'
import { isChinese } from '../markdown/inline'
import type { Table } from '../overview'
import { insertCell } from '../markdown/table'

/** Adds the header of a new last column, in the table's language. The caller fills its cells. */
export function appendColumn(
  { header, delimiter }: Table,
  english: string,
  chinese: string,
): Splice[] {
  const column = header.cells.length
  const title = insertCell(header, column, isChinese(header.line.content) ? chinese : english)
  if (!delimiter) return [title]
  return [title, insertCell(delimiter, Math.min(column, delimiter.cells.length), '---')]
}
