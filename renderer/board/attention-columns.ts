import { isSpawned, type PlacedTask } from '../projects/project'
import { needsPerson, shownState } from '../tasks/task-rules'

export const COLUMNS = ['todo', 'working', 'needsYou', 'review', 'merged'] as const
export type Column = (typeof COLUMNS)[number]

/** The column for whoever must act next on the task. */
export function columnOf({ at, task }: PlacedTask, landed: string[]): Column {
  if (needsPerson(task)) return 'needsYou'
  if (isSpawned(at) && task.state === 'finished')
    return landed.includes(at.change) ? 'merged' : 'review'
  switch (shownState(task)) {
    case 'starting':
    case 'running':
    case 'paused':
      return 'working'
    case 'reviewing':
    case 'unproved':
      return 'review'
    case 'finished':
      return 'merged'
    default:
      return 'todo'
  }
}
