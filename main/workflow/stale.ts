import type { Task } from '../specs/plan/model'

export interface TaskTimes {
  /** When its work last began, or was confirmed to hold. Null if we never ran it. */
  freshAt: string | null
  /** When it was last sent back after being completed. */
  reopenedAt: string | null
}

interface Reopening {
  id: string
  at: string
}

/**
 * Maps each stale task to its cause: a dependency that was reopened after the task was built on it.
 */
export function staleTasks(
  tasks: Pick<Task, 'id' | 'status' | 'dependencies'>[],
  timesOf: (id: string) => TaskTimes,
): Map<string, string> {
  const reopenings = tasks.flatMap(({ id }): Reopening[] => {
    const at = timesOf(id).reopenedAt
    return at ? [{ id, at }] : []
  })
  if (reopenings.length === 0) return new Map()
  const dependents = new Map<string, string[]>(tasks.map(({ id }) => [id, []]))
  for (const { id, dependencies } of tasks) {
    for (const dependency of dependencies) dependents.get(dependency)?.push(id)
  }

  // Newest first, so each task is reached once, by the latest reopening below it.
  const latest = new Map<string, Reopening>()
  for (const reopening of reopenings.sort((a, b) => b.at.localeCompare(a.at))) {
    const queue = [...(dependents.get(reopening.id) ?? [])]
    for (const id of queue) {
      if (latest.has(id)) continue
      latest.set(id, reopening)
      queue.push(...(dependents.get(id) ?? []))
    }
  }

  const stale = tasks.flatMap(({ id, status }) => {
    const reopening = latest.get(id)
    const { freshAt } = timesOf(id)
    const wasBuilt = status === 'completed' || (status !== 'pending' && freshAt !== null)
    return reopening && wasBuilt && (freshAt ?? '') < reopening.at
      ? [[id, reopening.id] as const]
      : []
  })
  return new Map(stale)
}
