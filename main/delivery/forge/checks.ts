import type { CiCheck, PullRequest } from '#contract/delivery'

const WORST_FIRST = ['failed', 'pending', 'cancelled', 'passed'] as const

/** A cancelled check is no failure to mend, and no pass either. */
export function overallState(checks: CiCheck[]): PullRequest['ci'] {
  return WORST_FIRST.find((state) => checks.some((check) => check.state === state)) ?? 'none'
}
