import type { Findings } from '../findings'
import { isChinese } from '../plan/markdown/inline'
import type { Line } from '../plan/markdown/lines'
import { applySplices, insertion, lineEndOf, type Splice } from '../splice'
import { deltaKindOf, looseKey, sectionOf } from './grammar'
import { readOutline, type Block, type Part } from './outline'

export interface Entry {
  name: string
  /** Its place in the existing spec. Undefined for a requirement that the delta adds. */
  block?: Block
  /** Its new text, with `\n` line ends. */
  text?: string
  /** It lies outside the spec's requirements, so it may be an example or a leftover. */
  stray: boolean
}

/** Edits the requirements of a spec, and leaves the rest of its text unchanged. */
export class SpecEditor {
  private readonly parts: Part[]
  private readonly entries = new Set<Entry>()
  private readonly byKey = new Map<string, Set<Entry>>()
  private readonly removed: Block[] = []
  private readonly lineEnd: string

  constructor(
    private readonly base: string,
    findings: Findings,
  ) {
    this.parts = readOutline(base, findings)
    this.lineEnd = lineEndOf(base)
    // cc-spec's specs have no such section, and keep their requirements anywhere.
    const hasSection = this.parts.some(isRequirementsSection)
    for (const part of this.parts) {
      const stray = hasSection ? !isRequirementsSection(part) : !!deltaKindOf(part.heading)
      for (const block of part.blocks) this.add({ name: block.name, block, stray })
    }
  }

  get isEmpty(): boolean {
    return this.entries.size === 0
  }

  /** The requirements with this name, or one that differs only in case, width or spacing. */
  alike(name: string): Entry[] {
    return [...(this.byKey.get(looseKey(name)) ?? [])]
  }

  add(entry: Entry): void {
    const key = looseKey(entry.name)
    this.entries.add(entry)
    this.byKey.set(key, (this.byKey.get(key) ?? new Set<Entry>()).add(entry))
  }

  rename(entry: Entry, name: string): void {
    this.byKey.get(looseKey(entry.name))?.delete(entry)
    entry.name = name
    this.add(entry)
  }

  remove(entry: Entry): void {
    this.byKey.get(looseKey(entry.name))?.delete(entry)
    this.entries.delete(entry)
    if (entry.block) this.removed.push(entry.block)
  }

  write(): string {
    const entries = [...this.entries]
    const added = entries.flatMap(({ block, text }) => (!block && text ? [text] : []))
    const splices = entries.flatMap((entry) => this.changeOf(entry))
    return applySplices(this.base, [...splices, ...this.removals(), ...this.addition(added)])
  }

  private changeOf({ block, name, text }: Entry): Splice[] {
    if (!block) return []
    const { line } = block.heading
    if (text !== undefined) {
      return [{ start: line.start, end: endOfText(block.lines), text: this.withLineEnds(text) }]
    }
    if (name === block.name) return []
    const afterColon = line.content.search(/[:：]/) + 1
    const written = line.content.slice(afterColon)
    const start = line.start + line.content.length - written.trimStart().length
    return [{ start, end: start + written.trim().length, text: name }]
  }

  /**
   * The blank lines above a requirement are removed with it, so those below it still separate its
   * neighbours.
   */
  private removals(): Splice[] {
    return this.removed.map(({ heading, lines }) => {
      const above = this.base.slice(0, heading.line.start).trimEnd().length
      const lineEnds = /[\r\n]|$/g
      lineEnds.lastIndex = above
      const start = above === 0 ? 0 : (lineEnds.exec(this.base)?.index ?? above)
      return { start, end: endOfText(lines), text: '' }
    })
  }

  private addition(texts: string[]): Splice[] {
    const [first] = texts
    if (first === undefined) return []
    const home =
      this.parts.find(isRequirementsSection) ??
      this.parts.findLast(({ heading, blocks }) => blocks.length > 0 && !deltaKindOf(heading))
    const section = isLabelledInChinese(first) ? '## 需求' : '## Requirements'
    const text = ['', ...(home ? [] : [section]), ...texts].join('\n\n')
    const lines = (home ? [home] : this.parts).flatMap(linesOf)
    return [insertion(endOfText(lines), this.withLineEnds(text))]
  }

  private withLineEnds(text: string): string {
    return text.replaceAll('\n', this.lineEnd)
  }
}

export function isLabelledInChinese(requirement: string): boolean {
  return isChinese(requirement.split(/[:：]/, 1).join(''))
}

function isRequirementsSection({ heading }: Part): boolean {
  return heading?.level === 2 && sectionOf(heading.text) === 'requirements'
}

function linesOf({ heading, intro, blocks }: Part): Line[] {
  return [...(heading ? [heading.line] : []), ...intro, ...blocks.flatMap(({ lines }) => lines)]
}

function endOfText(lines: Line[]): number {
  const last = lines.findLast(({ raw }) => raw.trim() !== '')
  return last ? last.start + last.raw.length : 0
}
