import {
  History,
  ShieldAlert,
  ShieldCheck,
  ShieldHalf,
  ShieldOff,
  ShieldUser,
  ShieldX,
  type LucideIcon,
} from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Verdict } from '#contract/evidence'
import { outcomeOf, type Outcome } from './outcomes'
import './verdict.css'

export const outcomeIcons: Record<Outcome, LucideIcon> = {
  proved: ShieldCheck,
  partly_proved: ShieldHalf,
  unchecked: ShieldOff,
  accepted: ShieldUser,
  in_doubt: ShieldAlert,
  failed: ShieldX,
}

export function OutcomeLabel({ outcome, text }: { outcome: Outcome; text?: string }) {
  const { t } = useTranslation()
  const Icon = outcomeIcons[outcome]
  return (
    <span className="state-label outcome" data-outcome={outcome}>
      <Icon />
      {text ?? t(`verdict.outcome.${outcome}`)}
    </span>
  )
}

/** An outdated verdict loses its colour, since it is no longer about the task as it stands. */
export function VerdictLabel({ verdict, text }: { verdict: Verdict; text?: string }) {
  const { t } = useTranslation()
  const outcome = outcomeOf(verdict)
  if (verdict.outdatedBy === null) return <OutcomeLabel outcome={outcome} text={text} />

  return (
    <span className="state-label outcome" title={t(`verdict.outdatedBy.${verdict.outdatedBy}`)}>
      <History />
      {t('verdict.outdated', { outcome: text ?? t(`verdict.outcome.${outcome}`) })}
    </span>
  )
}
