import { useTranslation } from 'react-i18next'
import type { Round } from '#contract/evidence'
import { formatMoment, formatScore, formatMessage } from '../locales/format'
import { WithCode } from '../ui/with-code'
import { OutcomeLabel } from '../verdict/outcome-label'
import { fellShort, outcomeOfRound } from '../verdict/outcomes'
import { Section } from './section'

export function RoundHistory({ rounds }: { rounds: Round[] }) {
  const { t } = useTranslation()
  if (rounds.length === 0) return null

  return (
    <Section title={t('scoring.rounds')}>
      <ol className="rounds">
        {rounds.map((round, index) => {
          const { at, score, failures } = round
          const outcome = outcomeOfRound(round)
          return (
            <li key={index} title={formatMoment(at)}>
              <span>{t('scoring.round', { round: index + 1 })}</span>
              <OutcomeLabel outcome={outcome} />
              {score !== null && !fellShort(outcome) && (
                <span className="row-end">
                  {t('scoring.roundScore', { score: formatScore(score) })}
                </span>
              )}
              {failures.map((failure, line) => (
                <p key={line} className="two-lines">
                  <WithCode text={formatMessage(failure)} />
                </p>
              ))}
            </li>
          )
        })}
      </ol>
    </Section>
  )
}
