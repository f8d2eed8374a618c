import { msg, type Message } from '#contract/message'
import { explained, ProblemError } from '../../system/problem'
import { Findings, quote } from '../findings'
import { headingOn } from '../plan/markdown/headings'
import type { Line } from '../plan/markdown/lines'
import {
  DELTA_KINDS,
  deltaKindOf,
  requirementNameIn,
  scenarioName,
  sectionOf,
  type Delta,
  type DeltaKind,
  type DeltaOperation,
} from './grammar'
import { readOutline, scenariosOf, textOf, type Block, type Part } from './outline'

const SECTIONS = msg('delta.sections')
const BULLET = /^\s*[-*+]\s+/
/** Blank lines, rules, and the ways to say that a section is empty. */
const SAYS_NOTHING = /^[\s*_(（>-]*(?:$|none\b|n\/a\b|no\b.*\brequirements?\b|[无無](?!\p{L}))/iu

/** Reads a delta spec, or throws all of its problems. What will not be merged gets a warning. */
export function parseDelta(text: string, file: string): Delta {
  const findings = new Findings(file)
  const parts = readOutline(text, findings)
  const purpose = parts.find(isPurpose)
  const written = parts.flatMap((part) => (part === purpose ? [] : operationsIn(part, findings)))
  const operations = DELTA_KINDS.flatMap((kind) => written.filter((each) => each.kind === kind))
  reportConflicts(operations, findings)
  findings.throwIfProblems()
  if (operations.length === 0) throw noOperations(findings)
  return {
    operations,
    purpose: purpose?.heading
      ? { text: textOf(purpose.intro), line: purpose.heading.line.number }
      : undefined,
    warnings: findings.warnings(),
  }
}

function isPurpose({ heading, blocks }: Part): boolean {
  return heading !== null && sectionOf(heading.text) === 'purpose' && blocks.length === 0
}

function operationsIn(part: Part, findings: Findings): DeltaOperation[] {
  const kind = deltaKindOf(part.heading)
  if (kind === undefined) {
    warnOfOtherSection(part, findings)
    return []
  }
  if (kind === 'RENAMED') {
    const lines = [...part.intro, ...part.blocks.flatMap((block) => block.lines)]
    const { renames, unread } = readRenames(lines, findings)
    warnOfText(unread, msg('delta.renameForm'), findings)
    return renames
  }
  const remedy = msg('delta.startRequirement')
  const bullets = kind === 'REMOVED' ? removalBullets(part) : []
  const firstBullet = bullets[0]?.line ?? Infinity
  // Text after a removed requirement is the reason for removing it.
  const prose = part.intro.filter(({ number }) => number < firstBullet)
  warnOfText(prose, remedy, findings)
  const blocks = part.blocks.map((block) => operationOf(kind, block, findings))
  return [...bullets, ...blocks].sort((a, b) => a.line - b.line)
}

function removalBullets({ intro, blocks }: Part): DeltaOperation[] {
  return [...intro, ...blocks.flatMap(({ lines }) => lines)].flatMap(({ content, number }) => {
    const name = BULLET.test(content) ? nameInReference(content.replace(BULLET, '')) : undefined
    return name ? [{ kind: 'REMOVED', name, line: number, text: '', scenarios: [] }] : []
  })
}

function operationOf(kind: DeltaKind, block: Block, findings: Findings): DeltaOperation {
  const { name } = block
  const line = block.heading.line.number
  const scenarios = scenariosOf(block).map(scenarioName)
  if (name === '') {
    findings.problem(line, explained('delta.unnamed'))
  } else if (kind !== 'REMOVED' && scenarios.length === 0) {
    findings.problem(line, explained('delta.noScenario', { name: quote(name) }))
  }
  const indented = block.lines.slice(1).map((each) => ({ ...each, content: each.content.trim() }))
  for (const heading of indented.flatMap((each) => headingOn(each) ?? [])) {
    if (requirementNameIn(heading.text) === undefined && !deltaKindOf(heading)) continue
    findings.warn(
      heading.line.number,
      explained('delta.headingIsPart', { heading: quote(heading.text), name: quote(name) }),
    )
  }
  return { kind, name, line, text: textOf(block.lines), scenarios }
}

function warnOfOtherSection({ heading, intro, blocks }: Part, findings: Findings): void {
  for (const block of blocks) {
    findings.warn(
      block.heading.line.number,
      explained('delta.outsideSections', { name: quote(block.name), sections: SECTIONS }),
    )
  }
  const isTitle = !heading || heading.level === 1
  const remedy = msg('delta.moveIntoRequirement', { sections: SECTIONS })
  warnOfText(isTitle || blocks.length > 0 ? intro : [heading.line, ...intro], remedy, findings)
}

function warnOfText(lines: Line[], remedy: Message, findings: Findings): void {
  const texts = lines.filter((line) => line.fenced || !SAYS_NOTHING.test(line.content))
  const [first] = texts
  if (!first) return
  const start = quote(headingOn(first)?.text ?? first.raw.trim())
  findings.warn(first.number, msg('delta.textNotMerged', { count: texts.length, start }), remedy)
}

/** The warnings are included, because a line that was not understood is the likeliest cause. */
function noOperations(findings: Findings): ProblemError {
  const error = findings.fatal(1, explained('delta.noOperations', { sections: SECTIONS }))
  return new ProblemError([...error.problems, ...findings.warnings()])
}

const RENAME_LABEL = /^\s*(?:[-*+]\s*)?(?:(?<from>from|从|從|原名称?)|to|到|改为|新名称?)\s*[:：]/i

/** The name in a copy of a requirement's heading, with or without backticks around it. */
function nameInReference(reference: string): string | undefined {
  const text = reference.trim()
  const bare = /^(`{1,3})(.*)\1$/s.exec(text)?.[2]?.trim() ?? text
  return bare.startsWith('###') ? requirementNameIn(bare.slice(3).trim()) : undefined
}

/** Pairs each FROM line with the TO line after it. */
function readRenames(
  lines: Line[],
  findings: Findings,
): { renames: DeltaOperation[]; unread: Line[] } {
  const renames: DeltaOperation[] = []
  const unread: Line[] = []
  let from: { name: string; line: number } | undefined
  const reportUnpaired = (name: string, line: number, missing: string): void => {
    const remedy = msg('delta.writeFromAndTo')
    findings.problem(line, msg('delta.halfRename', { name: quote(name), missing }), remedy)
  }

  for (const line of lines) {
    const label = RENAME_LABEL.exec(line.content)
    const name = label && nameInReference(line.content.slice(label[0].length))
    if (!label || !name) {
      unread.push(line)
    } else if (label.groups?.from !== undefined) {
      if (from) reportUnpaired(from.name, from.line, 'TO')
      from = { name, line: line.number }
    } else if (from) {
      const { name: oldName, line } = from
      renames.push({ kind: 'RENAMED', name, from: oldName, line, text: '', scenarios: [] })
      from = undefined
    } else {
      reportUnpaired(name, line.number, 'FROM')
    }
  }
  if (from) reportUnpaired(from.name, from.line, 'TO')
  return { renames, unread }
}

/** Reports operations that contradict each other, whatever the spec holds. Renames come first. */
function reportConflicts(operations: DeltaOperation[], findings: Findings): void {
  const oldNames = new Map<string, DeltaOperation>()
  const newNames = new Map<string, DeltaOperation>()
  const others = new Map<string, DeltaOperation>()

  for (const operation of operations) {
    const { kind, name, from, line } = operation
    const reportClash = (claimed: string, other: DeltaOperation): void => {
      const values = { name: quote(claimed), kind, otherKind: other.kind, line: other.line }
      findings.problem(line, msg('delta.twoOperations', values), msg('file.keepOne'))
    }
    const claim = (claims: Map<string, DeltaOperation>, claimed: string): void => {
      const earlier = claims.get(claimed)
      if (earlier) reportClash(claimed, earlier)
      else claims.set(claimed, operation)
    }
    if (from !== undefined) {
      claim(oldNames, from)
      claim(newNames, name)
      continue
    }
    claim(others, name)
    const renamedTo = newNames.get(name)
    const renamedFrom = oldNames.get(name)
    if (kind === 'ADDED' && renamedTo) {
      reportClash(name, renamedTo)
    } else if (kind !== 'ADDED' && renamedFrom && !renamedTo) {
      findings.problem(
        line,
        msg('delta.usesOldName', { name: quote(name), kind, line: renamedFrom.line }),
        msg('delta.usesOldName.remedy', { name: quote(renamedFrom.name) }),
      )
    }
  }
}
