import { headingOn } from './plan/markdown/headings'
import { scanLines, type Line } from './plan/markdown/lines'
import { linesUnder } from './questions'

const REASONS_TITLE =
  /^(why|motivation|rationale|background|(the)?problem|purpose|背景|为什么|动机|原因|目的|目标)/

/** Why a change is wanted: what its proposal says under "Why" or the like, or else before its first section. */
export function proposalReasons(text: string): string {
  const { lines } = scanLines(text)
  return proseOf(linesUnder(lines, REASONS_TITLE)) || proseOf(opening(lines))
}

function opening(lines: Line[]): Line[] {
  const end = lines.findIndex((line) => (headingOn(line)?.level ?? 0) > 1)
  return lines.slice(0, end < 0 ? undefined : end).filter((line) => !headingOn(line))
}

/** Without comments, which hold the template's hints and the author's own notes. */
function proseOf(lines: Line[]): string {
  return lines
    .map(({ fenced, raw, content }) => (fenced ? raw : content).trimEnd())
    .join('\n')
    .trim()
}
