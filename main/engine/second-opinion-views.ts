import type { ContestView, SealedView } from '#contract/second-opinions'
import type { Config } from '../specs/config/model'
import type { Job } from '../tasks/job'
import { areSealedTestsMerged, hasSealedTests, isContested } from '../tasks/second-opinions'
import { mergeOf } from '../tasks/state'
import { lengthOf } from '../tasks/timeline/spans'

export function contestView(job: Job): ContestView | null {
  const { contest } = job.state
  if (!contest) return null
  const { comparison, picked } = contest
  // A candidate that has worked on since makes the table void.
  const isCurrent = comparison?.standings.every(
    ({ candidate, commit }) => mergeOf(job.sideJob(candidate).state)?.head === commit,
  )
  const candidates = contest.candidates.map(({ number, model, isInPlay }) => {
    const { id, state } = job.sideJob(number)
    const spans = state.spans.filter(({ phase }) => phase !== 'queued' && phase !== 'waiting')
    const workedMs = spans.reduce((sum, span) => sum + lengthOf(span), 0)
    return { number, task: id, model, isInPlay, workedMs }
  })
  return {
    candidates: candidates.sort((a, b) => a.number - b.number),
    comparison: isCurrent ? comparison : null,
    picked,
    canPick: job.destination.kind === 'own' || job.task.status !== 'completed',
  }
}

/** A candidate's results are its own, and the files are its task's. */
export function sealedView(job: Job, config: Config): SealedView {
  const { owner } = job
  const { tests, changes } = owner.state.sealed
  const tester = owner.sideJob('tests')
  const { results } = job.state.sealed
  const isMerged = areSealedTestsMerged(job)
  return {
    isOn: hasSealedTests(job, config) || isMerged,
    tester: job.group.states.has(tester.id) ? tester.id : null,
    files: tests?.files.map(({ path }) => path) ?? [],
    tests: isContested(job) ? [] : results,
    changes,
    isMerged,
  }
}
