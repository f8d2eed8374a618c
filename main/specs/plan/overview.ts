import { msg } from '#contract/message'
import { explained } from '../../system/problem'
import { quote, type Findings } from '../findings'
import { MAX_TASKS, overLimit } from '../limits'
import { boxOn } from './markdown/boxes'
import { headingOn } from './markdown/headings'
import { idKey, withoutMarkup } from './markdown/inline'
import { columnOf, type Column } from './markdown/labels'
import type { Line } from './markdown/lines'
import { isDelimiter, rowOn, type Cell, type Row } from './markdown/table'
import { unsafeId } from './task-id'

/** A table of tasks. Most plans have one; some have one for each wave. */
export interface Table {
  header: Row
  delimiter: Row | null
  rows: Row[]
  columns: Partial<Record<Column, number>>
}

export interface TaskRow extends Row {
  id: string
  table: Table
}

/** Leaves room for rows that are no tasks, and still stops early in a huge table. */
const MAX_ROWS = 2 * MAX_TASKS
const MAX_COLUMNS = 1000
const TOO_MANY_TASKS = overLimit('plan.tooManyTasks', MAX_TASKS)
const HEADER_EXAMPLE = '"| Wave | Task-ID | Status | Dependencies |"'

/** The rows that list the plan's tasks, by the key of their id and in the order of the file. */
export function readOverview(lines: Line[], findings: Findings): Map<string, TaskRow> {
  const tables = findTables(lines, findings)
  const rows = new Map<string, TaskRow>()
  for (const table of tables) {
    const isRecap = table.rows.every((row) => rows.has(idKey(idOf(row, table))))
    if (isRecap) continue
    for (const row of table.rows) addRow(rows, { ...row, id: idOf(row, table), table }, findings)
  }
  if (rows.size > 0) return rows
  findings.throwIfProblems()
  throw findings.fatal(tables[0]?.header.line.number ?? 1, explained('plan.emptyTable'))
}

export function cellOf(row: TaskRow, column: Column): Cell | undefined {
  const index = row.table.columns[column]
  return index === undefined ? undefined : row.cells[index]
}

function idOf(row: Row, { columns }: Table): string {
  const index = columns.id ?? columns.task
  return index === undefined ? '' : withoutMarkup(row.cells[index]?.text ?? '')
}

function findTables(lines: Line[], findings: Findings): Table[] {
  const tables: Table[] = []
  let withoutWaves: Row | undefined
  for (let index = 0; index < lines.length; index++) {
    const header = headerOn(lines[index])
    if (!header || !canBeHeader(header)) continue
    const columns = columnsOf(header)
    if (columns.id === undefined && columns.task === undefined) continue
    if (columns.wave === undefined) {
      withoutWaves ??= header
      continue
    }
    const table = readTable(lines, header, columns, findings)
    tables.push(table)
    index = (table.rows.at(-1) ?? header).line.number - 1
  }
  if (tables.length === 0) {
    const key = withoutWaves ? 'plan.noWaveColumn' : 'plan.noTable'
    throw findings.fatal(withoutWaves?.line.number ?? 1, explained(key, { header: HEADER_EXAMPLE }))
  }
  // If any table has an id column, tables that have only a "Task" column are not part of the plan.
  const withIds = tables.filter(({ columns }) => columns.id !== undefined)
  return withIds.length > 0 ? withIds : tables
}

/** An item or a task's name may have bars in it too. */
function canBeHeader({ line }: Row): boolean {
  return !boxOn(line) && (headingOn(line)?.level ?? 1) === 1
}

/**
 * Every line with a bar is tried as a header, so the cost is bounded by not splitting a line of
 * very many bars.
 */
function headerOn(line: Line | undefined): Row | null {
  const columns = line?.content.split(/[|｜]/, MAX_COLUMNS + 1).length ?? 0
  return columns > MAX_COLUMNS ? null : rowOn(line)
}

/** Whether a line would start a table of tasks. */
export function isTableHeader(line: Line): boolean {
  const header = headerOn(line)
  if (!header) return false
  const { wave, id, task } = columnsOf(header)
  return wave !== undefined && (id ?? task) !== undefined
}

/** Every row of a task: its own, and those in tables that only repeat the plan. */
export function rowsOf(id: string, lines: Line[], findings: Findings): Row[] {
  return findTables(lines, findings).flatMap((table) =>
    table.rows.filter((row) => idKey(idOf(row, table)) === idKey(id)),
  )
}

function columnsOf(header: Row): Table['columns'] {
  const columns: Table['columns'] = {}
  for (const [index, cell] of header.cells.entries()) {
    const column = columnOf(cell.text)
    if (column) columns[column] ??= index
  }
  return columns
}

/** Reads on over blank lines and comments, which people put between the waves. */
function readTable(
  lines: Line[],
  header: Row,
  columns: Table['columns'],
  findings: Findings,
): Table {
  const table: Table = { header, delimiter: null, rows: [], columns }
  const hasLeftEdge = (row: Row): boolean => row.line.content.trimStart().startsWith(row.separator)
  let afterGap = false
  for (let index = header.line.number; index < lines.length; index++) {
    const line = lines[index]
    if (line && !line.fenced && /^[\s|｜]*$/.test(line.content)) {
      afterGap = true
      continue
    }
    const row = rowOn(line)
    if (!row || /^\s*#/.test(row.line.content)) break
    if (afterGap && hasLeftEdge(header) && !hasLeftEdge(row)) break
    if (afterGap && isDelimiter(rowOn(lines[index + 1]))) break
    afterGap = false
    if (!isDelimiter(row)) table.rows.push(row)
    else if (table.rows.length === 0) table.delimiter ??= row
    if (table.rows.length > MAX_ROWS) throw findings.fatal(row.line.number, TOO_MANY_TASKS)
  }
  return table
}

function addRow(rows: Map<string, TaskRow>, row: TaskRow, findings: Findings): void {
  const { id } = row
  const line = row.line.number
  if (id === '') return findings.warn(line, explained('plan.rowWithoutId'))
  const earlier = rows.get(idKey(id))
  if (earlier) {
    const values = { id: quote(id), line: earlier.line.number }
    const message =
      earlier.id === id
        ? msg('plan.duplicateId', values)
        : msg('plan.duplicateIdAs', { ...values, spelling: quote(earlier.id) })
    return findings.problem(line, message, msg('plan.duplicateId.remedy'))
  }
  if (rows.size === MAX_TASKS) throw findings.fatal(line, TOO_MANY_TASKS)
  const unsafe = unsafeId(id)
  if (unsafe) findings.problem(line, unsafe)
  if (row.cells.slice(row.table.header.cells.length).some(({ text }) => text !== '')) {
    findings.warn(line, explained('plan.extraCells', { task: quote(id) }))
  }
  rows.set(idKey(id), row)
}
