import { msg, type Message } from '#contract/message'

export interface Line {
  /** From 1. */
  number: number
  /** Where it starts in the whole text. */
  start: number
  /** As written, without its line end. */
  raw: string
  lineEnd: string
  /** What counts as structure: empty for code and front matter, with comments turned to spaces. */
  content: string
  fenced: boolean
}

export interface MarkdownLines {
  lines: Line[]
  /** A block that runs to the end of the text, and so hides all that follows it. */
  unclosed: OpenBlock | null
}

interface OpenBlock {
  kind: 'code fence' | 'comment'
  line: number
  closer: string
}

const FENCE = /^\s*(?:(?:[-*+]|\d{1,9}[.)])\s+)?(`{3,}(?=[^`]*$)|~{3,})/
/** Zero-width spaces, which come along with pasted text. */
const INVISIBLE = /[\u200b\u2060]/g
const FRONT_MATTER_KEY = /^[\p{L}\p{N}_"'-][^:|]*:(\s|$)/u

/**
 * Splits Markdown into lines, and hides the parts in which nothing is a task or an item. It is not
 * done with mdast, which takes over a second on a plan of 1,000 tasks and grows faster than the plan.
 */
export function scanLines(text: string): MarkdownLines {
  const lines = splitLines(text)
  const bodyStart = frontMatterLength(lines)
  let open: OpenBlock | null = null
  for (const line of lines) {
    if (line.number <= bodyStart) line.content = ''
    else if (open?.kind === 'code fence') open = continueFence(line, open)
    else if (open) open = continueComment(line, open)
    else open = openFence(line) ?? hideComments(line)
  }
  return { lines, unclosed: open }
}

function splitLines(text: string): Line[] {
  const lines: Line[] = []
  const lineEnds = /\r\n|\n|\r/g
  for (let start = 0; start < text.length;) {
    const match = lineEnds.exec(text)
    const raw = text.slice(start, match?.index)
    const lineEnd = match?.[0] ?? ''
    const content = raw.replace(INVISIBLE, ' ')
    lines.push({ number: lines.length + 1, start, raw, lineEnd, content, fenced: false })
    start += raw.length + lineEnd.length
  }
  return lines
}

function frontMatterLength(lines: Line[]): number {
  if (lines[0]?.raw.trim() !== '---') return 0
  const end = lines.findIndex(({ raw }, index) => index > 0 && /^(---|\.\.\.)\s*$/.test(raw))
  if (end === -1) return 0
  // A text may also simply start with a rule.
  const first = lines.slice(1, end).find(({ raw }) => raw.trim() !== '' && !raw.startsWith('#'))
  return first && FRONT_MATTER_KEY.test(first.raw) ? end + 1 : 0
}

function openFence(line: Line): OpenBlock | null {
  const closer = FENCE.exec(line.raw)?.[1]
  if (closer === undefined) return null
  line.content = ''
  line.fenced = true
  return { kind: 'code fence', line: line.number, closer }
}

function continueFence(line: Line, fence: OpenBlock): OpenBlock | null {
  line.content = ''
  line.fenced = true
  const text = line.raw.trim()
  return text.startsWith(fence.closer) && /^(`+|~+)$/.test(text) ? null : fence
}

function continueComment(line: Line, comment: OpenBlock): OpenBlock | null {
  const close = line.raw.indexOf(comment.closer)
  if (close === -1) {
    line.content = ''
    return comment
  }
  const end = close + comment.closer.length
  line.content = ' '.repeat(end) + line.content.slice(end)
  return hideComments(line)
}

/** As in CommonMark, only a comment that starts its line may run on over other lines. */
function hideComments(line: Line): OpenBlock | null {
  const { content } = line
  if (!content.includes('<!--')) return null
  const outsideCode = content.replace(/`+[^`]*`+|\\</g, (span) => '`'.repeat(span.length))
  let visible = ''
  let start = outsideCode.indexOf('<!--')
  while (start !== -1) {
    visible += content.slice(visible.length, start)
    const close = content.indexOf('-->', start + 2)
    if (close === -1) break
    visible += ' '.repeat(close + 3 - start)
    start = outsideCode.indexOf('<!--', close + 3)
  }
  if (start !== -1 && visible.trim() === '') {
    line.content = ''
    return { kind: 'comment', line: line.number, closer: '-->' }
  }
  line.content = visible + content.slice(visible.length)
  return null
}

export function blockName({ kind }: OpenBlock): Message {
  return msg(kind === 'comment' ? 'markdown.comment' : 'markdown.codeFence')
}

/** Without the lines at either end that match `blank`. */
export function trimBlankLines(lines: string[], blank = /^\s*$/): string[] {
  const hasText = (line: string): boolean => !blank.test(line)
  return lines.slice(lines.findIndex(hasText), lines.findLastIndex(hasText) + 1)
}
