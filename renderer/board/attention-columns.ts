import type { PlacedTask } from '../projects/project'
import { shownState } from '../tasks/task-rules'

export const COLUMNS = ['todo', 'working', 'needsYou', 'review', 'merged'] as const
export type Column = (typeof COLUMNS)[number]

/** The column for whoever must act next on the task. */
export function columnOf({ task }: PlacedTask): Column {
  if (task.needsPerson) return 'needsYou'

  switch (shownState(task)) {
    case 'starting':
    case 'running':
    case 'paused':
    case 'reviewing':
      return 'working'
    case 'unproved':
    case 'passed':
      return 'review'
    case 'finished':
    case 'landed':
      return 'merged'
    default:
      return 'todo'
  }
}
