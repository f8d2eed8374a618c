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
import { useTranslation } from 'react-i18next'
import type { ShownState } from './task-rules'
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
  const { t } = useTranslation()
  const Icon = icons[state]
  return (
    <Icon className="state-icon" data-state={state} role="img" aria-label={t(`state.${state}`)} />
  )
}

/** An icon with words that already say the state. */
export function StateLabel({ state, text }: { state: ShownState; text?: string }) {
  const { t } = useTranslation()
  const Icon = icons[state]
  return (
    <span className="state-label">
      <Icon className="state-icon" data-state={state} />
      {text ?? t(`state.${state}`)}
    </span>
  )
}
