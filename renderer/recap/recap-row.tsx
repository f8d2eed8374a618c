import { Layers } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { SummaryEntry } from '#contract/summary'
import { openDialog } from '../dialogs/dialog-store'
import { goToPlace, goToReview, showInbox } from '../inbox/go-to-waiting'
import { formatCost, formatMessage } from '../locales/format'
import { showChange, showTask } from '../projects/navigation'
import { findTask, isSpawned, type Project } from '../projects/project'
import { TaskIcon } from '../tasks/state-icon'
import { resumeTask, runTask } from '../tasks/task-actions'
import { Age } from '../ui/age'
import { Button } from '../ui/button'
import { WithCode, withoutBackticks } from '../ui/with-code'

interface Props {
  project: Project
  entry: SummaryEntry
  isNew: boolean
}

export function RecapRow({ project, entry, isNew }: Props) {
  const { t } = useTranslation()
  const { change, name, costUsd, next } = entry
  const task = findTask(project, change, entry.task)
  const id = entry.task ?? change
  const text = formatMessage(entry.text)
  // What is left to run of a plan is chosen on its board.
  const step = next === 'run' && (!task || task.state === 'finished') ? 'openPlan' : next
  const about = [entry.task !== null && !isSpawned(entry) && change, name !== id && name]

  return (
    <li className="recap-row" aria-label={id}>
      {task ? <TaskIcon task={task} /> : <Layers />}
      <div>
        <p className="recap-name">
          <code className="truncate">{id}</code>
          <span className="secondary truncate">{about.filter(Boolean).join(' · ')}</span>
          {isNew && <span className="tag">{t('recap.isNew')}</span>}
        </p>
        <p className="secondary two-lines" title={withoutBackticks(text)}>
          <WithCode text={text} />
        </p>
      </div>
      <span className="recap-facts">
        {costUsd > 0 && <span>{formatCost(costUsd)}</span>}
        <Age since={entry.at} />
      </span>
      <Button
        label={t(`recap.next.${step}`)}
        onPress={() => takeStep(project.view.path, entry, step)}
      />
    </li>
  )
}

function takeStep(
  project: string,
  { change, task }: SummaryEntry,
  next: SummaryEntry['next'] | 'openPlan',
): void {
  const at = { project, change }
  if (next === 'review') goToReview(at)
  else if (next === 'review_draft') openDialog({ kind: 'reviewDraft', at })
  else if (next === 'answer' && task === null) goToPlace({ ...at, task })
  else if (next === 'answer') showInbox()
  else if (task === null || next === 'openPlan') showChange(at)
  else if (next === 'run') runTask({ ...at, task })
  else if (next === 'resume') resumeTask({ ...at, task })
  else showTask({ ...at, task })
}
