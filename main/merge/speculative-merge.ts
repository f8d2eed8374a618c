import type { Reason } from '#contract/reason'
import type { CheckResult } from '../gate/check-results'
import type { Commit } from '../git/commit'
import type { Car } from './car'
import type { Outcome } from './train-plan'

/** A commit that the branch could move to: its tip, with some cars merged on top. */
export class SpeculativeMerge {
  outcome: Outcome
  results: CheckResult[] = []
  conflicts: string[] = []
  /** What its checks are doing now. */
  step: Reason | undefined
  /** What each further car makes of it. */
  readonly next = new Map<Car, SpeculativeMerge>()

  constructor(public commit: Commit) {}

  /** The candidate after each of these cars, for as far as they have been merged. */
  along(cars: Car[]): SpeculativeMerge[] {
    const found: SpeculativeMerge[] = []
    for (const car of cars) {
      const next = (found.at(-1) ?? this).next.get(car)
      if (!next) break
      found.push(next)
    }
    return found
  }
}
