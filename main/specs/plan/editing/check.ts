import { msg } from '#contract/message'
import { explained, mappingProblems } from '../../../system/problem'
import type { Plan } from '../model'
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

/**
 * Refuses a new dependency on a later wave. Existing ones are allowed, so that a plan can be
 * repaired step by step.
 */
export function assertNoNewLaterDependency(source: PlanSource, before: Plan, after: Plan): void {
  const known = new Set(laterDependencies(before).map(({ task, needed }) => `${task} ${needed}`))
  const added = laterDependencies(after).find(({ task, needed }) => !known.has(`${task} ${needed}`))
  if (!added) return
  throw source.refusal(
    explained('edit.laterWave', added),
    before.tasks.find(({ id }) => id === added.task)?.line,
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

function laterDependencies({ tasks }: Plan) {
  const waves = new Map(tasks.map(({ id, wave }) => [id, wave]))
  return tasks.flatMap(({ id, wave, dependencies }) =>
    dependencies
      .filter((needed) => (waves.get(needed) ?? 0) > wave)
      .map((needed) => ({ task: id, wave, needed, neededWave: waves.get(needed) ?? 0 })),
  )
}
