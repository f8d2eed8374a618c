import { CircleCheck, CircleDashed, CircleDot, CircleQuestionMark } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Phase, Planning } from '#contract/planning'
import { formatMessage } from '../locales/format'
import { WithCode } from '../ui/with-code'
import { Bullets } from './bullets'
import { Section } from './section'

const icons = {
  complete: CircleCheck,
  in_progress: CircleDot,
  pending: CircleDashed,
  unknown: CircleQuestionMark,
}

export function PlanTab({ planning }: { planning: Planning | null }) {
  const { t } = useTranslation()
  if (!planning) {
    return (
      <p className="tab-empty">
        <WithCode text={t('planning.none')} />
      </p>
    )
  }

  const { goal, phases, currentPhase, unresolvedErrors, notes } = planning
  const done = phases.filter(({ state }) => state === 'complete').length
  return (
    <>
      <Section title={t('planning.goal')}>
        <p className={goal === null ? 'secondary' : undefined}>
          <WithCode text={goal ?? t('planning.noGoal')} />
        </p>
      </Section>
      <Section
        title={t('planning.phases')}
        aside={phases.length > 0 && t('planning.progress', { done, total: phases.length })}
      >
        {phases.length === 0 && <p className="secondary">{t('planning.noPhases')}</p>}
        <ol className="phases">
          {phases.map((phase, index) => (
            <PhaseRow key={index} phase={phase} isCurrent={phase.name === currentPhase} />
          ))}
        </ol>
      </Section>
      {unresolvedErrors.length > 0 && (
        <Section title={t('planning.errors')} aside={unresolvedErrors.length}>
          <Bullets lines={unresolvedErrors} tone="bad" />
        </Section>
      )}
      {notes.length > 0 && (
        <Section title={t('planning.notes')}>
          <Bullets lines={notes.map(formatMessage)} tone="plain" />
        </Section>
      )}
    </>
  )
}

function PhaseRow({ phase: { name, state }, isCurrent }: { phase: Phase; isCurrent: boolean }) {
  const { t } = useTranslation()
  const Icon = icons[state]
  return (
    <li data-phase={state} aria-current={isCurrent}>
      <Icon />
      <span>
        <WithCode text={name} />
      </span>
      <span className="row-end">{t(`planning.state.${state}`)}</span>
    </li>
  )
}
