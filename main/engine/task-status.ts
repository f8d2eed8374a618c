import { msg } from '#contract/message'
import type { Verdict } from '#contract/evidence'
import type { Reason, ReasonCode } from '#contract/reason'
import type { TaskView } from '#contract/task'
import { isAbandoned } from '../fleet/fleet'
import { openDoubts } from '../gate/judge'
import { reason } from '../system/reason'
import type { Job } from '../tasks/job'
import { holdOf, type TaskState } from '../tasks/state'

type Status = Pick<TaskView, 'state' | 'reason' | 'since'>

/** A person has to decide something, although no agent waits at its prompt. */
const DECISIONS: ReasonCode[] = [
  'question',
  'over_task_budget',
  'over_change_budget',
  'needs_consent',
  'plan_unusable',
]

/** How a job stands that no run has. `blocker` is what would keep it from starting. */
export function statusAtRest(
  job: Job,
  { blocker, isLanded }: { blocker: Reason | undefined; isLanded: boolean },
): Status {
  const { status } = job.task
  const { phase } = job.state
  const since = phase.kind === 'idle' ? null : phase.since
  if (status === 'completed') {
    const why = isLanded && job.destination.kind === 'own' ? reason('landed') : job.doneReason
    return { state: 'finished', reason: why ?? reason('unproved'), since }
  }
  if (status === 'failed' || status === 'timeout') {
    const marked = reason('error', { message: msg(`task.marked.${status}`) })
    return { state: 'failed', reason: phase.kind === 'failed' ? phase.reason : marked, since }
  }
  const question = openQuestion(job)
  if (question) return { state: 'pending', reason: question.reason, since: question.since }
  if (phase.kind === 'stopped') return { state: 'pending', reason: phase.reason, since }
  return waiting(isAbandoned(job) ? reason('abandoned') : (blocker ?? reason('ready')))
}

/** A note that waits to be delivered has answered it. */
export function openQuestion({ state }: Job): TaskState['question'] {
  return state.notes.length === 0 && !state.worktree.removal ? state.question : null
}

export function waiting(reason: Reason): Status {
  return { state: 'pending', reason, since: null }
}

export function needsPerson(job: Job, { state, reason }: Status): boolean {
  if (job.state.worktree.removal) return false
  // A plan shows a failing base once, above its board.
  if (reason.code === 'base_fails') return job.destination.kind === 'own'
  return state === 'waiting_input' || state === 'failed' || DECISIONS.includes(reason.code)
}

/** Each action is true if it can be asked for now, and otherwise says what is in the way. */
export function actionsOf(
  job: Job,
  { state, reason }: Status,
  verdict: Verdict | null,
): TaskView['actions'] {
  const { exists, removal } = job.state.worktree
  const isWorking = state === 'starting' || state === 'running' || state === 'reviewing'
  const isUnderWay = isWorking || state === 'waiting_input' || state === 'paused'
  const isQueued = reason.code === 'waits_for_slot'
  const isDone = state === 'finished'
  const inWorktree = removal ? 'inTrash' : exists || 'noWork'
  // Starting an agent brings its worktree back from the trash.
  const rework = isWorking ? 'busy' : (isDone && removal !== null) || inWorktree
  return {
    run: isUnderWay ? 'underWay' : !isDone || 'completed',
    pause:
      state === 'paused' && holdOf(job.state, 'user')
        ? 'alreadyPaused'
        : isUnderWay || 'notUnderWay',
    stop: isUnderWay || isQueued || reason.code === 'question' || 'notUnderWay',
    hurry: isQueued || reason.code === 'waits_for_check' || 'notQueued',
    rework,
    accept: isDone ? 'completed' : rework,
    approve: openDoubts(verdict?.proofs ?? []).length > 0 && !isDone ? inWorktree : 'noDoubt',
    handOver: removal ? 'inTrash' : !isDone || job.destination.kind === 'own' || 'merged',
    open: inWorktree,
    remove: job.place.isGuest ? 'guest' : isUnderWay ? 'stopFirst' : inWorktree,
  }
}
