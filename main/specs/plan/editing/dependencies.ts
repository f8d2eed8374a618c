import { insertion, type Splice } from '../../splice'
import { DependencyResolver, splitReferences } from '../dependencies'
import { valueOf, type TaskLayout } from '../layout'
import type { Span } from '../markdown/inline'
import { appendColumn, insertCell } from '../markdown/table'
import { cellText } from '../one-line'
import { cellOf, type Table } from '../overview'
import type { PlanSource } from './source'

/** Each task's dependencies, as full ids. */
export type Graph = Map<string, string[]>

/** The ids that some references stand for, or null if one of them names nothing. */
type ResolveReferences = (references: string) => string[] | null

const NOTE = /[(（][^()（）]*[)）]/g
/** A comma or the like, unless it is inside a note. */
const SEPARATOR = /[(（][^()（）]*[)）]|([,;，；、]\s*|<br ?\/?>)/gi

/**
 * Rewrites the plan's dependencies to match `wanted`, keeping the existing references that are
 * still right. A task that it does not name stays as it is written.
 */
export function writeDependencies(source: PlanSource, wanted: Graph): PlanSource {
  const resolver = new DependencyResolver(source.tasks)
  const splices: Splice[] = []
  const lacking = new Map<TaskLayout, string>()

  for (const task of source.tasks) {
    if (!wanted.has(task.id)) continue
    const ids = new Set(wanted.get(task.id))
    const meaning: ResolveReferences = (references) => {
      const groups = splitReferences(references).map((each) => resolver.resolve(each, task))
      return groups.every((group) => group !== null) ? groups.flat() : null
    }
    const written = valueOf(task, 'dependencies').text
    if (says(written, ids, meaning)) continue

    const cell = cellOf(task.row, 'dependencies')
    const field = task.section?.fields.dependencies
    const column = task.row.table.columns.dependencies
    for (const span of [cell, field]) {
      if (span && !says(span.text, ids, meaning)) splices.push(rewrite(span, ids, meaning))
    }
    const listed = [...ids].join(', ')
    if (!cell && column !== undefined) splices.push(insertCell(task.row, column, listed))
    else if (!cell && !field) lacking.set(task, listed)
  }
  // A new column copies the sections' dependency lines, so those lines are updated first.
  const byId = new Map([...lacking].map(([{ id }, listed]) => [id, listed]))
  return addColumns(source.with(splices), byId)
}

function says(references: string, ids: Set<string>, meaning: ResolveReferences): boolean {
  const meant = meaning(references)
  return meant !== null && new Set(meant).size === ids.size && meant.every((id) => ids.has(id))
}

function rewrite(span: Span, ids: Set<string>, meaning: ResolveReferences): Splice {
  const entries = entriesOf(span.text).map((entry) => {
    const meant = meaning(entry.text) ?? []
    const holds = meant.length > 0 && meant.every((id) => ids.has(id))
    return { ...entry, meant, holds }
  })
  const separator = entries[1]?.separator ?? ', '
  const covered = new Set(entries.flatMap(({ holds, meant }) => (holds ? meant : [])))
  const takeMissing = (candidates: Iterable<string>): string => {
    const missing = [...candidates].filter((id) => ids.has(id) && !covered.has(id))
    for (const id of missing) covered.add(id)
    return missing.join(separator)
  }

  const kept = entries.map((entry) => {
    if (entry.holds) return entry
    // Missing ids replace "none" or shorthand that no longer resolves, and keep the note that
    // follows it.
    const writtenOut = takeMissing(entry.meant.length > 0 ? new Set(entry.meant) : ids)
    const notes = entry.text.match(NOTE) ?? []
    return { ...entry, text: writtenOut && [writtenOut, ...notes].join(' ') }
  })
  const text = [...kept, { separator, text: takeMissing(ids) }]
    .filter((entry) => entry.text !== '')
    .map((entry, index) => (index === 0 ? '' : entry.separator) + entry.text)
    .join('')
  return span.text === '' ? insertion(span.start, text) : { ...span, text: text || '-' }
}

/** Each entry of a list, with the separator before it. */
function entriesOf(list: string): { separator: string; text: string }[] {
  const entries = []
  let separator = ''
  let from = 0
  for (const match of list.matchAll(SEPARATOR)) {
    if (match[1] === undefined) continue
    entries.push({ separator, text: list.slice(from, match.index) })
    separator = match[1]
    from = match.index + separator.length
  }
  return [...entries, { separator, text: list.slice(from) }]
}

function addColumns(source: PlanSource, lacking: Map<string, string>): PlanSource {
  if (lacking.size === 0) return source
  const tables = new Set<Table>()
  for (const { id, row } of source.tasks) if (lacking.has(id)) tables.add(row.table)
  const cells = source.tasks
    .filter(({ row }) => tables.has(row.table))
    .map((task) => {
      const text = lacking.get(task.id) ?? cellText(valueOf(task, 'dependencies').text)
      return insertCell(task.row, task.row.table.header.cells.length, text || '-')
    })
  const headers = [...tables].flatMap((table) => appendColumn(table, 'Dependencies', '依赖'))
  return source.with([...headers, ...cells])
}
