import { msg } from '#contract/message'
import { explained, mappingProblems } from '../../../system/problem'
import type { Plan } from '../model'
import { newLaterDependency } from '../move-rule'
import { parsePlan } from '../parse'
import type { PlanSource } from './source'

/** Parses an edited plan. Its problems were caused by the edit, so they carry no line number. */
export function parseEdited({ text, file }: PlanSource): Plan {
  return mappingProblems(
    () => parsePlan(text, file),
    ({ message: problem, remedy }) => ({
      code: 'refused',
      file,
      message: msg('edit.breaksPlan', { problem }),
      remedy,
    }),
  )
}

/** Refuses a dependency on a later wave that none of the `known` plans has. The first of them is the present one. */
export function assertNoNewLaterDependency(source: PlanSource, known: Plan[], after: Plan): void {
  const added = newLaterDependency(
    known.map(({ tasks }) => tasks),
    after.tasks,
  )
  if (!added) return
  throw source.refusal(
    explained('edit.laterWave', added),
    known[0]?.tasks.find(({ id }) => id === added.task)?.line,
  )
}

/**
 * A section's end depends on its content, so this checks that an edit has not gained or lost items
 * by moving it.
 */
export function assertItemCount(
  source: PlanSource,
  before: Plan,
  after: Plan,
  added: number,
): void {
  const count = ({ tasks }: Plan): number =>
    tasks.reduce((sum, task) => sum + task.checklist.length, 0)
  if (count(after) === count(before) + added) return
  throw source.refusal(explained('edit.movesItems'))
}
