import { NEEDS_PERSON } from '#contract/app'
import type { TaskView } from '#contract/task'

export function isUnderWay({ state }: TaskView): boolean {
  return !['pending', 'finished', 'failed'].includes(state)
}

export function needsPerson({ state, reason, isRemoved }: TaskView): boolean {
  if (isRemoved) return false
  return NEEDS_PERSON.states.includes(state) || NEEDS_PERSON.reasons.includes(reason.code)
}
