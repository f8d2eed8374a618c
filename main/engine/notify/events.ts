import { WAITING_DRAFT_STATES } from '#contract/app'
import { joined, msg, type Message } from '#contract/message'
import { inEnglish } from '#contract/messages/render'
import { withSides, type ChangeView } from '#contract/project'
import type { Reason, ReasonCode } from '#contract/reason'
import type { TaskView } from '#contract/task'
import { formatDollars } from '../../agents/usage'
import { totalUsage } from '../../tasks/state'

/** What `notify.command` is told. Programs rely on these fields: add to them, and never change one. */
export type NotifyEvent = { text: Message } & (
  | { event: 'test' }
  | ({ event: 'needs_person'; reasonCode: ReasonCode } & Subject)
  | ({ event: 'run_ended'; outcome: 'completed' | 'failed' | 'stopped' } & Subject & Tally)
)

interface Subject {
  /** As commands take it. */
  id: string
  /** Null for a spawned agent. */
  change: string | null
}

interface Tally {
  tasks: number
  completed: number
  failed: number
  costUsd: number
}

/** These come of the user's own keys, so the user is there. */
const AT_THE_KEYBOARD: ReasonCode[] = ['draft', 'interrupted']
/** Every task of a change waits for these at once, and one decision lets them all go on. */
const SHARED: ReasonCode[] = ['over_change_budget', 'needs_consent', 'plan_unusable']

/** What has come to need a person since a time, each under a key that lasts as long as that need. */
export function needsIn(change: ChangeView, since: string): Map<string, NotifyEvent> {
  const needs = new Map<string, NotifyEvent>()
  const add = (key: unknown[], subject: Subject, { code, text }: Reason) =>
    needs.set(JSON.stringify([code, ...key]), {
      event: 'needs_person',
      ...subject,
      reasonCode: code,
      text: msg('text.labelled', { label: subject.id, value: text }),
    })

  for (const task of withSides(change)) {
    const { id, reason, dialog } = task
    const isOld = task.since !== null && task.since < since
    if (!task.needsPerson || isOld || AT_THE_KEYBOARD.includes(reason.code)) continue
    const what = reason.code === 'over_task_budget' ? '' : (dialog?.id ?? inEnglish(reason.text))
    add(SHARED.includes(reason.code) ? [] : [id, what], subjectOf(change, task), reason)
  }
  const { draft } = change.workflow
  if (draft && WAITING_DRAFT_STATES.includes(draft.state)) add([], subjectOf(change), draft.reason)
  return needs
}

export function runEnded(change: ChangeView): NotifyEvent {
  const { tasks, spawned, failingOnBase } = change
  const subject = subjectOf(change)
  const completed = tasks.filter(({ status }) => status === 'completed').length
  const failed = tasks.filter(({ state }) => state === 'failed').length
  const { costUsd } = totalUsage(tasks)
  const hasFailed = failed > 0 || failingOnBase.length > 0
  const cause = tasks.find(({ reason }) => spawned || reason.code === 'base_fails')?.reason.text
  const facts = [
    spawned ? '' : msg('notify.merged', { completed, count: tasks.length }),
    !spawned && failed > 0 ? msg('notify.failed', { failed }) : '',
    cause ?? '',
    costUsd > 0 ? msg('notify.cost', { cost: formatDollars(costUsd) }) : '',
  ]
  return {
    event: 'run_ended',
    ...subject,
    outcome: completed === tasks.length ? 'completed' : hasFailed ? 'failed' : 'stopped',
    ...{ tasks: tasks.length, completed, failed, costUsd },
    text: msg('notify.ended', { id: subject.id, facts: joined(facts, 'clauses') }),
  }
}

function subjectOf({ name, spawned }: ChangeView, task?: TaskView): Subject {
  if (spawned) return { id: task?.id ?? spawned.id, change: null }
  return { id: task ? `${name}/${task.id}` : name, change: name }
}
