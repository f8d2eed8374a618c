import type { SecondOpinionEvent } from './events'
import { INITIAL_STATE, type TaskState, type Work } from './state'

/** The part of `reduce` that is about candidates and sealed tests. */
export function reduceSecondOpinion(state: TaskState, event: SecondOpinionEvent): TaskState {
  const { contest, sealed } = state
  switch (event.type) {
    case 'contestRequested':
      return { ...state, entrants: event.entrants, question: null }
    case 'contestOpened': {
      const earlier = (contest?.candidates ?? []).map((each) => ({ ...each, isInPlay: false }))
      const first = Math.max(0, ...earlier.map(({ number }) => number)) + 1
      const entered = event.entrants.map((entrant, index) => ({
        ...entrant,
        number: first + index,
        base: event.base,
        isInPlay: true,
      }))
      const candidates = [...earlier, ...entered]
      return { ...state, entrants: null, contest: { candidates, comparison: null, picked: null } }
    }
    case 'compared':
      return contest ? { ...state, contest: { ...contest, comparison: event.comparison } } : state
    case 'picked':
      return contest
        ? { ...state, entrants: null, contest: { ...contest, picked: event.pick } }
        : state
    case 'workReceived':
      return { ...state, ...event.work, question: null }
    case 'workGivenUp': {
      const { candidate, home } = event
      const known = contest?.candidates ?? []
      const isKnown = known.some(({ number }) => number === candidate.number)
      const candidates = isKnown ? known : [...known, candidate]
      // A candidate that is picked in place of another has yet to be given the sealed tests.
      const isMerged = state.entrants !== null && sealed.tests?.isMerged === true
      return {
        ...state,
        ...workOf({ ...INITIAL_STATE, home }),
        // What the user has said still holds for whoever works on the task next.
        feedback: state.feedback,
        contest: { comparison: null, picked: null, ...contest, candidates },
        sealed: { ...sealed, tests: sealed.tests && { ...sealed.tests, opened: [], isMerged } },
      }
    }
    case 'ticked':
      return { ...state, ticked: event.items }

    case 'sealedTestsSet':
      return { ...state, sealed: { ...sealed, setting: event.enabled } }
    case 'sealed': {
      const changes = [...sealed.changes, ...(event.changes ?? [])]
      return { ...state, sealed: { ...sealed, tests: event.tests, changes } }
    }
    case 'sealedTestsRan':
      return { ...state, sealed: { ...sealed, results: event.results } }
    case 'disputeHeard':
      return { ...state, agent: { ...state.agent, isDisputeHeard: true } }
  }
}

/** What belongs to a worktree and its agent, and passes with them between a task and its candidate. */
export function workOf(state: TaskState): Work {
  const { home, next, feedback, agent, worktree, evidence, approvals, snapshots } = state
  return { home, next, feedback, agent, worktree, evidence, approvals, snapshots }
}
