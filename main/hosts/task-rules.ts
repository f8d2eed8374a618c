import type { TaskView } from '#contract/task'

export function isUnderWay({ state }: Pick<TaskView, 'state'>): boolean {
  return !['pending', 'finished', 'failed'].includes(state)
}
