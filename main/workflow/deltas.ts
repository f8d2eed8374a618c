import path from 'node:path'
import type { Problem } from '#contract/problem'
import type { Delta } from '../specs/deltas/grammar'
import { mergeDelta } from '../specs/deltas/merge'
import { capabilityOfDelta, walkFolder } from '../specs/documents'
import { projectPath, specsFolder } from '../specs/paths'
import { headingOn } from '../specs/plan/markdown/headings'
import { scanLines } from '../specs/plan/markdown/lines'
import { readTextFile, type DecodedText } from '../specs/text-file'
import { explained, ProblemError } from '../system/problem'

export interface MergedSpec {
  capability: string
  /** The living spec, relative to the project. */
  path: string
  before: DecodedText | undefined
  after: string
  operations: Delta['operations']
}

export interface MergedDeltas {
  specs: MergedSpec[]
  problems: Problem[]
  warnings: Problem[]
}

/** What the deltas in a folder would make of the living specs. It writes nothing. `shownAs` names that folder in problems. */
export function mergeDeltasIn(
  root: string,
  folder: string,
  shownAs = projectPath(root, folder),
): MergedDeltas {
  const { files, links } = walkFolder(folder)
  const isAmongDeltas = (name: string) => /^specs(\/|$)/i.test(name)
  const problems = links.filter(isAmongDeltas).map((name) => linkProblem(`${shownAs}/${name}`))
  const result: MergedDeltas = { specs: [], problems, warnings: [] }
  for (const name of files.filter(isAmongDeltas).sort()) {
    const deltaFile = `${shownAs}/${name}`
    const capability = capabilityOfDelta(name)
    if (!capability) {
      result.warnings.push({ code: 'bad_input', file: deltaFile, ...explained('delta.misplaced') })
      continue
    }
    try {
      const delta = readTextFile(root, path.join(folder, name))?.text ?? ''
      if (isBlank(delta)) continue
      const baseFile = livingSpec(root, capability)
      const before = readTextFile(root, baseFile)
      const merged = mergeDelta({ base: before?.text, baseFile, delta, deltaFile, capability })
      result.specs.push({
        capability,
        path: baseFile,
        before,
        after: merged.text,
        operations: merged.delta.operations,
      })
      result.warnings.push(...merged.warnings)
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error
      result.problems.push(...error.problems)
    }
  }
  return result
}

/**
 * A link is refused: it is not followed, and skipping it would archive the change without that
 * delta.
 */
function linkProblem(file: string): Problem {
  return { code: 'bad_input', file, ...explained('delta.isLink') }
}

/** One that was saved as `Spec.md` must not get a second file beside it. */
function livingSpec(root: string, capability: string): string {
  const folder = path.join(specsFolder(root), capability)
  const saved = walkFolder(folder).files.filter((name) => name.toLowerCase() === 'spec.md')
  return projectPath(root, path.join(folder, saved.sort().at(-1) ?? 'spec.md'))
}

/** A template that was never filled in: nothing but a title and comments. */
export function isBlank(delta: string): boolean {
  const { lines, unclosed } = scanLines(delta)
  return (
    !unclosed &&
    lines.every(
      (line) => !line.fenced && (line.content.trim() === '' || headingOn(line)?.level === 1),
    )
  )
}
