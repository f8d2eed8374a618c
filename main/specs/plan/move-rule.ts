import type { Plan, Task } from './model'

/**
 * A dependency on a later wave that an edit would add. One that exists already is ignored, so that a
 * plan can be repaired step by step.
 */
export function newLaterDependency(before: Task[][], after: Task[]) {
  const known = new Set(
    before.flatMap(laterDependencies).map(({ task, needed }) => `${task} ${needed}`),
  )
  return laterDependencies(after).find(({ task, needed }) => !known.has(`${task} ${needed}`))
}

/** The dependency that a move would put in a later wave than the task that needs it. */
export function brokenDependency({ tasks }: Plan, taskId: string, wave: number) {
  const moved = tasks.map((task) => (task.id === taskId ? { ...task, wave } : task))
  const broken = newLaterDependency([tasks], moved)
  return broken ? { task: broken.task, dependency: broken.needed } : null
}

function laterDependencies(tasks: Task[]) {
  const waves = new Map(tasks.map(({ id, wave }) => [id, wave]))
  return tasks.flatMap(({ id, wave, dependencies }) =>
    dependencies
      .filter((needed) => (waves.get(needed) ?? 0) > wave)
      .map((needed) => ({ task: id, wave, needed, neededWave: waves.get(needed) ?? 0 })),
  )
}
