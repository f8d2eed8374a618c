import { inEnglish } from '#contract/messages/render'
import { reason } from '../../system/reason'
import { oneLine } from '../../system/text'
import type { ChangeState } from '../change-state'
import { mergedReason, type Landing, type TaskRecord } from '../task-records'
import type { LockRecord, LockState, SharedResult } from './lock-record'

/** What other clones need to show a merged task as proved, and to brief those that build on it. */
export function mergedState(change: ChangeState, id: string, landing: Landing): LockState {
  const { rounds, reviews, flags, diff, lastMessage, workedBy } = change.record(id)
  const { name = '', checklist = [] } = change.find(id) ?? {}
  const result = {
    landing,
    name,
    ticked: checklist.filter(({ checked }) => checked).map(({ text }) => text),
    round: rounds.at(-1) ?? null,
    review: reviews.at(-1) ?? null,
    flags,
    diff,
    lastMessage,
    workedBy,
  }
  return { kind: 'merged', result }
}

/** How a task stands here, now that its work has ended. */
export function finalState(change: ChangeState, id: string): LockState {
  const { merged, ended } = change.record(id)
  const status = change.find(id)?.status
  if (merged && status === 'completed') return mergedState(change, id, merged)
  if (status !== 'failed' && status !== 'timeout') return { kind: 'released' }
  return { kind: 'failed', status, why: inEnglish(ended?.reason.text ?? '') }
}

export type Ending = 'completed' | 'failed' | 'timeout'

/** Writes how tasks ended elsewhere into the plan and the records, and gives those that were news. */
export function adoptEndings(
  change: ChangeState,
  records: Map<string, LockRecord>,
): Map<string, Ending> {
  const endings = [...records].flatMap(([id, record]) => endingOf(change, id, record) ?? [])
  if (endings.length > 0) change.mark(endings)
  // The records come last, so that what a crash cuts short is still news the next time.
  for (const { id, patch } of endings) change.updateRecord(id, patch)
  return new Map(endings.map(({ id, status }) => [id, status]))
}

interface TaskEnding {
  id: string
  status: Ending
  ticks?: Map<number, boolean>
  patch: Partial<TaskRecord>
}

function endingOf(change: ChangeState, id: string, record: LockRecord): TaskEnding | undefined {
  const { state, host, writtenAt: since } = record
  const { status, name, checklist } = change.task(id)
  const own = change.record(id)
  if (state.kind === 'failed' && status !== 'completed') {
    const why = reason('failed_elsewhere', {
      host: oneLine(host),
      why: oneLine(state.why, 1000),
    })
    return { id, status: state.status, patch: { ended: { state: 'failed', reason: why, since } } }
  }
  if (state.kind !== 'merged') return undefined
  const { result } = state
  // The user has reopened it since this merge.
  if (own.merged?.commit === result.landing.commit && status !== 'in_progress') return undefined
  // An earlier change of the same name had a task with the same id.
  const texts = new Set(checklist.map(({ text }) => text))
  if (result.name !== name && !result.ticked.every((text) => texts.has(text))) return undefined
  const ticked = new Set(result.ticked)
  const ticks = checklist.flatMap(({ text, skipped }, index) =>
    skipped ? [] : [[index, ticked.has(text)] as const],
  )
  return { id, status: 'completed', ticks: new Map(ticks), patch: withResult(own, result, since) }
}

function withResult(own: TaskRecord, result: SharedResult, since: string): Partial<TaskRecord> {
  const { landing, round, review, flags, diff, lastMessage, workedBy } = result
  const adding = <T extends { at: string }>(list: T[], item: T | null) =>
    item ? [...list.filter(({ at }) => at !== item.at), item] : list
  return {
    landing,
    merged: landing,
    rounds: adding(own.rounds, round),
    reviews: adding(own.reviews, review),
    flags,
    diff,
    lastMessage,
    // A conversation that was had here is with the agent that worked here.
    workedBy: own.conversation ? own.workedBy : workedBy,
    feedback: [],
    freshAt: new Date().toISOString(),
    ended: { state: 'finished', reason: mergedReason(landing, { isSpawned: false }), since },
  }
}
