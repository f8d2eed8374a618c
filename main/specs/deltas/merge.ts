import { msg } from '#contract/message'
import type { Problem } from '#contract/problem'
import { explained } from '../../system/problem'
import { someOf } from '../../system/text'
import { Findings, quote } from '../findings'
import { lineEndOf } from '../splice'
import { REQUIREMENT_LEVEL, scenarioName, type Delta, type DeltaOperation } from './grammar'
import { listRequirements, scenariosOf, textOf } from './outline'
import { parseDelta } from './parse'
import { isLabelledInChinese, SpecEditor, type Entry } from './spec-editor'

export interface MergeRequest {
  /** The living spec, if the capability has one. */
  base: string | undefined
  baseFile: string
  delta: string
  deltaFile: string
  capability: string
}

export interface Merged {
  text: string
  delta: Delta
  /** The warnings from parsing the delta and from merging it. */
  warnings: Problem[]
  losses: Loss[]
}

/** A scenario of the spec that a MODIFIED requirement leaves out. */
interface Loss {
  requirement: string
  scenario: string
  /** Of the requirement, in the delta. */
  line: number
}

interface Merge {
  spec: SpecEditor
  baseFile: string
  findings: Findings
  losses: Loss[]
}

const STEPS = { RENAMED: rename, REMOVED: remove, MODIFIED: modify, ADDED: add }

/** The spec with the whole delta merged into it. Throws the problems if any part does not fit. */
export function mergeDelta(request: MergeRequest): Merged {
  const { baseFile, deltaFile } = request
  const delta = parseDelta(request.delta, deltaFile)
  const existing = request.base?.trim() ? request.base : undefined
  const spec = new SpecEditor(existing ?? newSpec(request, delta), new Findings(baseFile))
  const findings = new Findings(deltaFile)
  const merge: Merge = { spec, baseFile, findings, losses: [] }

  for (const operation of delta.operations) STEPS[operation.kind](operation, merge)
  findings.throwIfProblems()
  if (spec.isEmpty) {
    throw findings.fatal(
      delta.operations.at(-1)?.line ?? 1,
      explained('delta.leavesNoRequirements', { baseFile }),
    )
  }
  if (existing && delta.purpose && !existing.replace(/\r\n?/g, '\n').includes(delta.purpose.text)) {
    findings.warn(delta.purpose.line, explained('delta.purposeNotMerged', { baseFile }))
  }
  const text = spec.write()
  assertNothingHidden(text, delta, merge)
  const warnings = [...delta.warnings, ...findings.warnings()]
  return { text, delta, warnings, losses: merge.losses }
}

/**
 * An HTML comment that ends on a heading's line covers the insertion point, and would hide the
 * added requirements.
 */
function assertNothingHidden(text: string, delta: Delta, { baseFile, findings }: Merge): void {
  const visible = new Set(listRequirements(text).map(({ name }) => name))
  const written = delta.operations.filter(({ kind }) => kind === 'ADDED' || kind === 'MODIFIED')
  const hidden = written.find(({ name }) => !visible.has(name))
  if (!hidden) return
  throw findings.fatal(
    hidden.line,
    explained('delta.insideComment', { name: quote(hidden.name), baseFile }),
  )
}

function newSpec({ capability, delta: written }: MergeRequest, delta: Delta): string {
  const name = capability.replace(/\s+/g, ' ')
  const purpose = delta.purpose?.text
  const paragraphs = delta.operations.some(({ text }) => isLabelledInChinese(text))
    ? [`# ${name} 规格`, '## 目的', purpose || '待补充：说明这项能力的用途。', '## 需求']
    : [
        `# ${name} Specification`,
        '## Purpose',
        purpose || 'To be written: say what this capability is for.',
        '## Requirements',
      ]
  return `${paragraphs.join('\n\n')}\n`.replaceAll('\n', lineEndOf(written))
}

