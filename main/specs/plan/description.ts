import { boxOn } from './markdown/boxes'
import { headingOn } from './markdown/headings'
import { scanLines, type Line } from './markdown/lines'
import { isTableHeader } from './overview'
import { isFieldLine } from './section'
import { escapeComments } from './one-line'

/** Free text as lines of a task's section, none of which is read as structure. */
export function descriptionLines(text: string): string[] {
  // The added first line stops a leading `---` from being read as front matter.
  const { lines, unclosed } = scanLines(`\n${text.replaceAll('<!--', '<!__')}`)
  const written = text.split(/\r\n|\n|\r/)
  const escaped = lines.slice(1).map((line, index) => {
    const raw = written[index] ?? ''
    return line.fenced ? raw : escapeComments(escapeLine({ ...line, raw }))
  })
  if (unclosed) escaped.push(unclosed.closer)
  const hasText = (line: string): boolean => line.trim() !== ''
  return escaped.slice(escaped.findIndex(hasText), escaped.findLastIndex(hasText) + 1)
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
