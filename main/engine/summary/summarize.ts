import { WAITING_DRAFT_STATES } from '#contract/app'
import { joined, msg } from '#contract/message'
import type { ChangeView } from '#contract/project'
import type { Look, Summary, SummaryEntry, SummarySection } from '#contract/summary'
import type { TaskView } from '#contract/task'
import { NO_USAGE, usageSince } from '../../agents/usage'
import { totalUsage } from '../../tasks/state'

type Finding = Omit<SummaryEntry, 'change' | 'isNew'> & { section: SummarySection }

/** What became of the project's work between two looks, and what is to be done about each piece. */
export function summarize(changes: ChangeView[], since: Look | null, until: Look): Summary {
  const usage = usageSince(since?.usage ?? NO_USAGE, until.usage)
  const summary: Summary = {
    ...{ since, until, usage },
    ...{ waiting: [], failed: [], review: [], unfinished: [], merged: [] },
  }
  const findings = changes
    .flatMap((change) => findingsIn(change).map((each) => ({ change: change.name, ...each })))
    .sort((a, b) => (a.at ?? '').localeCompare(b.at ?? ''))
  for (const { section, ...entry } of findings) {
    const isNew = !since || (entry.at !== null && entry.at > since.at)
    if (isNew || section !== 'merged') summary[section].push({ ...entry, isNew })
  }
  return summary
}

function findingsIn(change: ChangeView): Finding[] {
  const { tasks, awaitsReview, spawned, workflow } = change
  const afterMerge = nextFor(change)
  const blocked = tasks.filter(({ reason }) => reason.code === 'blocked_by_failure')
  const asking = change.sideTasks.filter(({ needsPerson }) => needsPerson)
  const findings = [...tasks, ...asking].flatMap(
    (task) => findingOn(task, { afterMerge, blocked }) ?? [],
  )
  const whole = {
    task: spawned?.id ?? null,
    name: spawned ? (tasks[0]?.name ?? spawned.name) : change.name,
    at: null,
    costUsd: totalUsage(tasks).costUsd,
  }

  if (awaitsReview) {
    const { since: at, text, isProposed, isFailing } = awaitsReview
    const section = isFailing ? 'failed' : isProposed ? 'waiting' : 'review'
    findings.push({ ...whole, section, at, text, next: 'review' })
  }
  const heldByBase = tasks.find(({ reason }) => reason.code === 'base_fails')
  if (heldByBase && !spawned)
    findings.push({ ...whole, section: 'failed', text: heldByBase.reason.text, next: 'run' })
  const { draft } = workflow
  if (draft && WAITING_DRAFT_STATES.includes(draft.state))
    findings.push({
      ...whole,
      section: draft.state === 'failed' ? 'failed' : 'waiting',
      text: draft.reason.text,
      costUsd: 0,
      next: draft.state === 'finished' ? 'review_draft' : 'answer',
    })
  return findings
}

/** A merged task goes on with the rest of its change. */
function nextFor({ awaitsReview, run, tasks }: ChangeView): SummaryEntry['next'] {
  if (awaitsReview) return 'review'
  if (run !== 'idle') return 'wait'
  return tasks.some(({ status }) => status !== 'completed') ? 'run' : 'nothing'
}

function findingOn(
  task: TaskView,
  { afterMerge, blocked }: { afterMerge: SummaryEntry['next']; blocked: TaskView[] },
): Finding | undefined {
  const { id, name, state, reason, since: at, verdict, needsPerson } = task
  const entry = { task: id, name, at, text: reason.text, costUsd: totalUsage([task]).costUsd }

  if (needsPerson && state === 'failed') {
    const count = blocked.filter(({ dependencies }) => dependencies.includes(id)).length
    const text = count > 0 ? msg('summary.blocks', { why: reason.text, count }) : reason.text
    return { ...entry, section: 'failed', text, next: 'decide' }
  }
  if (needsPerson)
    return {
      ...entry,
      section: 'waiting',
      next: reason.code === 'awaits_pick' ? 'decide' : 'answer',
    }
  if (['merged', 'accepted', 'overruled'].includes(reason.code)) {
    const overruled = reason.code === 'overruled' ? msg('summary.overruled') : ''
    const text = joined([verdict?.text ?? reason.text, overruled], 'sentences')
    return { ...entry, section: 'merged', text, next: afterMerge }
  }
  if (['abandoned', 'stopped', 'lock_taken', 'lock_expired'].includes(reason.code))
    return task.isRemoved ? undefined : { ...entry, section: 'unfinished', next: 'run' }
  if (state === 'pending' || state === 'finished' || state === 'failed') return undefined
  return { ...entry, section: 'unfinished', next: reason.code === 'paused' ? 'resume' : 'wait' }
}
