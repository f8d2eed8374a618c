import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import { UsageSection } from '../fleet/usage-section'
import { formatMessage } from '../locales/format'
import { isSpawned, type TaskRef } from '../projects/project'
import { Turns } from '../undo/turns'
import { Bullets } from './bullets'
import { Checklist, Missing } from './checklist'
import { RoundHistory } from './round-history'
import { RoundSection } from './round-section'
import { ScoreCard } from './score-card'
import { Section } from './section'
import { fellShort, verdictOf } from './score-verdict'
import { TaskDetails } from './task-details'
import { OutdatedEvidenceNote } from './outdated-evidence-note'

interface Props {
  at: TaskRef
  task: TaskView
  tasks: TaskView[]
}

export function ScoreTab({ at, task, tasks }: Props) {
  const { t } = useTranslation()
  const { rounds, score, flags, supervisor } = task
  const latest = rounds.at(-1)

  return (
    <>
      <OutdatedEvidenceNote task={task} />
      <ScoreCard score={score} standing={verdictOf(task)} />
      {/* A round that fell short is what the user came to see, as is the only proof of a spawned agent. */}
      {latest && (fellShort(latest) || isSpawned(at)) && (
        <RoundSection at={at} round={latest} number={rounds.length} reviews={supervisor.reviews} />
      )}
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
      <RoundHistory rounds={rounds} threshold={score.threshold} />
      <Turns at={at} task={task} />
      <UsageSection tasks={[task]} />
      <TaskDetails at={at} task={task} tasks={tasks} />
    </>
  )
}
