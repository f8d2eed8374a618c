import { boxOn, type BoxLine } from '../plan/markdown/boxes'
import { headingOn } from '../plan/markdown/headings'
import { withoutMarkup } from '../plan/markdown/inline'
import type { Line } from '../plan/markdown/lines'
import { isDeferredTitle } from './deferred'

/** A heading of the list, or the top of the file. */
export interface Group {
  title: string
  level: number
  parent: Group | undefined
  /** The lines between the heading and its first box or sub-heading. */
  intro: string[]
  hasBoxes: boolean
  /** The heading, its own or one above it, that puts its work off. */
  deferredBy?: Group | undefined
}

/** One box, with what belongs to it. */
export interface Entry {
  line: number
  group: Group
  parent: Entry | undefined
  indent: number
  /** Its `T007` or `2.1`. */
  label: string | undefined
  /** With its label, and with the lines that it wraps onto. */
  text: string
  state: 'open' | 'done' | 'other'
  optional: boolean
  /** The lines below it, without its indentation. */
  details: string[]
}

export interface TaskList {
  /** Groups and entries, in the order of the file. */
  nodes: (Group | Entry)[]
  entries: Entry[]
}

const LABEL =
  /^[*_`[]{0,3}(?:([A-Z]{1,4}-?\d{2,6}[A-Za-z]?(?:[.-]\d{1,3}[a-z]?)?|T\d)|(\d{1,4}(?:(?:\.\d{1,4}){1,5}[a-z]?|(?=[.．、)）]))))(?![A-Za-z\d%])/
const OPTIONAL_BOX = /^\\?\*(?=\s|\d)/
const OPTIONAL_NUMBER = /^(\d[\d.]{0,20})\\?\*(?=\s)/
const STARTS_BLOCK =
  /^\s*(?:[-*+•]\s|\d{1,9}[.)]\s|[>|_]|\*{1,2}[^*]{1,60}(?:[:：]\*|\*[:：])|-{3})/
const RULE = /^\s*(?:-{3,}|\*{3,}|_{3,})\s*$/

export function isEntry(node: Group | Entry): node is Entry {
  return 'state' in node
}

export function readTaskList(lines: Line[]): TaskList {
  let group: Group = { title: '', level: 0, parent: undefined, intro: [], hasBoxes: false }
  const nodes: (Group | Entry)[] = [group]
  let entry: Entry | undefined
  let numbered = new Map<string, Entry>()

  for (const line of lines) {
    const heading = headingOn(line)
    const box = boxOn(line)
    if (heading) {
      let parent: Group | undefined = group
      while (parent && parent.level >= heading.level) parent = parent.parent
      const title = withoutMarkup(heading.text)
      group = { title, level: heading.level, parent, intro: [], hasBoxes: false }
      const isDeferred = heading.level > 1 && isDeferredTitle(title)
      group.deferredBy = parent?.deferredBy ?? (isDeferred ? group : undefined)
      nodes.push(group)
      entry = undefined
      numbered = new Map()
    } else if (box) {
      entry = entryOf(box, line, group, entry, numbered)
      nodes.push(entry)
      if (entry.label) numbered.set(entry.label, entry)
      for (let above: Group | undefined = group; above; above = above.parent) above.hasBoxes = true
    } else if (entry) {
      addDetail(entry, line)
    } else if (!RULE.test(line.content)) {
      group.intro.push(visibleText(line))
    }
  }
  return { nodes, entries: nodes.filter(isEntry) }
}

function entryOf(
  box: BoxLine,
  line: Line,
  group: Group,
  previous: Entry | undefined,
  numbered: Map<string, Entry>,
): Entry {
  const text = box.text.replace(OPTIONAL_BOX, '').replace(OPTIONAL_NUMBER, '$1').trim()
  // Some lists have a second box in the text, where a tool ticked the line again.
  const [, id, number] = LABEL.exec(text.replace(/^- \[.\] /, '')) ?? []
  const indent = widthOf(box.indent)
  let parent = previous
  // One extra space of indentation is treated as a typo, not as nesting.
  while (parent && parent.indent + 1 >= indent) parent = parent.parent
  // Some lists show nesting only by numbering, as with `2.1` under `2`.
  parent ??= number?.includes('.') ? numbered.get(number.replace(/\.[^.]*$/, '')) : undefined
  const unticked = box.mark.text.trim() === '' ? 'open' : 'other'
  return {
    line: line.number,
    group,
    parent,
    indent,
    label: id ?? number ?? /^\s*(\d+)[.)]/.exec(line.content)?.[1],
    text,
    state: box.checked ? 'done' : unticked,
    optional: text !== box.text,
    details: [],
  }
}

function addDetail(entry: Entry, line: Line): void {
  const text = visibleText(line)
  // Kiro adds blank lines each time that it ticks a box.
  if (text === '' && !line.fenced && entry.details.at(-1) === '') return
  const indent = /^\s*/.exec(text)?.[0] ?? ''
  const isWrapped =
    entry.details.length === 0 &&
    line.content.trim() !== '' &&
    widthOf(indent) > entry.indent &&
    !STARTS_BLOCK.test(text)
  if (isWrapped) entry.text += ` ${text.trim()}`
  else if (!RULE.test(line.content))
    entry.details.push(text.slice(Math.min(indent.length, entry.indent + 2)))
}

/** Without comments and front matter, which are not meant for whoever does the task. */
function visibleText({ raw, content, fenced }: Line): string {
  return fenced ? raw : content.trimEnd()
}

function widthOf(indent: string): number {
  return indent.replace(/[\t\u3000]/g, '    ').length
}

export type ListFormat = 'spec-kit' | 'kiro' | 'openspec'

const FOLDERS: [RegExp, ListFormat][] = [
  [/(?:^|[/\\])\.kiro[/\\]/, 'kiro'],
  [/(?:^|[/\\])openspec[/\\]/, 'openspec'],
]

/** Such as `T007`. */
export function hasId({ label }: Entry): boolean {
  return label !== undefined && /^\D/.test(label)
}

/** Such as `2.`, as opposed to `2.1`. */
export function hasWholeNumber({ label }: Entry): boolean {
  return label !== undefined && /^\d+$/.test(label)
}

export function detectFormat({ nodes, entries }: TaskList, file: string): ListFormat {
  const outermost = entries.filter(({ parent }) => !parent)
  const isCommon = (test: (entry: Entry) => boolean): boolean =>
    3 * outermost.filter(test).length >= outermost.length
  if (isCommon(hasId)) return 'spec-kit'
  const byFolder = FOLDERS.find(([folder]) => folder.test(file))?.[1]
  if (byFolder) return byFolder
  const hasKiroMarks = nodes.some((node) =>
    isEntry(node)
      ? node.details.some((line) => /_(?:requirements|需求)[:：]/i.test(line))
      : node.level === 1 && /^(?:implementation plan|实施计划|实现计划)/i.test(node.title),
  )
  return hasKiroMarks || isCommon(hasWholeNumber) ? 'kiro' : 'openspec'
}
