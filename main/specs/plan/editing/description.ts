import assert from 'node:assert'
import { diffArrays } from 'diff'
import { explained } from '../../../system/problem'
import { Findings } from '../../findings'
import { insertion, lineEndOf, type Splice } from '../../splice'
import { mergeEdits } from '../../three-way'
import { scanLines, type Line } from '../markdown/lines'
import type { Task } from '../model'
import { parsePlan } from '../parse'
import { escapedLines, headingLine } from '../render'
import { briefLine, isBareLabel, isFieldLine, readSection, type Section } from '../section'
import { linesOfItem } from './items'
import { withSection } from './sections'
import { isBlank, removal, type PlanSource } from './source'

const textOf = (line: Line) => briefLine(line, null)
const isEmpty = (line: Line) => !line.fenced && line.content.trim() === ''
const isRuleOrEmpty = (line: Line) => !line.fenced && /^[\s*_-]*$/.test(line.content)

/** What a task's section says in words: all but its fields, its checklist and its log. */
export function descriptionOf(task: Task): string {
  return proseLines(sectionOf(task)).map(textOf).join('\n')
}

/** Reads a task's description again, for what each of its lines is. */
export function sectionOf(task: Task): Section {
  const [line, ...body] = scanLines(`${headingLine('# ', task)}\n${task.description}`).lines
  assert(line)
  const { id, name } = task
  const heading = { line, level: 1, text: line.content, id, name, labelled: false, setOff: true }
  return readSection(heading, body, new Findings(''))
}

/** Lines that stay keep their bytes and their places, so a note below the checklist stays below it. */
export function setDescription(
  plan: PlanSource,
  task: Task,
  { was, text }: { was: string; text: string },
): PlanSource {
  const merged = mergeEdits(was, text.replace(/^\s*\n/, '').trimEnd(), descriptionOf(task))
  if (merged === undefined)
    throw plan.refusal(explained('edit.descriptionChanged', { task: task.id }), task.line)
  if (merged === descriptionOf(task)) return plan

  const [source, section] = withSection(plan, task.id)
  const old = proseLines(section)
  const wanted = merged === '' ? [] : escapedLines(merged)
  const edited = source.with(
    old.length > 0 ? lineSplices(source, old, wanted) : [firstDescription(source, section, wanted)],
  )
  const after = parsePlan(edited.text, edited.file).tasks.find(({ id }) => id === task.id)
  const items = ({ checklist }: Task) => checklist.map(({ text, verify }) => [text, verify]).join()
  if (!after || items(after) !== items(task)) throw plan.refusal(explained('edit.movesItems'))
  return edited
}

function proseLines(section: Section): Line[] {
  const { outsideLog, itemLines, mentions } = section
  const checklist = new Set(itemLines.flatMap((_line, index) => linesOfItem(section, index)))
  // A label directly above items belongs to the checklist.
  let below: Line | undefined
  for (const line of outsideLog.filter((each) => !isEmpty(each)).reverse()) {
    if (below && checklist.has(below) && isBareLabel(line)) checklist.add(line)
    below = line
  }
  const mentioning = new Set(mentions.flatMap(({ form, line }) => (form === 'clause' ? [] : line)))
  const lines = outsideLog
    .filter((line) => !checklist.has(line) && !mentioning.has(line) && !isFieldLine(line))
    .filter((line, index, all) => !isEmpty(line) || !isEmpty(all[index - 1] ?? line))
  const isText = (line: Line) => !isRuleOrEmpty(line)
  return lines.slice(Math.max(0, lines.findIndex(isText)), lines.findLastIndex(isText) + 1)
}

function lineSplices(
  source: PlanSource,
  old: Line[],
  wanted: ReturnType<typeof escapedLines>,
): Splice[] {
  const lineEnd = lineEndOf(source.text)
  // A line that leaves its code fence must be written again, or it could be read as an item.
  const changes = diffArrays(
    old.map((line) => `${line.fenced} ${textOf(line)}`),
    wanted.map(({ fenced, typed }) => `${fenced} ${typed}`),
  )
  const splices: Splice[] = []
  let [oldAt, wantedAt] = [0, 0]
  let replaced: Line | undefined
  for (const { added, removed, count } of changes) {
    const taken = old.slice(oldAt, oldAt + count)
    if (added) {
      const lines = wanted.slice(wantedAt, wantedAt + count).map(({ written }) => written)
      const above = replaced ? undefined : old[oldAt - 1]
      const start = (replaced ?? old[0])?.start ?? 0
      splices.push(
        above ? source.below(above, lines) : insertion(start, [...lines, ''].join(lineEnd)),
      )
    }
    // A line that holds only a comment shows as empty, and is not the editor's to remove.
    if (removed)
      splices.push(...taken.filter((line) => !isEmpty(line) || isBlank(line)).map(removal))
    replaced = removed ? taken[0] : undefined
    if (!added) oldAt += count
    if (!removed) wantedAt += count
  }
  return splices
}

/** It goes below the fields with which the section opens. */
function firstDescription(
  source: PlanSource,
  { heading, body, mentions }: Section,
  wanted: ReturnType<typeof escapedLines>,
): Splice {
  const isField = (line: Line) =>
    (isFieldLine(line) && !isBareLabel(line)) ||
    mentions.some((mention) => mention.line === line && mention.form !== 'clause')
  const end = body.findIndex((line) => !isBlank(line) && !isField(line))
  const above = body.slice(0, end === -1 ? undefined : end).findLast(isField) ?? heading.line
  const next = body[above.number - heading.line.number]
  const lines = wanted.map(({ written }) => written)
  return source.below(above, ['', ...lines, ...(next && !isBlank(next) ? [''] : [])])
}
