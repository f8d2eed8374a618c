import { useTranslation } from 'react-i18next'
import type { Round } from '#contract/evidence'
import type { Review } from '#contract/review'
import { formatCommit, formatMoment, formatScore, formatMessage } from '../../locales/format'
import type { TaskRef } from '../../projects/project'
import { ReviewHeadline } from '../../supervisor/review-entry'
import { OutcomeLabel } from '../../verdict/outcome-label'
import { fellShort, isSuperseded, outcomeOfRound } from '../../verdict/outcomes'
import { Bullets } from '../bullets'
import { CheckRunRow } from './check-run-row'
import { Section } from '../section'

interface Props {
  at: TaskRef
  round: Round
  /** Counted from 1. */
  number: number
  /** All the reviews of the task. */
  reviews: Review[]
}

export function RoundSection({ at, round, number, reviews }: Props) {
  const { t } = useTranslation()
  const { score, commit, checks, failures } = round
  const outcome = outcomeOfRound(round)
  const facts = (
    <span className="dotted" title={formatMoment(round.at)}>
      <OutcomeLabel outcome={outcome} />
      {score !== null && !fellShort(outcome) && (
        <span>{t('scoring.roundScore', { score: formatScore(score) })}</span>
      )}
      <code>{formatCommit(commit)}</code>
    </span>
  )

  return (
    <Section title={t('scoring.round', { round: number })} aside={facts}>
      <Bullets
        lines={failures.map(formatMessage)}
        tone={outcome === 'in_doubt' ? 'attention' : 'bad'}
      />
      {checks.map((run) => (
        <CheckRunRow key={run.id} at={at} run={run} isSuperseded={isSuperseded(run, checks)} />
      ))}
      {checks.length === 0 && <p className="secondary">{t('scoring.noChecks')}</p>}
      {reviews
        .filter((review) => review.round === number)
        .map((review, index) => (
          <ReviewHeadline key={index} review={review} />
        ))}
    </Section>
  )
}
