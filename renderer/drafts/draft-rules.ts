import { NEEDS_PERSON } from '#contract/app'
import type { Draft } from '#contract/workflow'

export function isDrafting({ state }: Draft): boolean {
  return state !== 'pending' && state !== 'finished' && state !== 'failed'
}

export function draftNeedsPerson({ state }: Draft): boolean {
  return NEEDS_PERSON.draftStates.includes(state)
}
