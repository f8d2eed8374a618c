import { type ItemAddress, type PlanOperation } from '#contract/plan-edit'
import { explained } from '../../../system/problem'
import { quote } from '../../findings'
import type { Splice } from '../../splice'
import { boxOn } from '../markdown/boxes'
import { trimmedSpan } from '../markdown/inline'
import type { Line } from '../markdown/lines'
import type { Item } from '../model'
import { lineText } from '../one-line'
import { itemLine, WORDS, type NewItem } from '../render'
import type { Section } from '../section'
import { RULE } from '../sections'
import { withSection } from './sections'
import { isBlank, removal, type PlanSource } from './source'

type ItemEdit = Omit<Extract<PlanOperation, { op: 'edit_item' }>, 'op'>

const MARKS = { open: ' ', done: 'x', skipped: '-' }

export function addItem(plan: PlanSource, task: string, typed: NewItem): PlanSource {
  const [source, section] = withSection(plan, task)
  const { itemLines, checklistLabel, heading } = section
  const item = { ...typed, text: requireText(source, typed.text) }
  const last = linesOfItem(section, itemLines.length - 1).at(-1)
  const bulletedLine = (bullet: string) => itemLine(bullet, item, source.language)
  if (last) return source.with([source.below(last, [bulletedLine(nextBullet(itemLines))])])
  const line = bulletedLine(planBullet(source))
  if (checklistLabel) return source.with([source.below(checklistLabel, [line])])
  const label = `**${WORDS[source.language].checklist}**:`
  const lastText = section.outsideLog.findLast((each) => !isBlank(each) && !RULE.test(each.content))
  return source.with([source.below(lastText ?? heading.line, ['', label, line])])
}

export function editItem(source: PlanSource, edit: ItemEdit): PlanSource {
  const { section, index, item, line } = findItem(source, edit.task, edit)
  const mark = boxOn(line)?.mark
  const splices: Splice[] = []
  if (mark && edit.state && edit.state !== stateOf(item)) {
    splices.push({ ...mark, text: MARKS[edit.state] })
  }
  if (edit.text !== undefined && edit.text !== edit.was) {
    const end = line.content.trimEnd().length
    const start = end - item.text.length
    const space = /\s/.test(line.content.charAt(start - 1)) ? '' : ' '
    const text = space + requireText(source, edit.text)
    splices.push({ start: line.start + start, end: line.start + end, text })
    splices.push(...(section.wrappedLines[index] ?? []).map(textRemoval))
  }
  return source.with(splices)
}

/** A comment beside the text stays. */
function textRemoval(line: Line): Splice {
  const { content, raw, start } = line
  return content === raw ? removal(line) : { ...trimmedSpan(content, start), text: '' }
}

export function deleteItem(source: PlanSource, edit: ItemEdit): PlanSource {
  const { section, index } = findItem(source, edit.task, edit)
  return source.with(linesOfItem(section, index).map(removal))
}

/** An item's line and the details indented below it. Boxes below it are items of their own. */
export function linesOfItem(section: Section, index: number): Line[] {
  const { heading, body, itemLines, wrappedLines } = section
  const first = itemLines[index]
  if (!first) return []
  const from = first.number - heading.line.number - 1
  let until = from + 1 + (wrappedLines[index]?.length ?? 0)
  let inFence = false
  for (let at = until, line = body[at]; line; line = body[++at]) {
    if (isBlank(line)) continue
    const isDetail = indentOf(line) > indentOf(first) && !boxOn(line) && !isHiddenStart(line)
    if (!isDetail && !(inFence && line.fenced)) break
    inFence = line.fenced
    until = at + 1
  }
  return body.slice(from, until)
}

/** The bullet that the plan's items have, where a section has none to follow. */
export function planBullet(source: PlanSource): string {
  const line = source.tasks.find(({ section }) => section?.itemLines[0])?.section?.itemLines[0]
  return /^\s*([-*+•] )/.exec(line?.content ?? '')?.[1] ?? '- '
}

export function indentOf({ raw }: Line): number {
  return raw.search(/\S/)
}

/** A comment may run on over lines that are not indented, and must not be cut in two. */
function isHiddenStart({ raw, content, fenced }: Line): boolean {
  return !fenced && content === '' && raw.includes('<!--')
}

/** The bullet for a new item: that of the last top-level item, incremented if it is a number. */
function nextBullet(itemLines: Line[]): string {
  const last = itemLines.reduce((outer, line) => (indentOf(line) <= indentOf(outer) ? line : outer))
  const bullet = last.content.slice(0, last.content.search(/[[［【]/))
  return bullet.replace(/\d+/, (number) => String(Number(number) + 1))
}

export function findItem(
  source: PlanSource,
  task: string,
  { was, twin = { nth: 0, of: 1 } }: ItemAddress,
): { section: Section; index: number; item: Item; line: Line } {
  const { section, row } = source.task(task)
  const alike = (section?.items ?? []).flatMap(({ text, wrapped }, index) =>
    (wrapped ? `${text} ${wrapped}` : text) === was ? index : [],
  )
  const index = (alike.length === twin.of ? alike[twin.nth] : undefined) ?? -1
  const [item, line] = [section?.items[index], section?.itemLines[index]]
  if (section && item && line) return { section, index, item, line }
  const key = alike.length === 0 ? 'edit.itemGone' : 'edit.itemAmbiguous'
  throw source.refusal(explained(key, { task, text: quote(was) }), row.line.number)
}

function stateOf({ checked, skipped }: Item): keyof typeof MARKS {
  if (checked) return 'done'
  return skipped ? 'skipped' : 'open'
}

function requireText(source: PlanSource, text: string): string {
  const written = lineText(text)
  if (written === '') throw source.badInput(explained('edit.emptyItem'))
  return written
}
