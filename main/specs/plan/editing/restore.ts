import { Findings } from '../../findings'
import { insertion, lineEndOf, type Splice } from '../../splice'
import type { TaskLayout } from '../layout'
import { headingOn } from '../markdown/headings'
import { labelKey } from '../markdown/inline'
import { scanLines, type Line } from '../markdown/lines'
import { rowsOf } from '../overview'
import type { Section } from '../section'
import { writeLike } from './rows'
import { ruleAfter } from './sections'
import { isBlank, type PlanSource } from './source'

/** Copies a task as it is written from an older version of the plan, next to the neighbours that it had there. */
export function restoreTask(source: PlanSource, old: PlanSource, id: string): PlanSource {
  const task = old.task(id)
  return source.with([
    rowSplice(source, old, task),
    ...recapSplices(source, old, task),
    ...(task.section ? [sectionSplice(source, old, task.section)] : []),
  ])
}

/** A section's lines, without the blank ones at its end. */
export function linesOfSection({ heading, body }: Section): Line[] {
  return [heading.line, ...body.slice(0, body.findLastIndex((line) => !isBlank(line)) + 1)]
}

export function sectionSplice(source: PlanSource, old: PlanSource, section: Section): Splice {
  const [oldLines, { lines }] = [scanLines(old.text).lines, scanLines(source.text)]
  const own = linesOfSection(section).map(({ raw }) => raw)
  const { number } = section.heading.line

  // Under a title such as "## Wave 2", it goes back under that title.
  const above = oldLines.slice(0, number - 1).findLast((line) => !isBlank(line))
  const isTitle = above && (headingOn(above)?.level ?? Infinity) < section.heading.level
  const title = isTitle ? lines.find(({ raw }) => raw === above.raw) : undefined
  const rule = ruleAfter(section, oldLines)
  const closing = rule ? ['', rule.raw] : []
  if (title) return source.below(title, ['', ...own, ...closing])

  const present = new Map(source.tasks.map((task) => [task.id, task.section]))
  const neighbours = old.tasks
    .flatMap((task) => {
      const now = present.get(task.id)
      return now && task.section ? { now, was: task.section.heading.line.number } : []
    })
    .sort((a, b) => a.was - b.was)
  const previous = neighbours.findLast(({ was }) => was < number)?.now
  const next = neighbours[0]?.now
  if (!previous && next) {
    const text = [...own, ...closing, '', ''].join(lineEndOf(source.text))
    return insertion(next.heading.line.start, text)
  }
  const last = (previous ? linesOfSection(previous) : lines).findLast((line) => !isBlank(line))
  if (!last) throw new RangeError('A plan has at least its table.')
  const divider = previous && ruleAfter(previous, lines)
  return source.below(last, [...(divider ? ['', divider.raw] : []), '', ...own])
}

function rowSplice(source: PlanSource, old: PlanSource, task: TaskLayout): Splice {
  const present = new Map(source.tasks.map((each) => [each.id, each.row]))
  const surviving = old.tasks.filter(({ id }) => present.has(id))
  const sameTable = surviving.filter(({ row }) => row.table === task.row.table)
  const candidates = sameTable.length > 0 ? sameTable : surviving
  const previous = candidates.findLast(({ row }) => row.line.number < task.row.line.number)
  const neighbour = present.get((previous ?? candidates[0])?.id ?? '') ?? source.tasks[0]?.row
  if (!neighbour) throw new RangeError('A plan has at least one task.')

  // Columns may have been added or moved since.
  const [oldHeader, { header }] = [task.row.table.header, neighbour.table]
  const cells = new Map(
    oldHeader.cells.map(({ text }, index) => [labelKey(text), task.row.cells[index]?.text]),
  )
  const texts = header.cells.map(({ text }) => cells.get(labelKey(text)) ?? '-')
  const line =
    header.line.raw === oldHeader.line.raw ? task.row.line.raw : writeLike(header, neighbour, texts)
  if (previous) return source.below(neighbour.line, [line])
  return insertion(neighbour.line.start, line + header.line.lineEnd)
}

/** Its rows in tables that only repeat the plan, each below the line that it followed. */
function recapSplices(source: PlanSource, old: PlanSource, task: TaskLayout): Splice[] {
  const [oldLines, { lines }] = [scanLines(old.text).lines, scanLines(source.text)]
  return rowsOf(task.id, oldLines, new Findings(old.file)).flatMap(({ line }) => {
    if (line.number === task.row.line.number) return []
    const above = lines.findLast(({ raw }) => raw === oldLines[line.number - 2]?.raw)
    return above ? source.below(above, [line.raw]) : []
  })
}
