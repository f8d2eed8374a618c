import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import { UsageSection } from '../fleet/usage-section'
import { formatMessage } from '../locales/format'
import { isSpawned, type TaskRef } from '../projects/project'
import { Snapshots } from '../undo/snapshots'
import { OutdatedNote } from '../verdict/outdated-note'
import { VerdictSection } from '../verdict/verdict-section'
import { Bullets } from './bullets'
import { Checklist, Missing } from './checklist'
import { RoundHistory } from './round-history'
import { ScoreCard } from './score-card'
import { Section } from './section'
import { TaskDetails } from './task-details'

interface Props {
  at: TaskRef
  task: TaskView
  tasks: TaskView[]
}

export function VerdictTab({ at, task, tasks }: Props) {
  const { t } = useTranslation()
  const { rounds, score, flags } = task

  return (
    <>
      <OutdatedNote task={task} />
      <VerdictSection at={at} task={task} />
      <ScoreCard score={score} />
      {flags.length > 0 && (
        <Section title={t('flags.title')} aside={flags.length}>
          <Bullets lines={flags.map(({ text }) => formatMessage(text))} />
          <p className="secondary">{t('flags.about')}</p>
        </Section>
      )}
      <Missing task={task} />
      {(!isSpawned(at) || task.checklist.length > 0) && <Checklist at={at} task={task} />}
      {task.requirements.length > 0 && (
        <Section title={t('requirements.title')}>
          <Bullets lines={task.requirements} tone="plain" />
        </Section>
      )}
      <RoundHistory rounds={rounds} />
      <Snapshots at={at} task={task} />
      <UsageSection tasks={[task]} />
      <TaskDetails at={at} task={task} tasks={tasks} />
    </>
  )
}
