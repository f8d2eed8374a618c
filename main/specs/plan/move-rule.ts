import type { Plan } from './model'

export interface BrokenDependency {
  task: string
  dependency: string
}

/**
 * The dependency that a move would put in a later wave than the task that needs it. One that is
 * already in a later wave is ignored, so that a plan can be repaired step by step.
 */
export function brokenDependency(
  plan: Plan,
  taskId: string,
  wave: number,
): BrokenDependency | null {
  const moved = plan.tasks.find(({ id }) => id === taskId)
  if (!moved) return null
  const needed = new Set(moved.dependencies)
  for (const other of plan.tasks) {
    if (needed.has(other.id) && other.wave <= moved.wave && other.wave > wave) {
      return { task: taskId, dependency: other.id }
    }
    if (other.wave >= moved.wave && other.wave < wave && other.dependencies.includes(taskId)) {
      return { task: other.id, dependency: taskId }
    }
  }
  return null
}
