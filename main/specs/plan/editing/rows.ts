import { displayWidth } from '../../../system/display-width'
import { insertion, type Splice } from '../../splice'
import { valueOf, type TaskLayout } from '../layout'
import type { Row } from '../markdown/table'
import { cellText } from '../one-line'
import { cellOf } from '../overview'
import type { NewTask } from '../render'
import { StatusWriter } from '../status-words'
import { rewriteWaveText } from '../wave-text'
import type { PlanSource } from './source'

/** Adds a row next to a task's, written like it and without dependencies. */
export function rowBeside(source: PlanSource, neighbour: TaskLayout, task: NewTask): Splice {
  const { row } = neighbour
  const { header, columns } = row.table
  const statuses = source.tasks.map((each) => valueOf(each, 'status').text)
  const waveText = cellOf(row, 'wave')?.text.split(/[(（]/, 1)[0]?.trim() ?? '0'
  const taskColumn = columns.id === undefined ? undefined : columns.task
  const values = new Map([
    [columns.name ?? taskColumn ?? columns.summary, cellText(task.name)],
    [columns.id ?? columns.task, task.id],
    [columns.wave, rewriteWaveText(waveText, task.wave)],
    [
      columns.status,
      new StatusWriter(statuses, header.line.content).write(task.status ?? 'pending'),
    ],
  ])
  const cells = header.cells.map((_, index) => values.get(index) ?? '-')
  const line = writeLike(header, row, cells)
  if (task.wave >= neighbour.wave) return source.below(row.line, [line])
  return insertion(row.line.start, line + header.line.lineEnd)
}

/** Measuring a text's width takes time that grows with the square of its length. */
const MAX_ALIGNED_LENGTH = 2000

/**
 * Formats a row with the header's bars and padding, and with its column widths if the table is
 * aligned.
 */
export function writeLike(header: Row, example: Row, texts: string[]): string {
  const { content, start } = header.line
  const isAligned =
    [content, example.line.content, ...texts].every(({ length }) => length <= MAX_ALIGNED_LENGTH) &&
    displayWidth(content) === displayWidth(example.line.content)
  let line = ''
  let position = 0
  for (const [index, cell] of header.cells.entries()) {
    const text = texts[index] ?? ''
    const padding = content.slice(cell.end - start, (cell.bar ?? cell.end) - start)
    const room = isAligned && cell.bar !== null ? displayWidth(cell.text + padding) : 0
    const spaces = Math.max(room && room - displayWidth(text), Math.min(padding.length, 1))
    line += content.slice(position, cell.start - start) + text + ' '.repeat(spaces)
    position = (cell.bar ?? cell.end) - start
  }
  return line + content.slice(position).trimEnd()
}
