import type { TaskStatus } from '#contract/progress'
import { boxOn } from './markdown/boxes'
import { headingOn } from './markdown/headings'
import { scanLines, trimBlankLines, type Line } from './markdown/lines'
import { cellText, escapeComments, lineText, nameText } from './one-line'
import { isTableHeader } from './overview'
import { writeNames } from './requirement-mentions'
import { isFieldLine } from './section'
import { StatusWriter } from './status-words'

export type Language = 'en' | 'zh'

export interface NewItem {
  text: string
  checked: boolean
  skipped?: boolean
}

export interface NewTask {
  id: string
  name: string
  wave: number
  status?: TaskStatus
  dependencies: string[]
  profile?: string | null
  requirements?: string[]
  description?: string
  checklist: NewItem[]
  /** The entries of its execution log. */
  log?: string[]
}

export interface NewPlan {
  change: string
  language: Language
  tasks: NewTask[]
}

export const WORDS = {
  en: {
    title: 'Tasks',
    overview: 'Overview',
    header: '| Wave | Task-ID | Status | Dependencies |',
    profile: 'Profile',
    agent: 'Agent',
    requirements: 'Requirements',
    checklist: 'Checklist',
    log: 'Execution log',
    noText: '(no text)',
  },
  zh: {
    title: '任务',
    overview: '概览',
    header: '| Wave | Task-ID | 状态 | 依赖 |',
    profile: '配置',
    agent: '执行者',
    requirements: '需求',
    checklist: '检查清单',
    log: '执行日志',
    noText: '（无内容）',
  },
}

/** The line of the first task's row. */
export const FIRST_ROW_LINE = 7

/** Writes a whole `tasks.md`. Names, items and descriptions stay text, whatever they hold. */
export function renderPlan({ change, language, tasks }: NewPlan): string {
  const { title, overview, header } = WORDS[language]
  const statuses = new StatusWriter([], header)
  const rows = tasks.map(({ wave, id, status = 'pending', dependencies }) => {
    const cells = [String(wave), id, statuses.write(status), dependencies.join(', ') || '-']
    return `| ${cells.map(cellText).join(' | ')} |`
  })
  const sections = tasks.flatMap((task) => [
    '',
    headingLine('### ', task),
    ...sectionBody(task, language),
  ])
  const head = [`# ${title} - ${cellText(change)}`, '', `## ${overview}`, '', header]
  return [...head, '|---|---|---|---|', ...rows, ...sections, ''].join('\n')
}

export function headingLine(prefix: string, { id, name }: Pick<NewTask, 'id' | 'name'>): string {
  const written = nameText(name)
  return prefix + lineText(id) + (written === '' ? '' : ` - ${written}`)
}

/** The lines below a task's heading, with a blank one above each paragraph. */
export function sectionBody(task: NewTask, language: Language, bullet = '- '): string[] {
  const words = WORDS[language]
  const { profile, requirements = [], checklist, log = [] } = task
  const items = checklist.map((item) => itemLine(bullet, item, language))
  const entries = log.map((entry) => `- ${cellText(entry)}`)
  const paragraphs = [
    profile ? [`**${words.profile}**: ${cellText(profile)}`] : [],
    requirements.length > 0 ? [`**${words.requirements}**: ${writeNames(requirements)}`] : [],
    trimBlankLines(escapedLines(task.description ?? '').map(({ written }) => written)),
    items.length > 0 ? [`**${words.checklist}**:`, ...items] : [],
    entries.length > 0 ? [`**${words.log}**:`, ...entries] : [],
  ]
  return paragraphs.flatMap((lines) => (lines.length > 0 ? ['', ...lines] : []))
}

export function itemLine(bullet: string, item: NewItem, language: Language): string {
  const unticked = item.skipped ? '-' : ' '
  const text = lineText(item.text) || WORDS[language].noText
  return `${bullet}[${item.checked ? 'x' : unticked}] ${text}`
}

/** Free text as lines of a task's section, none of which is read as structure. */
export function escapedLines(text: string): { typed: string; written: string; fenced: boolean }[] {
  // The added first line stops a leading `---` from being read as front matter.
  const { lines, unclosed } = scanLines(`\n${text.replaceAll('<!--', '<!__')}`)
  const typedLines = text.split(/\r\n|\n|\r/)
  const escaped = lines.slice(1).map((line, index) => {
    const { fenced } = line
    const typed = typedLines[index] ?? ''
    const written = fenced ? typed : escapeComments(escapeLine({ ...line, raw: typed }))
    return { typed, written, fenced }
  })
  if (unclosed) escaped.push({ typed: unclosed.closer, written: unclosed.closer, fenced: true })
  return escaped
}

function escapeLine(line: Line): string {
  const raw = isTableHeader(line) ? line.raw.replace(/(?<!\\)[|｜]/g, '\\$&') : line.raw
  const unquoted = line.content.replace(/^[\s>]*/, '')
  if (boxOn({ content: unquoted, start: 0 })) {
    return raw.replace(/(?<!\p{Cc})[[［【]|(?<=\s)[[［【]/u, '\\$&')
  }
  if (headingOn(line)) return raw.replace('#', '\\#')
  return isFieldLine(line) ? `> ${raw}` : raw
}