function rename({ from = '', name, line }: DeltaOperation, merge: Merge): void {
  const { spec, baseFile, findings } = merge
  const isThere = (wanted: string): boolean => spec.alike(wanted).some((e) => e.name === wanted)
  if (!isThere(from) && isThere(name)) {
    return findings.warn(
      line,
      explained('delta.alreadyRenamed', { baseFile, name: quote(name), from: quote(from) }),
    )
  }
  const entry = target(from, line, merge)
  if (!entry) return
  const clash = spec.alike(name).find((other) => other !== entry)
  if (!clash) return spec.rename(entry, name)
  findings.problem(
    line,
    msg('delta.renameClash', { from: quote(from), baseFile, name: quote(clash.name) }),
    msg('name.chooseAnother'),
  )
}

function remove({ name, line }: DeltaOperation, merge: Merge): void {
  const { spec, baseFile, findings } = merge
  if (spec.alike(name).length === 0) {
    return findings.warn(line, explained('delta.nothingToRemove', { baseFile, name: quote(name) }))
  }
  const entry = target(name, line, merge)
  if (!entry) return
  warnOfLostHeadings(entry, '', line, merge)
  spec.remove(entry)
}

function modify({ name, line, text, scenarios }: DeltaOperation, merge: Merge): void {
  const entry = target(name, line, merge)
  if (!entry?.block) return
  const lost = leftOut(scenariosOf(entry.block).map(scenarioName), scenarios)
  for (const scenario of new Set(lost)) merge.losses.push({ requirement: name, scenario, line })
  if (lost.length > 0) {
    const names = someOf(lost.map((each) => quote(each)))
    const message = msg('delta.losesScenario', { name: quote(name), scenarios: names })
    merge.findings.warn(line, message, msg('delta.repeatScenarios'))
  }
  warnOfLostHeadings(entry, text, line, merge)
  entry.text = text
}

/** Names are counted, since two scenarios may share one. */
function leftOut(names: string[], kept: string[]): string[] {
  const unused = new Map<string, number>()
  for (const name of kept) unused.set(name, (unused.get(name) ?? 0) + 1)
  return names.filter((name) => {
    const count = unused.get(name) ?? 0
    unused.set(name, count - 1)
    return count <= 0
  })
}

function add({ name, line, text }: DeltaOperation, { spec, baseFile, findings }: Merge): void {
  const [present] = spec.alike(name)
  if (!present) return spec.add({ name, text, stray: false })
  if (present.block && !present.stray && (present.text ?? textOf(present.block.lines)) === text) {
    return findings.warn(line, explained('delta.alreadyAdded', { baseFile, name: quote(name) }))
  }
  findings.problem(
    line,
    explained('delta.addClash', { name: quote(name), baseFile, existing: quote(present.name) }),
  )
}

/** Finds the requirement that an operation names. Reports a problem unless exactly one matches. */
function target(name: string, line: number, merge: Merge): Entry | undefined {
  const { spec, baseFile, findings } = merge
  const alike = spec.alike(name)
  const named = alike.filter((entry) => entry.name === name)
  const [entry, twin] = named.filter(({ stray }) => !stray)
  const placeOf = ({ block }: Entry): string => `${baseFile}:${block?.heading.line.number ?? 1}`
  if (entry && !twin) return entry

  if (entry && twin) {
    findings.problem(
      line,
      explained('delta.specHasTwice', {
        name: quote(name),
        first: placeOf(entry),
        second: placeOf(twin),
      }),
    )
  } else if (named[0]) {
    findings.problem(
      line,
      explained('delta.outsideRequirements', { name: quote(name), place: placeOf(named[0]) }),
    )
  } else {
    const remedy = alike[0]
      ? msg('delta.spellAsSpec', { name: quote(alike[0].name) })
      : msg('delta.copyName')
    findings.problem(line, msg('delta.noRequirement', { baseFile, name: quote(name) }), remedy)
  }
  return undefined
}

/**
 * A `###` heading that is not a requirement looks separate, but is part of the requirement above
 * it.
 */
function warnOfLostHeadings(entry: Entry, newText: string, line: number, merge: Merge): void {
  const kept = new Set(newText.split('\n'))
  const lost = entry.block?.subheadings.find(
    (heading) => heading.level === REQUIREMENT_LEVEL && !kept.has(heading.line.raw),
  )
  if (!lost) return
  merge.findings.warn(
    line,
    explained('delta.partGoesWithIt', {
      text: quote(lost.text),
      baseFile: merge.baseFile,
      number: lost.line.number,
      name: quote(entry.name),
    }),
  )
}
