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
