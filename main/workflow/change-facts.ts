import type { Problem } from '#contract/problem'
import type { Document, Question } from '#contract/workflow'
import { changeFolder } from '../specs/paths'
import { problemsOf } from '../system/problem'
import { readQuestions } from './clarify'
import { mergeDeltasIn, type MergedSpec } from './deltas'

/** What a change's documents say, apart from its plan. */
export interface ChangeFacts {
  questions: Question[]
  specs: Pick<MergedSpec, 'capability' | 'operations'>[]
  problems: Problem[]
}

/** Never throws: a document that cannot be read is one of the problems. */
export function readChangeFacts(root: string, change: string, documents: Document[]): ChangeFacts {
  const deltas = mergeDeltasIn(root, changeFolder(root, change))
  const specs = deltas.specs.map(({ capability, operations }) => ({ capability, operations }))
  try {
    return { questions: readQuestions(root, documents), specs, problems: deltas.problems }
  } catch (error) {
    const problems = deltas.problems.length > 0 ? deltas.problems : problemsOf(error)
    return { questions: [], specs, problems }
  }
}
