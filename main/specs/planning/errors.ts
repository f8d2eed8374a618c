import { msg, type Message } from '#contract/message'
import { isErrorsTitle, isResolutionColumn, isStatusLabel } from './labels'
import {
  withAncestors,
  listItems,
  tablesOf,
  type ListItem,
  type Section,
  type Table,
} from './outline'

const NOTHING =
  /^[^\p{L}\p{N}]*(none|n\/?a|nil|no (\w+ )?(errors?|issues?)\b.*|(none|nothing) (yet|so far|encountered)\b.*|[暂暫尚]?[无無](错误)?|待[记記][录錄]|待补充|待填写)?[^\p{L}\p{N}]*$/iu
const STILL_OPEN =
  /\b(unresolved|not (yet )?(resolved|fixed|solved)|still (fails|failing|broken)|investigating)\b|^\W*(tbd|todo|pending|open|blocked|unknown|in[ _-]progress)\b\W*($|[-—:(,])|[未待](解决|解決|修复|处理|排查|定)|排查中/i
const SETTLED =
  /\b(resolved|resolution|fixed|fix|solved|solution|workaround|worked around|switched|instead)\b|→|->|=>|✅|解决|解決|修复|改用|改为/i

/** Whatever follows this in a cell is a remark. */
const STATED_SETTLED =
  /^\P{L}*(resolved|fixed|solved|已解决|已解決|已修复)\s*($|[-–—:：(（,，.。;；])/iu

interface PlanError {
  text: string
  state: 'resolved' | 'open' | 'unknown'
}

export function readErrors(sections: Section[]): { unresolved: string[]; notes: Message[] } {
  const errorSections = sections.filter((section) =>
    withAncestors(section).some(({ title }) => isErrorsTitle(title)),
  )
  const errors = errorSections.flatMap((section) => [
    ...tablesOf(section).flatMap(fromTable),
    ...fromSection(section),
  ])
  const texts = (state: PlanError['state']) =>
    errors.filter((error) => error.state === state).map(({ text }) => text)
  return {
    unresolved: texts('open'),
    notes: texts('unknown').map((text) =>
      msg('planning.errorUnclear', { error: text.slice(0, 80) }),
    ),
  }
}

function fromTable({ header, rows }: Table): PlanError[] {
  const named = header.findIndex((title) => /error|issue|problem|错误|錯誤|问题/i.test(title))
  const resolution = header.findIndex(isResolutionColumn)
  const status = header.findIndex(isStatusLabel)
  return rows.flatMap((cells) => {
    const text = cells[Math.max(named, 0)] ?? ''
    if (NOTHING.test(text)) return []
    if (resolution === -1 && status === -1) return { text, state: stateOfProse(cells.join(' ')) }
    const answers = [resolution, status].flatMap((column) =>
      column === -1 ? [] : (cells[column] ?? ''),
    )
    const isOpen =
      answers.some((cell) => STILL_OPEN.test(cell) && !STATED_SETTLED.test(cell)) ||
      answers.every((cell) => NOTHING.test(cell) && !SETTLED.test(cell))
    return { text, state: isOpen ? 'open' : 'resolved' }
  })
}

/** Under a sub-heading, the items describe that one error. Otherwise each outer item is one, with those nested in it. */
function fromSection(section: Section): PlanError[] {
  if (!isErrorsTitle(section.title)) {
    const prose = [section.title, ...section.lines.map(({ content }) => content)].join(' ')
    return tablesOf(section).length > 0 ? [] : [{ text: section.title, state: stateOfProse(prose) }]
  }
  const entries: ListItem[][] = []
  for (const item of listItems(section)) {
    const entry = entries.at(-1)
    if (entry?.[0] && item.indent > entry[0].indent) entry.push(item)
    else entries.push([item])
  }
  return entries.flatMap(([first, ...details]): PlanError[] => {
    if (!first || NOTHING.test(first.text)) return []
    const { text, mark } = first
    if (mark !== undefined && /^[ xX]?$/.test(mark))
      return [{ text, state: mark.trim() ? 'resolved' : 'open' }]
    const prose = [mark ?? '', text, ...details.map((each) => each.text)].join(' ')
    return [{ text, state: stateOfProse(prose) }]
  })
}

function stateOfProse(text: string): PlanError['state'] {
  if (STILL_OPEN.test(text)) return 'open'
  return SETTLED.test(text) ? 'resolved' : 'unknown'
}
