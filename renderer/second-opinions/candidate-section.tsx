import { ArrowLeft, Columns3 } from 'lucide-react'
import { Button as AriaButton } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { ChangeView } from '#contract/project'
import type { TaskView } from '#contract/task'
import { openDialog } from '../dialogs/dialog-store'
import { formatMessage, formatReason } from '../locales/format'
import { showTask } from '../projects/navigation'
import type { TaskRef } from '../projects/project'
import { Section } from '../scoring/section'
import { TaskIcon } from '../tasks/state-icon'
import { Button } from '../ui/button'
import { withoutBackticks } from '../ui/with-code'
import { agentAndModel, candidateName, candidatesOf } from './candidates'
import './second-opinions.css'

interface Props {
  at: TaskRef
  task: TaskView
}

export function CandidateSection({ at, task, change }: Props & { change: ChangeView }) {
  const { t } = useTranslation()
  const candidates = candidatesOf(task, change)
  const { comparison, picked } = task.contest ?? {}
  if (candidates.length === 0) return null

  return (
    <Section title={t('contest.candidates')}>
      {picked?.by === 'tests' && comparison && (
        <p className="secondary">{formatMessage(comparison.why)}</p>
      )}
      {candidates.map((candidate) => (
        <SideRow
          key={candidate.number}
          at={at}
          task={candidate.view}
          label={candidateName(candidate)}
          detail={agentAndModel(candidate)}
        />
      ))}
      <CompareButton at={at} task={task} />
    </Section>
  )
}

export function SideRow({ at, task, label, detail }: Props & { label: string; detail: string }) {
  const reason = withoutBackticks(formatReason(task.reason))
  const shown = task.reason.code === 'picked' ? at : { ...at, task: task.id }
  return (
    <AriaButton className="row-button side-row" onPress={() => showTask(shown)}>
      <TaskIcon task={task} />
      <span>{label}</span>
      <span className="secondary truncate">{detail}</span>
      <span className="secondary truncate" title={reason}>
        {reason}
      </span>
    </AriaButton>
  )
}

export function CompareButton({ at, task }: Props) {
  const { t } = useTranslation()
  const isDue = task.reason.code === 'awaits_pick'
  if (!task.contest) return null
  return (
    <Button
      icon={Columns3}
      variant={isDue ? 'primary' : 'plain'}
      label={t(isDue ? 'contest.compareAndPick' : 'contest.compare')}
      onPress={() => openDialog({ kind: 'compare', at })}
    />
  )
}

/** Leads from a candidate or a tester back to its task. */
export function BackToTask({ at, task: { side } }: Props) {
  const { t } = useTranslation()
  if (!side) return null
  const { of: task, candidate: number } = side
  return (
    <Button
      icon={ArrowLeft}
      label={
        number === null
          ? t('sealed.testerOf', { task })
          : t('contest.candidateOf', { task, number })
      }
      onPress={() => showTask({ ...at, task })}
    />
  )
}
