import { useState } from 'react'
import { Button as AriaButton } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { SUMMARY_SECTIONS, type SummaryEntry, type SummarySection } from '#contract/summary'
import { countTokens } from '../fleet/usage'
import { formatCost, formatCount, formatTime } from '../locales/format'
import type { Project } from '../projects/project'
import { Button } from '../ui/button'
import { attempt } from '../ui/notice-store'
import { RecapRow } from './recap-row'
import './recap.css'
import { useRecap } from './use-recap'

const FIRST_ROWS = 4

/** What has happened since the user last looked, and the next step for each piece. */
export function Recap({ project }: { project: Project }) {
  const { t } = useTranslation()
  const { summary, markRead } = useRecap(project)
  if (!summary) return null
  const { since, usage } = summary
  const tokens = countTokens(usage)
  const entries = SUMMARY_SECTIONS.flatMap((name) => summary[name])
  const hasNews = tokens + usage.costUsd > 0 || entries.some(({ isNew }) => isNew)
  if (!since && !hasNews) return null

  const facts = [
    since && formatTime(since.at),
    usage.costUsd > 0 && t('recap.spent', { cost: formatCost(usage.costUsd) }),
    usage.costUsd === 0 && tokens > 0 && t('recap.tokens', { tokens: formatCount(tokens) }),
    !hasNews && t('recap.nothing'),
  ]
  return (
    <section className="recap" aria-label={t('recap.title')}>
      <header>
        <h2>{t(since ? 'recap.title' : 'recap.soFar')}</h2>
        <span className="secondary truncate">{facts.filter(Boolean).join(' · ')}</span>
        {hasNews && (
          <Button
            label={t('recap.markRead')}
            hint={t('recap.markHint')}
            onPress={() => attempt(markRead)}
          />
        )}
      </header>
      {entries.length > 0 && (
        <div className="recap-sections">
          {SUMMARY_SECTIONS.map((name) => (
            <RecapSection
              key={name}
              project={project}
              name={name}
              entries={summary[name]}
              marksNew={since !== null}
            />
          ))}
        </div>
      )}
    </section>
  )
}

interface SectionProps {
  project: Project
  name: SummarySection
  entries: SummaryEntry[]
  marksNew: boolean
}

function RecapSection({ project, name, entries, marksNew }: SectionProps) {
  const { t } = useTranslation()
  const [showsAll, setShowsAll] = useState(false)
  if (entries.length === 0) return null
  const title = t(`recap.sections.${name}`)
  const listed =
    showsAll || entries.length <= FIRST_ROWS + 1 ? entries : entries.slice(0, FIRST_ROWS)

  return (
    <section aria-label={title}>
      <h3 className="section-title">
        {title}
        <span className="wave-count">{entries.length}</span>
      </h3>
      <ul>
        {listed.map((entry) => (
          <RecapRow
            key={JSON.stringify([entry.change, entry.task, entry.next])}
            project={project}
            entry={entry}
            isNew={marksNew && entry.isNew && name !== 'merged'}
          />
        ))}
      </ul>
      {listed.length < entries.length && (
        <AriaButton className="row-button secondary" onPress={() => setShowsAll(true)}>
          {t('recap.showAll', { total: entries.length })}
        </AriaButton>
      )}
    </section>
  )
}
