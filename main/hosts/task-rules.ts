import type { TaskView } from '#contract/task'

export function isUnderWay({ state }: TaskView): boolean {
  return !['pending', 'finished', 'failed'].includes(state)
}
