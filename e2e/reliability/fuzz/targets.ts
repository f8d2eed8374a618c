import { Random } from './random'
import type { Target } from './target'
import { deltas } from './targets/deltas'
import { hooks } from './targets/hooks'
import { imports } from './targets/imports'
import { planning } from './targets/planning'
import { plans } from './targets/plans'

export const TARGETS: Record<string, Target<unknown>> = { plans, deltas, planning, imports, hooks }

export function inputOf(target: string, seed: number, index: number): unknown {
  return TARGETS[target].generate(new Random(seed, index))
}

/** Checks a target's first inputs, for the unit tests, and gives how many it accepted. */
export function checkSample(target: string, count: number): number {
  const inputs = Array.from({ length: count }, (_, index) => inputOf(target, 0, index))
  // The few long ones take most of the time, and only the watchdog can judge them.
  const short = inputs.filter((input) => JSON.stringify(input).length < 50_000)
  return short.filter((input) => TARGETS[target].check(input)).length
}
