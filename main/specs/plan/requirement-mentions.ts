import { boxOn } from './markdown/boxes'
import { trimmedSpan, type Span } from './markdown/inline'
import type { Line } from './markdown/lines'
import { withoutBreaks } from './one-line'

/** A place where a task names requirements that it serves. */
export interface Mention {
  /** `label` heads a list of `bullet`s, and `clause` ends a line that says something else. */
  form: 'line' | 'label' | 'bullet' | 'clause'
  line: Line
  /** Where it starts in the whole text. */
  start: number
  value: Span
  names: string[]
}

const WORD = '(?:requirements?|serves|需求)'
const BULLET = /^\s*(?:[-*+]|\d{1,9}[.)])\s+/
const LABEL = new RegExp(`^(\\*\\*|__|[*_])${WORD}(?:\\1 ?[:：]|[:：]\\1)`, 'i')
/** Kiro's form, whose emphasis closes after the names. */
const CLAUSE = new RegExp(`(?<=^|\\s)(\\*\\*|[*_])${WORD} ?[:：]`, 'i')
const NAME = /(?:``.*?``|`[^`]*`|[^,;，；、]){1,2000}/gs
const NO_NAME = /^(?:[-—–]*|none|n\/a|无|無)$/i

export function readMentions(lines: Line[]): Mention[] {
  const mentions: Mention[] = []
  let list: { minIndent: number; started: boolean } | undefined
  for (const line of lines) {
    if (line.raw.trim() === '' && !list?.started) continue
    const bullet = BULLET.exec(line.content)?.[0] ?? ''
    const indent = line.content.search(/\S/)
    const own = labelledMention(line, bullet) ?? clauseMention(line, bullet)
    if (own) {
      mentions.push(own)
      // Below a label that is itself a bullet, only deeper bullets are its list.
      const minIndent = bullet ? indent + 1 : 0
      list = own.form === 'label' ? { minIndent, started: false } : undefined
    } else if (list && bullet && indent >= list.minIndent && isListEntry(line, bullet)) {
      mentions.push(mentionOf('bullet', line, 0, bullet.length, line.content.length))
      list.started = true
    } else {
      list = undefined
    }
  }
  return mentions
}

export function requirementsIn(mentions: Mention[]): string[] {
  return [...new Set(mentions.flatMap(({ names }) => names))]
}

export function writeNames(names: string[], separator = ', '): string {
  return names.map(withoutBreaks).map(protect).join(separator)
}

function protect(name: string): string {
  if (name.includes('`')) return `\`\` ${name} \`\``
  return /[,;，；、*_<[]/.test(name) || NO_NAME.test(name) ? `\`${name}\`` : name
}

function isListEntry(line: Line, bullet: string): boolean {
  const isField = /^\*\*[^*]+(?:\*\*[:：]|[:：]\*\*)/.test(line.content.slice(bullet.length))
  return !isField && !boxOn(line)
}

function labelledMention(line: Line, bullet: string): Mention | undefined {
  const text = line.content.slice(bullet.length).trimStart()
  const label = LABEL.exec(text)?.[0]
  if (label === undefined) return undefined
  const form = text.trimEnd() === label ? 'label' : 'line'
  const { length } = line.content
  return mentionOf(form, line, 0, length - text.length + label.length, length)
}

function clauseMention(line: Line, bullet: string): Mention | undefined {
  const text = line.content.trimEnd()
  const match = CLAUSE.exec(text)
  const emphasis = match?.[1]
  if (!match || !emphasis || !text.endsWith(emphasis)) return undefined
  const before = text.slice(0, match.index).trimEnd()
  const form = before.length <= bullet.length ? 'line' : 'clause'
  const from = match.index + match[0].length
  return mentionOf(form, line, before.length, from, text.length - emphasis.length)
}

function mentionOf(
  form: Mention['form'],
  line: Line,
  start: number,
  from: number,
  to: number,
): Mention {
  const value = trimmedSpan(line.content.slice(from, to), line.start + from)
  const written = (value.text.match(NAME) ?? []).map((name) => name.trim())
  const names = written.filter((name) => !NO_NAME.test(name)).map(unprotect)
  return { form, line, start: line.start + start, value, names: names.filter(Boolean) }
}

function unprotect(name: string): string {
  const [, double, single] = /^(?:``(.*)``|`([^`]*)`)$/s.exec(name) ?? []
  return (double ?? single ?? name).trim()
}
