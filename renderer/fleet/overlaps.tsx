import { Files, GitCompareArrows } from 'lucide-react'
import { Button } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { Overlap } from '#contract/fleet'
import { showTask } from '../projects/navigation'
import { Section } from '../scoring/section'
import './fleet.css'

const MAX_FILES = 6

const wouldConflict = ({ conflicts }: Overlap) => conflicts.length > 0
const headlineOf = (overlap: Overlap) =>
  wouldConflict(overlap) ? 'overlap.conflictsWith' : 'overlap.sharesWith'

/** For a card. Only a real conflict gets a colour. */
export function OverlapTag({ overlaps }: { overlaps: Overlap[] }) {
  const { t } = useTranslation()
  if (overlaps.length === 0) return null

  const isConflict = overlaps.some(wouldConflict)
  const lines = overlaps.map((overlap) => t(headlineOf(overlap), { task: overlap.task }))
  return (
    <span
      className="tag"
      data-severity={isConflict ? 'warning' : undefined}
      title={lines.join('\n')}
    >
      {isConflict ? <GitCompareArrows /> : <Files />}
      {t(isConflict ? 'overlap.conflicts' : 'overlap.shares')}
    </span>
  )
}

export function OverlapSection({ project, overlaps }: { project: string; overlaps: Overlap[] }) {
  const { t } = useTranslation()
  if (overlaps.length === 0) return null

  const conflictsFirst = overlaps.toSorted((a, b) => b.conflicts.length - a.conflicts.length)
  return (
    <Section title={t('overlap.title')}>
      {conflictsFirst.map((overlap) => (
        <OverlapEntry
          key={`${overlap.change}/${overlap.task}`}
          project={project}
          overlap={overlap}
        />
      ))}
    </Section>
  )
}

function OverlapEntry({ project, overlap }: { project: string; overlap: Overlap }) {
  const { t } = useTranslation()
  const { change, task, conflicts } = overlap
  const files = [...new Set([...conflicts, ...overlap.files])]

  return (
    <div className="overlap">
      <Button className="overlap-link" onPress={() => showTask({ project, change, task })}>
        {wouldConflict(overlap) ? <GitCompareArrows className="attention" /> : <Files />}
        {t(headlineOf(overlap), { task })}
      </Button>
      <ul>
        {files.slice(0, MAX_FILES).map((file) => (
          <li key={file}>
            <code className="truncate" title={file}>
              {file}
            </code>
            {conflicts.includes(file) && <span className="row-end">{t('overlap.conflict')}</span>}
          </li>
        ))}
        {files.length > MAX_FILES && (
          <li>{t('overlap.more', { count: files.length - MAX_FILES })}</li>
        )}
      </ul>
    </div>
  )
}
