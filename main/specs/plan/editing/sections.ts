import type { Splice } from '../../splice'
import type { TaskLayout } from '../layout'
import { headingOn } from '../markdown/headings'
import { scanLines, type Line } from '../markdown/lines'
import { headingLine, type NewTask } from '../render'
import type { Section } from '../section'
import { RULE } from '../sections'
import { isBlank, removal, type PlanSource } from './source'

/**
 * Adds a section below a task's section, or else below the last one, with a heading in the same
 * style.
 */
export function sectionBelow(
  source: PlanSource,
  neighbour: TaskLayout | undefined,
  task: Pick<NewTask, 'id' | 'name'>,
  body: string[],
): Splice {
  const { lines } = scanLines(source.text)
  const above = neighbour?.section ?? source.tasks.findLast(({ section }) => section)?.section
  const heading = headingLine(above ? headingPrefix(above) : '### ', task)
  const own = above ? [above.heading.line, ...above.body] : lines
  const last = own.findLast((line) => !isBlank(line))
  if (!last) throw new RangeError('A plan has at least its table.')
  const rule = above && ruleAfter(above, lines)
  return source.below(last, [...(rule ? ['', rule.raw] : []), '', heading, ...body])
}

/** The task's section, which is first added if it has none. */
export function withSection(source: PlanSource, id: string): [PlanSource, Section] {
  const { section } = source.task(id)
  if (section) return [source, section]
  const grown = source.with([sectionBelow(source, undefined, { id, name: '' }, [])])
  const added = grown.task(id).section
  if (!added) throw new RangeError(`The section of ${id} was not added.`)
  return [grown, added]
}

/**
 * Removes a section and the blank lines above it. Its closing `---` goes too, unless the section
 * above needs it.
 */
export function sectionRemoval(section: Section, lines: Line[]): Splice[] {
  const { heading, body } = section
  const above = lines.slice(0, heading.line.number - 1).findLast((line) => !isBlank(line))
  const isSetOff = !above || RULE.test(above.content) || headingOn(above) !== null
  const rule = isSetOff ? ruleAfter(section, lines) : undefined
  const last = rule ?? body.findLast((line) => !isBlank(line)) ?? heading.line
  return lines.slice(above?.number ?? 0, last.number).map(removal)
}

export function ruleAfter({ heading, body }: Section, lines: Line[]): Line | undefined {
  const next = lines[heading.line.number + body.length]
  return next && RULE.test(next.content) ? next : undefined
}

function headingPrefix({ heading }: Section): string {
  const label = heading.labelled ? /(?:task|任务|任務)\s*[:：]\s*/i.exec(heading.text)?.[0] : ''
  return `${'#'.repeat(heading.level)} ${label ?? ''}`
}
