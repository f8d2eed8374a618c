import { msg } from '#contract/message'
import { quote, type Findings } from '../findings'
import { boxOn } from './markdown/boxes'
import {
  asTaskHeading,
  chooseTaskHeadings,
  headingOn,
  looksLikeTask,
  type TaskHeading,
} from './markdown/headings'
import { idKey } from './markdown/inline'
import { fieldOf } from './markdown/labels'
import type { Line } from './markdown/lines'
import { readSection, type Section } from './section'

export const RULE = /^\s{0,3}(?:-{3,}|\*{3,}|_{3,})\s*$/

/** Cuts the plan into its tasks' sections, by the key of their id, and reports what is left over. */
export function readSections(
  lines: Line[],
  isKnown: (id: string) => boolean,
  findings: Findings,
): Map<string, Section> {
  const headings = new Map<Line, TaskHeading>()
  for (const line of lines) {
    const heading = headingOn(line)
    if (heading) headings.set(line, asTaskHeading(heading, isKnown))
  }
  const starts = new Set(chooseTaskHeadings([...headings.values()], isKnown, findings).values())

  const sections = new Map<string, Section>()
  for (const { heading, body } of cutIntoBlocks(lines, headings, starts)) {
    if (heading && starts.has(heading)) {
      sections.set(idKey(heading.id), readSection(heading, body, findings))
    } else if (heading && looksLikeTask(heading) && !isKnown(heading.id)) {
      reportUnlisted(heading, body, findings)
    } else {
      reportStrayItems(body, findings)
    }
  }
  return sections
}

interface Block {
  heading: TaskHeading | null
  body: Line[]
}

function cutIntoBlocks(
  lines: Line[],
  headings: Map<Line, TaskHeading>,
  starts: Set<TaskHeading>,
): Block[] {
  let block: Block = { heading: null, body: [] }
  const blocks = [block]
  let hasItems = false
  for (const line of lines) {
    const heading = headings.get(line)
    // A rule between a task's text and its checklist is only decoration.
    const endsBlock = heading
      ? !isSubheading(heading, block.heading, starts)
      : hasItems && RULE.test(line.content)
    if (endsBlock) {
      block = { heading: heading ?? null, body: [] }
      blocks.push(block)
      hasItems = false
    } else {
      block.body.push(line)
      hasItems ||= boxOn(line) !== null
    }
  }
  return blocks
}

function isSubheading(
  heading: TaskHeading,
  parent: TaskHeading | null,
  starts: Set<TaskHeading>,
): boolean {
  if (!parent || starts.has(heading) || heading.labelled) return false
  if (!starts.has(parent) && (!looksLikeTask(parent) || looksLikeTask(heading))) return false
  if (heading.level > parent.level) return true
  return heading.level === parent.level && fieldOf(heading.text) !== undefined
}

function reportUnlisted(heading: TaskHeading, body: Line[], findings: Findings): void {
  const message = msg('plan.noRow', { task: quote(heading.id) })
  const remedy = msg('plan.noRow.remedy')
  if (body.some((line) => boxOn(line))) findings.problem(heading.line.number, message, remedy)
  else findings.warn(heading.line.number, message, remedy)
}

function reportStrayItems(body: Line[], findings: Findings): void {
  const [first, ...others] = body.filter((line) => boxOn(line))
  if (!first) return
  findings.warn(
    first.number,
    others.length === 0 ? msg('item.outside') : msg('item.severalOutside', { more: others.length }),
    msg('item.outside.remedy'),
  )
}
