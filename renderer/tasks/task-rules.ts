import type { ReasonCode } from '#contract/reason'
import type { AgentState, TaskView } from '#contract/task'

/**
 * An agent's state, with a separate one for tasks that are marked done but that Wavedeck did not
 * merge.
 */
export type ShownState = AgentState | 'unproved' | 'passed' | 'landed'

export function shownState(task: TaskView): ShownState {
  const { code } = task.reason
  // Nothing of a candidate's or a tester's is merged yet.
  if (task.side && task.state === 'finished') return 'passed'
  if (code === 'awaits_pick') return 'waiting_input'
  return code === 'unproved' || code === 'passed' || code === 'landed' ? code : task.state
}

export function isWorking({ state }: Pick<TaskView, 'state'>): boolean {
  return state === 'starting' || state === 'running' || state === 'reviewing'
}

export function isUnderWay(task: TaskView): boolean {
  return isWorking(task) || task.state === 'waiting_input' || task.state === 'paused'
}

export function isQueued({ reason }: TaskView): boolean {
  return reason.code === 'waits_for_slot'
}

export function isMerged(task: TaskView): boolean {
  return shownState(task) === 'finished'
}

export function isCompleted(task: TaskView): boolean {
  return task.state === 'finished' || shownState(task) === 'unproved'
}

/** Whether the task is unfinished and no run is going to start it. */
export function isLeftOut({ state, reason, isOutsideRun }: TaskView): boolean {
  return (
    isOutsideRun ||
    state === 'failed' ||
    ['ready', 'stopped', 'abandoned', 'base_fails'].includes(reason.code)
  )
}

/** What `task` is to the selected one. */
export function relationTo(selected: TaskView | undefined, task: TaskView) {
  if (selected?.dependencies.includes(task.id)) return 'dependency'
  if (selected && task.dependencies.includes(selected.id)) return 'dependent'
  return undefined
}

export function dependentsOf(task: TaskView, tasks: TaskView[]): TaskView[] {
  return tasks.filter((other) => other.dependencies.includes(task.id))
}

/** `answer` is given in the terminal. The others are labels for `task.resume`. */
export type NextStep =
  | 'answer'
  | 'resume'
  | 'approve'
  | 'handBack'
  | 'setDraftAside'
  | 'continue'
  | 'checkNow'
  | 'retry'
  | 'runAnyway'

const stepForReason: Partial<Record<ReasonCode, NextStep>> = {
  taken_over: 'handBack',
  draft: 'setDraftAside',
  interrupted: 'continue',
  api_error: 'continue',
  out_of_credit: 'continue',
  logged_out: 'continue',
  idle: 'continue',
  unknown: 'continue',
  left_running: 'checkNow',
  branch_checked_out: 'retry',
}

export function nextStep({
  state,
  reason,
  needsPerson,
}: Pick<TaskView, 'state' | 'reason'> & { needsPerson?: boolean }): NextStep | undefined {
  if (reason.code === 'needs_consent') return 'approve'
  // A plan offers this once, above its board.
  if (reason.code === 'base_fails' && needsPerson) return 'runAnyway'
  if (state === 'paused' || reason.code.startsWith('over_')) return 'resume'
  if (state === 'waiting_input') return stepForReason[reason.code] ?? 'answer'
  return undefined
}
