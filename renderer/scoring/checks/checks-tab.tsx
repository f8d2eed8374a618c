import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import type { TaskRef } from '../../projects/project'
import { OutdatedNote } from '../../verdict/outdated-note'
import { RoundSection } from './round-section'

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
      <OutdatedNote task={task} />
      {sections.toReversed()}
    </>
  )
}
