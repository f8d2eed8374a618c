import { Check, X } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { dimensionSchema, type Dimension, type DimensionScore, type Score } from '#contract/score'
import { formatScore } from '../locales/format'
import { Bar } from './bar'
import { Section } from './section'
import type { ScoreVerdict } from './score-verdict'

const tones = {
  passed: 'good',
  checkFailed: 'bad',
  fellShort: 'bad',
  short: 'plain',
  unproved: 'plain',
} as const

interface Props {
  score: Score
  standing: ScoreVerdict
}

export function ScoreCard({ score: { total, threshold, passed, dimensions }, standing }: Props) {
  const { t } = useTranslation()
  const title = t('scoring.score')
  const verdict = <StandingLabel standing={standing} />
  const isProved = standing === 'passed'

  if (total === null) {
    return (
      <Section title={title} aside={standing !== 'unproved' && verdict}>
        <p className="secondary">{t('scoring.nothingToScore')}</p>
      </Section>
    )
  }

  return (
    <Section title={title} aside={verdict}>
      <p className="figure">
        <strong>{formatScore(total)}</strong>{' '}
        {t(passed ? 'scoring.neededAndMet' : 'scoring.needed', { threshold })}
      </p>
      <Bar label={title} percent={total} threshold={threshold} tone={tones[standing]} />
      <ul className="bar-rows">
        {dimensionSchema.options.map((dimension) => (
          <DimensionRow
            key={dimension}
            dimension={dimension}
            score={dimensions[dimension]}
            isProved={isProved}
          />
        ))}
      </ul>
    </Section>
  )
}

function StandingLabel({ standing }: { standing: ScoreVerdict }) {
  const { t } = useTranslation()
  const tone = tones[standing]
  return (
    <span className="state-label standing" data-tone={tone}>
      {tone === 'good' && <Check />}
      {tone === 'bad' && <X />}
      {t(`scoring.standing.${standing}`)}
    </span>
  )
}

interface RowProps {
  dimension: Dimension
  score: DimensionScore
  isProved: boolean
}

function DimensionRow({ dimension, score, isProved }: RowProps) {
  const { t } = useTranslation()
  const { weight, ticked, counted, percent } = score
  const name = t(`scoring.dimension.${dimension}`)

  return (
    <li title={t('scoring.weight', { weight })}>
      <span className="truncate">{name}</span>
      {percent === null ? (
        <span className="bar-absent">{t('scoring.noItems')}</span>
      ) : (
        <>
          <Bar
            label={name}
            percent={percent}
            tone={isProved && ticked === counted ? 'good' : 'plain'}
          />
          <span className="row-end">{t('scoring.ticked', { ticked, counted })}</span>
        </>
      )}
    </li>
  )
}
