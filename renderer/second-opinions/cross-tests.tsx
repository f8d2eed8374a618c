import { Check, Minus, X } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Comparison, CrossTest } from '#contract/second-opinions'
import { Fold } from '../ui/fold'
import type { Candidate } from './candidates'

const icons = { passed: Check, failed: X, misfit: Minus }

const isDisputed = ({ results }: CrossTest) => results.some(({ outcome }) => outcome === 'failed')

/** Each candidate's tests against each candidate's code, those on which they disagree first. */
export function CrossTestRows(props: { comparison: Comparison; candidates: Candidate[] }) {
  const { t } = useTranslation()
  const { comparison, candidates } = props
  const tests = comparison.tests.toSorted((a, b) => Number(isDisputed(b)) - Number(isDisputed(a)))
  if (tests.length === 0) return null

  return (
    <tbody className="cross-tests">
      <tr>
        <th scope="row">{t('contest.othersTests')}</th>
        {candidates.map(({ number }) => {
          const standing = comparison.standings.find(({ candidate }) => candidate === number)
          const { passed = 0, failed = 0 } = standing ?? {}
          return (
            <td key={number}>
              {standing && t('contest.tally', { passed, total: passed + failed })}
            </td>
          )
        })}
      </tr>
      {tests.map((test, index) => (
        <tr key={index}>
          <th scope="row">
            {test.name ?? t('contest.allTests')}{' '}
            <span className="secondary">{t('contest.by', { number: test.author })}</span>
          </th>
          {candidates.map(({ number }) => {
            const result = test.results.find(({ candidate }) => candidate === number)
            const Icon = result && icons[result.outcome]
            return (
              <td key={number}>
                {number === test.author && <span className="secondary">{t('contest.own')}</span>}
                {result && Icon && (
                  <span
                    className="state-label"
                    data-outcome={result.outcome}
                    title={result.message}
                  >
                    <Icon />
                    {t(`contest.outcome.${result.outcome}`)}
                  </span>
                )}
              </td>
            )
          })}
        </tr>
      ))}
    </tbody>
  )
}

export function Disagreements({ comparison }: { comparison: Comparison }) {
  const { t } = useTranslation()
  const disputed = comparison.tests.filter(isDisputed)
  if (disputed.length === 0) return null

  return (
    <section className="disagreements" aria-label={t('contest.disagreements')}>
      <h3 className="section-title">{t('contest.disagreements')}</h3>
      <p className="secondary">{t('contest.aboutDisagreements')}</p>
      {disputed.map(({ author, name, file, source, results }, index) => (
        <article key={index}>
          <p>
            {name ?? t('contest.allTests')}{' '}
            <span className="secondary">{t('contest.by', { number: author })}</span>{' '}
            {file && <code>{file}</code>}
          </p>
          {source && <pre tabIndex={0}>{source}</pre>}
          {results
            .filter(({ outcome }) => outcome === 'failed')
            .map(({ candidate, message }) => (
              <Fold key={candidate} label={t('contest.failsOn', { number: candidate })}>
                <pre tabIndex={0}>{message}</pre>
              </Fold>
            ))}
        </article>
      ))}
    </section>
  )
}
