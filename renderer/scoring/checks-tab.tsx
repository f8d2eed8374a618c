import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import type { TaskRef } from '../projects/project'
import { RoundSection } from './round-section'
import { OutdatedEvidenceNote } from './outdated-evidence-note'

export function ChecksTab({ at, task }: { at: TaskRef; task: TaskView }) {
  const { t } = useTranslation()
  const { rounds, supervisor } = task
  if (rounds.length === 0) return <p className="tab-empty">{t('scoring.noRounds')}</p>

  const sections = rounds.map((round, index) => (
    <RoundSection
      key={index}
      at={at}
      round={round}
      number={index + 1}
      reviews={supervisor.reviews}
    />
  ))
  return (
    <>
      <OutdatedEvidenceNote task={task} />
      {sections.toReversed()}
    </>
  )
}
