import path from 'node:path'
import type { Problem } from '#contract/problem'
import type { ScenarioLoss } from '#contract/workflow'
import type { Delta } from '../specs/deltas/grammar'
import { mergeDelta } from '../specs/deltas/merge'
import { capabilityOfDelta, walkFolder } from '../specs/documents'
import { Findings } from '../specs/findings'
import { projectPath, specFolders } from '../specs/paths'
import { readTextFile, type DecodedText } from '../specs/text-file'
import { explained, ProblemError } from '../system/problem'
import { DeltaTemplate } from './delta-template'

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
  losses: (ScenarioLoss & { file: string; line: number })[]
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
  const result: MergedDeltas = { specs: [], problems, warnings: [], losses: [] }
  for (const name of files.filter(isAmongDeltas).sort()) {
    const deltaFile = `${shownAs}/${name}`
    const capability = capabilityOfDelta(name)
    if (!capability) {
      result.warnings.push({ code: 'bad_input', file: deltaFile, ...explained('delta.misplaced') })
      continue
    }
    try {
      const delta = readTextFile(root, path.join(folder, name))?.text ?? ''
      const template = new DeltaTemplate(root, capability)
      const findings = new Findings(deltaFile)
      template.check(delta, findings)
      findings.throwIfProblems()
      if (template.isUnfilled(delta)) continue
      const [baseFile, hidden] = livingSpecs(root, capability)
      if (hidden)
        result.warnings.push({
          code: 'bad_input',
          file: hidden,
          ...explained('delta.secondSpec', { baseFile }),
        })
      const before = readTextFile(root, baseFile)
      const merged = mergeDelta({ base: before?.text, baseFile, delta, deltaFile, capability })
      result.specs.push({
        capability,
        path: baseFile,
        before,
        after: merged.text,
        operations: merged.delta.operations,
      })
      result.warnings.push(...findings.warnings(), ...merged.warnings)
      result.losses.push(...merged.losses.map((loss) => ({ ...loss, capability, file: deltaFile })))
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

/** A capability's spec, or else where it would start, and then any other file that it hides. */
function livingSpecs(root: string, capability: string): [string, ...string[]] {
  const folders = specFolders(root)
  const [first = path.join(folders[0], capability, 'spec.md'), ...hidden] = folders.flatMap(
    (specs) => {
      const folder = path.join(specs, capability)
      // One that was saved as `Spec.md` must not get a second file beside it.
      const saved = walkFolder(folder).files.filter((name) => name.toLowerCase() === 'spec.md')
      return saved
        .sort()
        .slice(-1)
        .map((name) => path.join(folder, name))
    },
  )
  return [projectPath(root, first), ...hidden.map((file) => projectPath(root, file))]
}
