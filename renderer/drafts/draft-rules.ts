import { WAITING_DRAFT_STATES } from '#contract/app'
import type { Draft } from '#contract/workflow'

export function isDrafting({ state }: Draft): boolean {
  return state !== 'pending' && state !== 'finished' && state !== 'failed'
}

export function draftNeedsPerson({ state }: Draft): boolean {
  return WAITING_DRAFT_STATES.includes(state)
}
