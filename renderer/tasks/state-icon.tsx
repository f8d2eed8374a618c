import {
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleDotDashed,
  CirclePause,
  CircleX,
  ClipboardCheck,
  GitMerge,
  MessageCircleQuestionMark,
  ScanSearch,
  ShieldQuestionMark,
  type LucideIcon,
} from 'lucide-react'
import { t } from 'i18next'
import type { TaskView } from '#contract/task'
import { outcomeIcons } from '../verdict/outcome-label'
import { caveatOf } from '../verdict/outcomes'
import { formatReason } from '../locales/format'
import { shownState, type ShownState } from './task-rules'
import './tasks.css'

/** Every state has a shape of its own, so that colour is never the only sign. */
const icons: Record<ShownState, LucideIcon> = {
  pending: CircleDashed,
  starting: CircleDotDashed,
  running: CircleDot,
  waiting_input: MessageCircleQuestionMark,
  paused: CirclePause,
  reviewing: ScanSearch,
  finished: CircleCheck,
  passed: ClipboardCheck,
  landed: GitMerge,
  failed: CircleX,
  unproved: ShieldQuestionMark,
}

export function StateIcon({ state }: { state: ShownState }) {
  const Icon = icons[state]
  return (
    <Icon className="state-icon" data-state={state} role="img" aria-label={t(`state.${state}`)} />
  )
}

/** An icon with words that already say the state. */
export function StateLabel({ state, text }: { state: ShownState; text?: string }) {
  const Icon = icons[state]
  return (
    <span className="state-label">
      <Icon className="state-icon" data-state={state} />
      {text ?? t(`state.${state}`)}
    </span>
  )
}

/** Only proved work gets the shape and the green of its state. */
function lookOf(task: TaskView) {
  const state = shownState(task)
  const caveat = state === 'unproved' ? undefined : caveatOf(task)
  const marks = { className: 'state-icon', 'data-state': state, 'data-caveat': caveat }
  // A candidate or a tester hands its work to its task, and not to the user.
  const usual = task.side && state === 'passed' ? t('state.sideFinished') : t(`state.${state}`)
  const name = state === 'landed' ? formatReason(task.reason) : usual
  if (!caveat) return { Icon: icons[state], marks, text: name }

  const text =
    state === 'failed'
      ? t('verdict.outcome.in_doubt')
      : t(`verdict.caveat.${caveat}`, { state: name })
  return { Icon: outcomeIcons[caveat], marks, text }
}

export function TaskIcon({ task }: { task: TaskView }) {
  const { Icon, marks, text } = lookOf(task)
  return <Icon {...marks} role="img" aria-label={text} />
}

export function TaskLabel({ task }: { task: TaskView }) {
  const { Icon, marks, text } = lookOf(task)
  return (
    <span className="state-label">
      <Icon {...marks} />
      {text}
    </span>
  )
}
