import type { Round } from '#contract/evidence'
import { reason } from '../../system/reason'
import { oneLine, shortened } from '../../system/text'
import type { TaskEvent } from '../../tasks/events'
import type { Job, JobGroup } from '../../tasks/job'
import { definitionOf, isSameTask } from '../../tasks/change/projection'
import type { Merge } from '../../tasks/state'
import type { LockRecord, LockState } from './lock-record'

/** What other clones need to show a merged task as proved, and to brief those that build on it. */
export function mergedState(
  { id, group, state }: Job,
  merge: Merge,
  round: Round | null = null,
): LockState {
  const { rounds, reviews, flags, diff } = state.evidence
  const { lastMessage, workedBy } = state.agent
  const task = group.find(id)
  const result = {
    landing: merge,
    ...(task ? definitionOf(task) : { name: '', ticked: [] }),
    round: round ?? rounds.at(-1) ?? null,
    review: reviews.at(-1) ?? null,
    ...{ flags, diff, lastMessage, workedBy },
  }
  return { kind: 'merged', result }
}

/** How a job stands here, now that its work has ended. */
export function finalState(job: Job): LockState {
  const { phase } = job.state
  const status = job.group.find(job.id)?.status
  if (phase.kind === 'done' && status === 'completed') return mergedState(job, phase.merge)
  if (status !== 'failed' && status !== 'timeout') return { kind: 'released' }
  return {
    kind: 'failed',
    status,
    why: phase.kind === 'failed' ? phase.reason.text : '',
  }
}

export type Ending = 'completed' | 'failed'

/** Records how tasks ended elsewhere, and gives those that were news. */
export function adoptEndings(
  group: JobGroup,
  records: Map<string, LockRecord>,
): Map<string, Ending> {
  const endings = new Map<string, Ending>()
  for (const [id, record] of records) {
    const job = group.job(id)
    const event = endingOf(job, record)
    if (!event) continue
    job.dispatch(event)
    endings.set(id, event.type === 'failed' ? 'failed' : 'completed')
  }
  return endings
}

function endingOf(
  { task, state: own }: Job,
  { state, host, writtenAt }: LockRecord,
): TaskEvent | undefined {
  if (state.kind === 'failed' && task.status !== 'completed') {
    const why = reason('failed_elsewhere', { host: oneLine(host), why: shortened(state.why, 1000) })
    return { type: 'failed', reason: why, isTimeout: state.status === 'timeout' }
  }
  if (state.kind !== 'merged') return undefined
  const { landing: merge, ...result } = state.result
  // This merge is known already, and the user may have sent the task back since.
  if (own.lastMerge?.commit === merge.commit || !isSameTask(task, result)) return undefined
  return { type: 'mergedElsewhere', result: { ...result, merge }, since: writtenAt }
}
