import type { CheckRun, Evidence, Round } from '#contract/evidence'
import type { Review } from '#contract/review'
import type { Item } from '../specs/plan/model'

/** What stands behind an item, given the round that judged the task's present commit. */
export function evidenceFor(item: Item, round: Round | undefined, reviews: Review[]): Evidence {
  const claim = { kind: item.checked ? 'self-reported' : 'none' } as const
  if (!round) return claim
  const run = round.checks.findLast(({ command }) => command === item.verify)
  if (run) return { kind: 'ran', run }
  // An approval vouches for what the agent claimed, and for nothing that it left open.
  const review = reviews.findLast(({ commit }) => commit === round.commit)
  const isReviewed = item.checked && review?.verdict === 'approved'
  return isReviewed ? { kind: 'reviewed', commit: round.commit } : claim
}

/** The last run of each check on each commit: a rerun replaces the run before it. */
export function latestRuns(runs: CheckRun[]): CheckRun[] {
  return [...new Map(runs.map((run) => [`${run.commit} ${run.command}`, run])).values()]
}
