import type { TaskStatus } from '#contract/progress'
import { applySplices, type Splice } from '../../splice'
import { valueOf, type TaskLayout } from '../layout'
import { appendColumn, insertCell } from '../markdown/table'
import { cellOf, type Table } from '../overview'
import { analyzePlan } from '../parse'
import { readStatusText, StatusWriter } from '../status-words'

export { moveTask, type Move } from './move'

export interface TaskEdit {
  id: string
  status?: TaskStatus
  /** By the item's index in the task's checklist. */
  ticks?: Map<number, boolean>
}

/**
 * Sets statuses and ticks, and changes no other byte. Unknown ids and indexes are ignored, since the
 * plan may have been edited by hand meanwhile. Of two edits to one thing, the later wins.
 */
export function editTasks(text: string, file: string, edits: TaskEdit[]): string {
  const tasks = analyzePlan(text, file).layouts
  const statuses = new Map<string, TaskStatus>()
  const ticks = new Map<string, Map<number, boolean>>()
  for (const edit of edits) {
    if (edit.status) statuses.set(edit.id, edit.status)
    if (edit.ticks) ticks.set(edit.id, new Map([...(ticks.get(edit.id) ?? []), ...edit.ticks]))
  }
  return applySplices(text, [
    ...statusSplices(tasks, statuses),
    ...tasks.flatMap((task) => tickSplices(task, ticks.get(task.id))),
  ])
}

function tickSplices({ section }: TaskLayout, ticks: Map<number, boolean> | undefined): Splice[] {
  return [...(ticks ?? [])].flatMap(([index, checked]) => {
    const mark = section?.marks[index]
    if (!mark || section.items[index]?.checked === checked) return []
    return [{ ...mark, text: checked ? 'x' : ' ' }]
  })
}

function statusSplices(tasks: TaskLayout[], statuses: Map<string, TaskStatus>): Splice[] {
  if (statuses.size === 0) return []
  const header = tasks[0]?.row.table.header.line.content ?? ''
  const writer = new StatusWriter(tasks.map(statusText), header)
  const growing = tablesToGrow(tasks, statuses)
  const splices = [...growing].flatMap((table) => appendColumn(table, 'Status', '状态'))

  for (const task of tasks) {
    const status = statuses.get(task.id)
    const { row } = task
    if (growing.has(row.table)) {
      const text = writer.write(status ?? currentStatus(task))
      splices.push(insertCell(row, row.table.header.cells.length, text))
    }
    if (!status) continue

    const cell = cellOf(row, 'status')
    const column = row.table.columns.status
    if (!cell && column !== undefined && status !== currentStatus(task)) {
      splices.push(insertCell(row, column, writer.write(status)))
    }
    for (const span of [cell, task.section?.fields.status]) {
      if (span) splices.push({ ...span, text: writer.rewrite(span.text, status) })
    }
  }
  return splices
}

/** The tables that need a Status column added, in order to hold a new status. */
function tablesToGrow(tasks: TaskLayout[], statuses: Map<string, TaskStatus>): Set<Table> {
  const changing = tasks.filter((task) => {
    const status = statuses.get(task.id)
    return status !== undefined && status !== currentStatus(task)
  })
  const tables = changing.map(({ row }) => row.table)
  return new Set(tables.filter(({ columns }) => columns.status === undefined))
}

function statusText(task: TaskLayout): string {
  return valueOf(task, 'status').text
}

function currentStatus(task: TaskLayout): TaskStatus {
  return readStatusText(statusText(task)).status
}
