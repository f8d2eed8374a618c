import type { ItemAddress } from '#contract/plan-edit'
import { explained } from '../../../system/problem'
import { Findings, quote } from '../../findings'
import { numberOf } from '../dependencies'
import { editTasks } from './edit'
import type { TaskLayout } from '../layout'
import { idKey } from '../markdown/inline'
import { scanLines } from '../markdown/lines'
import type { Task } from '../model'
import { rowsOf } from '../overview'
import { sectionBody, WORDS, type NewTask } from '../render'
import { makeTaskId, unsafeId } from '../task-id'
import { findItem, indentOf, linesOfItem, planBullet } from './items'
import { rowBeside } from './rows'
import { sectionBelow, sectionRemoval } from './sections'
import { PlanSource, removal } from './source'

/** Beyond this, a number in an id is a date or a ticket, and not a count. */
const MAX_COUNTED = 99_999

export function nextTaskId(source: PlanSource, name: string): string {
  const numbers = source.tasks.map(({ id }) => numberOf(id) ?? 0)
  const taken = new Set(numbers)
  let next = Math.max(0, ...numbers.filter((number) => number <= MAX_COUNTED)) + 1
  while (taken.has(next)) next++
  return makeTaskId(next, name)
}

/** Adds a task's row, last in its wave, and its section. Its dependencies are written later. */
export function addTask(source: PlanSource, task: NewTask): PlanSource {
  assertFreeId(source, task.id)
  const neighbour =
    source.tasks.findLast(({ wave }) => wave === task.wave) ??
    source.tasks.findLast(({ wave }) => wave < task.wave) ??
    source.tasks[0]
  if (!neighbour) throw new RangeError('A plan has at least one task.')
  return insertTask(source, neighbour, task, sectionBody(task, source.language, planBullet(source)))
}

/** Moves items, as they are written and under the same labels, to a new task below the old one. */
export function splitTask(
  source: PlanSource,
  old: Task,
  part: { id: string; name: string; items: ItemAddress[] },
): PlanSource {
  const found = part.items.map((address) => findItem(source, old.id, address))
  const places = [...new Map(found.map((each) => [each.index, each])).values()]
  places.sort((a, b) => a.index - b.index)
  const indexes = places.map(({ index }) => index)
  const label = WORDS[source.language].checklist
  const moved = places.map(({ section, index }) => linesOfItem(section, index))
  const groups = places.map(({ item }) => item.heading ?? label)
  const items = moved.flatMap((lines, at) => {
    const indent = new RegExp(`^\\s{0,${lines[0] ? indentOf(lines[0]) : 0}}`)
    const heading = groups[at] === groups[at - 1] ? [] : ['', `**${groups[at]}**:`]
    return [...heading, ...lines.map(({ raw }) => raw.replace(indent, ''))]
  })
  const task: NewTask = {
    ...old,
    id: part.id,
    name: part.name,
    status: old.status === 'completed' ? 'completed' : 'pending',
    description: '',
    checklist: [],
  }
  const body = [...sectionBody(task, source.language), ...items]
  // The new section comes first, so that it ends the old one even if that is left without items.
  const grown = insertTask(source, source.task(old.id), task, body)
  const kept = grown.task(old.id).section
  return grown.with(indexes.flatMap((index) => (kept ? linesOfItem(kept, index) : [])).map(removal))
}

export function deleteTask(source: PlanSource, id: string): PlanSource {
  const { section, row } = source.task(id)
  if (source.tasks.length === 1)
    throw source.refusal(explained('edit.onlyTask', { task: id }), row.line.number)
  const { lines } = scanLines(source.text)
  const rows = rowsOf(id, lines, new Findings(source.file)).map(({ line }) => removal(line))
  return source.with([...rows, ...(section ? sectionRemoval(section, lines) : [])])
}

function insertTask(
  source: PlanSource,
  neighbour: TaskLayout,
  task: NewTask,
  body: string[],
): PlanSource {
  const { id, status = 'pending' } = task
  const grown = source.with([
    rowBeside(source, neighbour, task),
    sectionBelow(source, neighbour, task, body),
  ])
  if (status === 'pending') return grown
  // The table may have no column for it yet.
  return new PlanSource(editTasks(grown.text, source.file, [{ id, status }]), source.file)
}

function assertFreeId(source: PlanSource, id: string): void {
  const unsafe = unsafeId(id)
  if (unsafe) throw source.badInput(unsafe)
  const holder = source.tasks.find((task) => idKey(task.id) === idKey(id))
  if (!holder) return
  throw source.refusal(
    explained('edit.idTaken', { task: quote(holder.id) }),
    holder.row.line.number,
  )
}
