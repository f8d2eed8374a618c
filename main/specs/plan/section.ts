import { msg } from '#contract/message'
import { explained, type Explanation } from '../../system/problem'
import type { Findings } from '../findings'
import { linesOfItem, partsOfItem, wrappedLines } from './item-body'
import { boxOn, formatBox, type BoxLine } from './markdown/boxes'
import { headingOn, type TaskHeading } from './markdown/headings'
import { trimmedSpan, withoutMarkup, type Span } from './markdown/inline'
import { fieldOf, type Field } from './markdown/labels'
import { trimBlankLines, type Line } from './markdown/lines'
import type { Item } from './model'
import { readMentions, type Mention } from './requirement-mentions'
import { findVerify, mentionsVerify } from './verify'

export interface Section {
  heading: TaskHeading
  /** The lines below the heading. */
  body: Line[]
  /** The body without its execution log. */
  outsideLog: Line[]
  name: string
  items: Item[]
  /** The line of each item. */
  itemLines: Line[]
  /** The lines onto which each item's text wraps. */
  wrappedLines: Line[][]
  checklistLabel?: Line
  mentions: Mention[]
  /** The inside of each item's box. */
  marks: Span[]
  /** The values of lines such as `**Status**: pending`. */
  fields: Partial<Record<Field, Span & { line: number }>>
  description: string
}

interface Label {
  kind: 'heading' | 'bold' | 'bullet'
  text: string
  field: Field | undefined
  value: Span
}

const BOLD_LABEL = /^\s*([-*+]\s+)?(\*\*|__)((?:[^*_]|(?<=[a-z])_(?=[a-z])){1,80})\2(?:\s*[:：])?/
const PLAIN_LABEL = /^()()(\p{L}[\p{L} ]{0,20})[:：]/u
const PLAIN_FIELDS: Field[] = ['profile', 'agent', 'sealedTests', 'bestOf']

/** Reads the lines below one task's heading. */
export function readSection(heading: TaskHeading, body: Line[], findings: Findings): Section {
  const section: Section = {
    heading,
    body,
    outsideLog: [],
    name: heading.name,
    items: [],
    itemLines: [],
    wrappedLines: [],
    mentions: [],
    marks: [],
    fields: {},
    description: '',
  }
  const warnNotScored = ({ number }: Line, { message: cause, remedy }: Explanation) =>
    findings.warn(number, msg('item.notScored', { cause }), remedy)
  const brief: string[] = []
  let subheading: string | null = null
  let group: string | null = null
  let inLog = false

  /** The lines of the last item, if a command was found in it. */
  let verified = new Set<Line>()

  for (const [index, line] of body.entries()) {
    const box = boxOn(line)
    const label = box ? null : labelOn(line)
    if (label && endsLog(label)) inLog = label.field === 'log'
    if (inLog) {
      if (box) warnNotScored(line, explained('item.inLog'))
      continue
    }
    section.outsideLog.push(line)
    if (box?.text === '') {
      warnNotScored(line, explained('item.empty'))
      continue
    }

    if (box) {
      const below = linesOfItem(body, index)
      const item = itemOf(box, below, group)
      const wrapped = wrappedLines(below, isFieldLine)
      if (wrapped.length > 0) item.wrapped = wrapped.map(({ content }) => content.trim()).join(' ')
      section.wrappedLines.push(wrapped)
      verified = new Set(item.verify ? [line, ...below] : [])
      section.items.push(item)
      section.itemLines.push(line)
      section.marks.push(box.mark)
    } else if (label?.field === 'checklist') {
      // Labels above the checklist, such as a list of documents to read, do not group its items.
      if (label.kind === 'heading') subheading = null
      group = subheading
      section.checklistLabel ??= line
    } else if (label?.field && label.value.text !== '') {
      section.fields[label.field] ??= { ...label.value, line: line.number }
    } else if (
      label &&
      !verified.has(line) &&
      (label.kind !== 'bullet' || label.value.text === '')
    ) {
      if (label.kind === 'heading') subheading = label.text
      group = label.text
    } else if (isQuotedBox(line)) {
      warnNotScored(line, explained('item.quoted'))
    }
    if (mentionsVerify(line.content) && !verified.has(line))
      findings.warn(line.number, explained('item.strayVerify'))
    brief.push(briefLine(line, box))
  }
  section.description = trimBlankLines(brief, /^[\s*_-]*$/).join('\n')
  section.mentions = readMentions(section.outsideLog)
  return section
}

/** Whether a line would be read as one of a task's fields, or would start its log or checklist. */
export function isFieldLine(line: Line): boolean {
  return labelOn(line)?.field !== undefined
}

/** A sub-heading, or a bold label with nothing beside it. */
export function isBareLabel(line: Line): boolean {
  return labelOn(line)?.value.text === ''
}

function labelOn(line: Line): Label | null {
  const heading = headingOn(line)
  if (heading) {
    const text = withoutColon(withoutMarkup(heading.text))
    return { kind: 'heading', text, field: fieldOf(text), value: trimmedSpan('', line.start) }
  }
  const bold = BOLD_LABEL.exec(line.content)
  const match = bold ?? PLAIN_LABEL.exec(line.content)
  if (!match) return null
  const [whole, bullet, , written = ''] = match
  const text = withoutColon(written)
  const field = fieldOf(text)
  const value = trimmedSpan(line.content.slice(whole.length), line.start + whole.length)
  // Without bold, a word and a colon may just start a sentence.
  if (!bold && value.text !== '' && !(field && PLAIN_FIELDS.includes(field))) return null
  return { kind: bullet ? 'bullet' : 'bold', text, field, value }
}

function withoutColon(text: string): string {
  return text
    .trim()
    .replace(/[:：]$/, '')
    .trim()
}

/** A log's own entries may have bold labels too, each with its value beside it. */
function endsLog({ kind, field, value }: Label): boolean {
  if (field === 'log' || field === 'checklist') return true
  return kind !== 'bullet' && (value.text === '' || (field !== undefined && field !== 'agent'))
}

function itemOf({ text, checked, skipped }: BoxLine, below: Line[], heading: string | null): Item {
  return {
    text,
    checked,
    skipped,
    heading,
    verify: findVerify(...partsOfItem(text, below).slice(0, 100))?.command ?? null,
  }
}

function isQuotedBox({ content }: Line): boolean {
  const quotation = /^\s*>[\s>]*/.exec(content)?.[0]
  if (quotation === undefined) return false
  return boxOn({ content: content.slice(quotation.length), start: 0 }) !== null
}

export function briefLine(line: Line, box: BoxLine | null): string {
  if (box) return formatBox(box)
  return line.fenced || line.content === line.raw ? line.raw : line.content.trimEnd()
}
