import { stripVTControlCharacters } from 'node:util'
import { joined, BOLD, mapLiterals, msg, type Message } from '#contract/message'
import { inEnglish } from '#contract/messages/render'

/** Text that cannot act on a terminal: no escape sequences, and no controls but tab and line feed. */
export function plainText(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\t\n]/gu, '')
}

export function oneLine(text: string, maxLength = 300): string {
  const line = plainText(text).replace(/\s+/g, ' ').trim()
  return line.length > maxLength ? `${startOf(line, maxLength - 1)}…` : line
}

/** Makes each literal text in a message one plain line. The catalogue's own texts are left whole. */
export function shortened(message: Message, maxLength?: number): Message {
  return mapLiterals(message, (text) => oneLine(text.replace(BOLD, '$1'), maxLength))
}

/** At most `length` code units of a text. An emoji takes two, and half of one is not valid text. */
export function startOf(text: string, length: number): string {
  return text.slice(0, length).replace(/[\ud800-\udbff]$/, '')
}

/** A Markdown code block that nothing in `text` can close. */
export function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2)
  const fence = '`'.repeat(longest + 1)
  return `${fence}\n${text.trimEnd()}\n${fence}`
}

/** Fills `{{name}}` in one pass, so that a value is never read as a template. */
export function fillTemplate(template: string, values: Record<string, string | number>): string {
  return template.replace(/\{\{(\w+)\}\}/g, (placeholder, name: string) =>
    Object.hasOwn(values, name) ? String(values[name]) : placeholder,
  )
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`
}

/** `a, b and 3 more`. */
export function someOf(items: Message[], limit = 5): Message {
  const shown = items.slice(0, limit).map((item) => shortened(item))
  const more = items.length - shown.length
  return more > 0 ? msg('list.andMore', { shown, more }) : joined(shown, 'names')
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
}

export function durationMessage(ms: number): Message {
  if (ms < 10_000) return msg('unit.seconds', { seconds: Number((ms / 1000).toFixed(1)) })
  const total = Math.round(ms / 1000)
  const [minutes, seconds] = [Math.floor(total / 60), total % 60]
  if (minutes === 0) return msg('unit.seconds', { seconds })
  if (seconds === 0) return msg('unit.minutes', { minutes })
  return msg('unit.minutesAndSeconds', { minutes, seconds })
}

export function formatDuration(ms: number): string {
  return inEnglish(durationMessage(ms))
}

/** The user's text on one line of Markdown, unable to end a table cell or to become a link, a tag or emphasis. */
export function inertMarkdown(text: string): string {
  return oneLine(text, Infinity).replace(/[\\`*_[\]<>|&~#]/g, '\\$&')
}

/** The cells must be escaped already. */
export function markdownTable(header: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.join(' | ')} |`
  return [header, header.map(() => '---'), ...rows].map(line).join('\n')
}

/** In its largest unit only: `40 s`, `3 min`, `2 h`, `5 d`. */
export function formatAge(since: string, now = Date.now()): string {
  const seconds = Math.max(0, Math.floor((now - Date.parse(since)) / 1000))
  if (seconds < 60) return `${seconds} s`
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min`
  return seconds < 86_400 ? `${Math.floor(seconds / 3600)} h` : `${Math.floor(seconds / 86_400)} d`
}

/** Why a Node program could not start, from its output. Node prints the place of an error before its cause. */
export function causeIn(output: string): string {
  return oneLine(/^\w*Error\b.*/m.exec(output)?.[0] ?? output, 400)
}
