import { dependenciesFirst } from './graph'
import type { Plan, Task } from './model'

/** The longest chain of dependencies, first task first. Empty if no task has a dependency. */
export function criticalPath(plan: Plan): string[] {
  const chains = new Map<string, { length: number; previous?: string }>()
  const lengthOf = (id: string | undefined): number => chains.get(id ?? '')?.length ?? 0
  const longest = (ids: string[]): string | undefined =>
    ids.reduce<string | undefined>(
      (best, id) => (lengthOf(id) > lengthOf(best) ? id : best),
      undefined,
    )

  for (const { id, dependencies } of dependenciesFirst(plan.tasks)) {
    const previous = longest(dependencies)
    chains.set(id, { length: lengthOf(previous) + 1, previous })
  }
  const path: string[] = []
  for (let id = longest(plan.tasks.map((task) => task.id)); id; id = chains.get(id)?.previous) {
    path.push(id)
  }
  return path.length > 1 ? path.reverse() : []
}

/**
 * The earliest wave for each task, by id, such that its dependencies are in earlier waves. Tasks in
 * wave 0 and `fixed` tasks do not move, and the rest start at wave 1. If there are too few waves
 * before an unmoved task for its chain of dependencies, the end of the chain shares its wave.
 */
export function arrangeWaves(plan: Plan, fixed: Iterable<string> = []): Map<string, number> {
  const pinned = new Set(fixed)
  const stays = ({ id, wave }: Task): boolean => wave === 0 || pinned.has(id)
  const ordered = dependenciesFirst(plan.tasks)
  const limits = latestWaves(ordered, stays)
  const waves = new Map<string, number>()
  for (const task of ordered) {
    const after = task.dependencies.reduce((last, id) => Math.max(last, waves.get(id) ?? 0), 0)
    const limit = limits.get(task.id) ?? Infinity
    waves.set(task.id, stays(task) ? task.wave : Math.min(after + 1, limit))
  }
  return waves
}

/**
 * The latest wave that each task can take without coming after an unmoved task that depends on it.
 */
function latestWaves(ordered: Task[], stays: (task: Task) => boolean): Map<string, number> {
  const present = new Map(ordered.map(({ id, wave }) => [id, wave]))
  const limits = new Map<string, number>()
  for (const task of ordered.toReversed()) {
    const limit = stays(task) ? task.wave : limits.get(task.id)
    if (limit === undefined) continue
    for (const id of task.dependencies) {
      const isLaterAlready = (present.get(id) ?? 0) > task.wave
      if (!isLaterAlready) limits.set(id, Math.min(limit, limits.get(id) ?? Infinity))
    }
  }
  return limits
}
