import { Check, X } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Round } from '#contract/evidence'
import { formatMoment, formatScore, formatMessage } from '../locales/format'
import { withoutBackticks } from '../ui/with-code'
import { Bar } from './bar'
import { Section } from './section'
import { fellShort } from './score-verdict'

export function RoundHistory({ rounds, threshold }: { rounds: Round[]; threshold: number }) {
  const { t } = useTranslation()
  if (rounds.length === 0) return null

  return (
    <Section title={t('scoring.rounds')}>
      <ol className="bar-rows">
        {rounds.map((round, index) => {
          const { at, score, failures } = round
          const name = t('scoring.round', { round: index + 1 })
          const hasPassed = !fellShort(round)
          return (
            <li
              key={index}
              title={[formatMoment(at), ...failures.map(formatMessage).map(withoutBackticks)].join(
                '\n',
              )}
            >
              <span className="state-label">
                {hasPassed ? (
                  <Check className="good" role="img" aria-label={t('scoring.roundPassed')} />
                ) : (
                  <X className="bad" role="img" aria-label={t('scoring.roundFailed')} />
                )}
                {name}
              </span>
              {score === null ? (
                <span className="bar-absent">{t('scoring.noScore')}</span>
              ) : (
                <>
                  <Bar
                    label={name}
                    percent={score}
                    threshold={threshold}
                    tone={hasPassed ? 'good' : 'plain'}
                  />
                  <span className="row-end">{formatScore(score)}</span>
                </>
              )}
            </li>
          )
        })}
      </ol>
    </Section>
  )
}
