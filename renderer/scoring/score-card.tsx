import { useTranslation } from 'react-i18next'
import { dimensionSchema, type Dimension, type DimensionScore, type Score } from '#contract/score'
import { formatScore } from '../locales/format'
import { Bar } from './bar'
import { Section } from './section'

/** It has no colour, because a score is not a verdict. */
export function ScoreCard({ score: { total, threshold, passed, dimensions } }: { score: Score }) {
  const { t } = useTranslation()
  const title = t('scoring.score')

  if (total === null) return null

  return (
    <Section title={title} aside={!passed && t('scoring.belowThreshold')}>
      <p className="secondary">{t('scoring.aboutScore')}</p>
      <p className="figure score-figure">
        <strong>{formatScore(total)}</strong>{' '}
        {t(passed ? 'scoring.neededAndMet' : 'scoring.needed', { threshold })}
      </p>
      <Bar label={title} percent={total} threshold={threshold} />
      <ul className="bar-rows">
        {dimensionSchema.options.map((dimension) => (
          <DimensionRow key={dimension} dimension={dimension} score={dimensions[dimension]} />
        ))}
      </ul>
    </Section>
  )
}

function DimensionRow({ dimension, score }: { dimension: Dimension; score: DimensionScore }) {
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
          <Bar label={name} percent={percent} />
          <span className="row-end">{t('scoring.ticked', { ticked, counted })}</span>
        </>
      )}
    </li>
  )
}
