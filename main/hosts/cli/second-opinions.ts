import path from 'node:path'
import { inEnglish } from '#contract/messages/render'
import {
  describeCost,
  MAX_CANDIDATES,
  type Entrant,
  type SuppliedTest,
} from '#contract/second-opinions'
import { entrantsFrom } from '../../specs/plan/second-opinions'
import { realPath } from '../../system/files'
import { badInput } from '../../system/problem'

export const BEST_OF_HELP = `have 2 to ${MAX_CANDIDATES} agents do it side by side, at that many times the cost`
export const CANDIDATE_HELP = 'the agent of the next candidate, as agent or agent:model'

/** The candidates that `--best-of` and `--candidate` ask for. Undefined if neither was given. */
export function entrantsOf(count: number | undefined, names: string[] = []): Entrant[] | undefined {
  if (count === undefined && names.length === 0) return undefined
  const total = count ?? names.length
  if (total < Math.max(2, names.length) || total > MAX_CANDIDATES)
    throw badInput({
      message: `${names.length} of ${total} candidates are named.`,
      remedy: `Give --best-of a number from 2 to ${MAX_CANDIDATES}, and --candidate at most that often.`,
    })
  return entrantsFrom(total, names)
}

/** Reads `file`, which keeps its place in the project, or `path=file`. */
export function suppliedTest(root: string, text: string): SuppliedTest {
  const [, place, file = text] = /^([^=]+)=(.+)$/s.exec(text) ?? []
  const from = realPath(path.resolve(file))
  const inProject = path.relative(root, from)
  if (place === undefined && inProject.startsWith('..'))
    throw badInput({
      message: `${file} is outside the project, so it has no place there yet.`,
      remedy: `Say where it belongs, as in test/${path.basename(file)}=${file}.`,
    })
  return { path: place ?? inProject, from }
}

/** Says what testers and candidates will cost. Undefined if there are none. */
export function costLine(
  agents: number,
  tasks: number,
  typicalUsd: number | null,
): string | undefined {
  return agents > tasks ? inEnglish(describeCost(agents, tasks, typicalUsd)) : undefined
}
