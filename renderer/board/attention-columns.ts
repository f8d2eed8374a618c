import type { TaskView } from '#contract/task'
import { needsPerson, shownState } from '../tasks/task-rules'

export const COLUMNS = ['todo', 'working', 'needsYou', 'review', 'merged'] as const
export type Column = (typeof COLUMNS)[number]

/** Who has the next move. */
export function columnOf(task: TaskView): Column {
  if (needsPerson(task)) return 'needsYou'
  switch (shownState(task)) {
    case 'starting':
    case 'running':
    case 'paused':
      return 'working'
    case 'reviewing':
    case 'passed':
    case 'unproved':
      return 'review'
    case 'finished':
      return 'merged'
    default:
      return 'todo'
  }
}
