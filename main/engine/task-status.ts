import type { Verdict } from '#contract/evidence'
import { msg } from '#contract/message'
import type { Reason, ReasonCode } from '#contract/reason'
import type { Obstacle, TaskAction, TaskView } from '#contract/task'
import { isAbandoned } from '../fleet/fleet'
import { openDoubts } from '../gate/judge'
import { reason } from '../system/reason'
import type { Job } from '../tasks/job'
import { isContested } from '../tasks/second-opinions'
import { holdOf, type TaskState } from '../tasks/state'

type Status = Pick<TaskView, 'state' | 'reason' | 'since'>

/** A person has to decide something, although no agent waits at its prompt. */
const DECISIONS: ReasonCode[] = [
  'question',
  'awaits_pick',
  'over_task_budget',
  'over_change_budget',
  'needs_consent',
  'plan_unusable',
]

/** How a job stands that no run has. `blocker` is what would keep it from starting. */
export function statusAtRest(
  job: Job,
  { blocker, delivered }: Record<'blocker' | 'delivered', Reason | undefined>,
): Status {
  const { status } = job.task
  const { phase } = job.state
  const since = phase.kind === 'idle' ? null : phase.since
  if (job.isAdopted) return { state: 'finished', reason: reason('picked'), since }
  if (isOutOfPlay(job)) return { state: 'pending', reason: reason('not_picked'), since }
  if (status === 'completed') {
    const why = delivered && job === job.group.branchOwner ? delivered : job.doneReason
    return { state: 'finished', reason: why ?? reason('unproved'), since }
  }
  if (status === 'failed' || status === 'timeout') {
    const marked = reason('error', { message: msg(`task.marked.${status}`) })
    return { state: 'failed', reason: phase.kind === 'failed' ? phase.reason : marked, since }
  }
  if (job.group.isBeingSpawned) return waiting(reason('preparing'))
  const question = openQuestion(job)
  if (question) return { state: 'pending', reason: question.reason, since: question.since }
  if (phase.kind === 'stopped') return { state: 'pending', reason: phase.reason, since }
  return waiting(isAbandoned(job) ? reason('abandoned') : (blocker ?? reason('ready')))
}

function isOutOfPlay({ parent, entrant }: Job): boolean {
  return parent !== undefined && entrant !== undefined && !(entrant.isInPlay && isContested(parent))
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
  // The task speaks for all its candidates and its tester, but for what each of them asks.
  if (job.parent)
    return (
      state === 'waiting_input' ||
      reason.code === 'question' ||
      (reason.code === 'disputed' && !isOutOfPlay(job))
    )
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
  const actions: TaskView['actions'] = {
    contest:
      isUnderWay || isQueued ? 'underWay' : isDone ? 'completed' : job.place.ownsBranch || 'guest',
    run: isUnderWay || job.group.isBeingSpawned ? 'underWay' : !isDone || 'completed',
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
  const all = (names: TaskAction[], obstacle: Obstacle) =>
    Object.fromEntries(names.map((name) => [name, obstacle]))
  if (!job.parent)
    return isContested(job) && job.state.contest
      ? {
          ...actions,
          ...all(['accept', 'approve', 'open', 'handOver'], 'contested'),
          rework: isUnderWay ? 'busy' : true,
        }
      : actions
  const isOver = job.isTester ? job.parent.task.status === 'completed' : isOutOfPlay(job)
  return {
    ...actions,
    ...all(job.isTester ? ['contest', 'accept'] : ['contest'], 'notForSide'),
    ...(isOver && all(['run', 'rework', 'accept', 'approve', 'handOver'], 'notForSide')),
    ...(job.isAdopted && all(['open', 'remove'], 'notForSide')),
  }
}
