import { readOutline } from '../specs/deltas/outline'
import type { Findings } from '../specs/findings'
import { headingOn } from '../specs/plan/markdown/headings'
import { scanLines, type Line } from '../specs/plan/markdown/lines'
import { builtInTemplate, ownTemplate, renderTemplate } from '../specs/templates'
import { explained } from '../system/problem'
import { templateValues } from './specify'

const REQUIREMENT = /###\s*(?:requirement|需求|要求)\s*[:：]/i

/** Tells what a person wrote in a delta from what its template put there. */
export class DeltaTemplate {
  private readonly lines: Set<string>

  constructor(root: string, capability: string) {
    const own = renderTemplate(ownTemplate(root, 'delta') ?? '', templateValues(capability))
    const texts = [own, builtInTemplate('delta', 'en'), builtInTemplate('delta', 'zh')]
    this.lines = new Set(texts.flatMap((text) => scanLines(text).lines.map(bareText)))
  }

  /** Nothing shows but a title and the template's own lines. */
  isUnfilled(delta: string): boolean {
    const { lines, unclosed } = scanLines(delta)
    const isHidden = (line: Line) => !line.fenced && line.content.trim() === ''
    return (
      !unclosed &&
      lines.every((line) => isHidden(line) || this.has(line) || headingOn(line)?.level === 1)
    )
  }

  /** Reports a requirement that was written inside a comment, and an example that was left among real ones. */
  check(delta: string, findings: Findings): void {
    const isUnfilled = this.isUnfilled(delta)
    for (const comment of commentsIn(delta)) {
      const start = comment.findIndex(({ raw }) => REQUIREMENT.test(raw))
      const heading = comment[start]
      if (!heading || comment.slice(start).every((line) => this.has(line))) continue
      // Beside other requirements, and in a comment of the user's own, it was set aside on purpose.
      const isHint = (line: Line) => /^[^#-]/.test(bareText(line)) && this.has(line)
      if (isUnfilled || comment.slice(0, start).some(isHint))
        findings.problem(heading.number, explained('delta.commentedOut'))
      else findings.warn(heading.number, explained('delta.commentedOut'))
    }
    if (isUnfilled) return
    for (const { heading, lines } of readOutline(delta).flatMap(({ blocks }) => blocks)) {
      if (lines.every((line) => this.has(line)))
        findings.problem(heading.line.number, explained('delta.stillExample'))
    }
  }

  private has(line: Line): boolean {
    return this.lines.has(bareText(line))
  }
}

function bareText({ raw }: Line): string {
  return raw.replace(/<!--|-->/g, '').trim()
}

/** The lines of each comment that has them to itself. */
function commentsIn(text: string): Line[][] {
  const comments: Line[][] = []
  for (const line of scanLines(text).lines) {
    if (line.fenced || line.content.trim() !== '') continue
    if (line.raw.trimStart().startsWith('<!--')) comments.push([])
    comments.at(-1)?.push(line)
  }
  return comments
}
