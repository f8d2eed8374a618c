import { msg } from '#contract/message'
import { quote, type Findings } from '../findings'
import { MAX_FILE_BYTES } from '../limits'
import { headingOn, type Heading } from '../plan/markdown/headings'
import { blockName, scanLines, trimBlankLines, type Line } from '../plan/markdown/lines'
import { tooLarge } from '../text-file'
import { REQUIREMENT_LEVEL, requirementNameIn } from './grammar'

/** A requirement, from its heading to the next requirement or section. */
export interface Block {
  name: string
  heading: Heading
  /** The first is the heading's. */
  lines: Line[]
  subheadings: Heading[]
}

/** What stands below a `#` or `##` heading, or above the first one. */
export interface Part {
  heading: Heading | null
  /** The lines above its first requirement. */
  intro: Line[]
  blocks: Block[]
}

/** The structure that specs and deltas share. Without `findings`, it reads what it can. */
export function readOutline(text: string, findings?: Findings): Part[] {
  if (findings && text.length > MAX_FILE_BYTES) throw tooLarge(findings.file)
  const { lines, unclosed } = scanLines(text)
  if (findings && unclosed) {
    throw findings.fatal(
      unclosed.line,
      msg('delta.unclosed', { block: blockName(unclosed) }),
      msg('markdown.closeBlock', { closer: quote(unclosed.closer) }),
    )
  }

  let part: Part = { heading: null, intro: [], blocks: [] }
  const parts = [part]
  for (const line of lines) {
    const heading = visibleHeading(line)
    const name = heading?.level === REQUIREMENT_LEVEL ? requirementNameIn(heading.text) : undefined
    const block = part.blocks.at(-1)
    if (heading && heading.level < REQUIREMENT_LEVEL) {
      part = { heading, intro: [], blocks: [] }
      parts.push(part)
    } else if (heading && name !== undefined) {
      part.blocks.push({ name, heading, lines: [line], subheadings: [] })
    } else if (block) {
      block.lines.push(line)
      if (heading) block.subheadings.push(heading)
    } else {
      part.intro.push(line)
    }
  }
  return parts
}

/** Zero-width spaces before a heading are read as spaces, but do not indent it. */
function visibleHeading(line: Line): Heading | null {
  const content = /^\s/.test(line.raw) ? line.content : line.content.trimStart()
  const heading = headingOn({ ...line, content })
  return heading && { ...heading, line }
}

/** With `\n` between the lines, whatever the file has. */
export function textOf(lines: Line[]): string {
  return trimBlankLines(lines.map(({ raw }) => raw)).join('\n')
}

export function scenariosOf({ subheadings }: Block): Heading[] {
  return subheadings.filter(({ level }) => level === REQUIREMENT_LEVEL + 1)
}

/** The requirements that a spec has headings for, in the order of the file. */
export function listRequirements(specText: string): { name: string; line: number }[] {
  return readOutline(specText)
    .flatMap(({ blocks }) => blocks)
    .filter(({ name }) => name !== '')
    .map(({ name, heading }) => ({ name, line: heading.line.number }))
}
