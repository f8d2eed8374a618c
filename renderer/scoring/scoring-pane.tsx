import { useTranslation } from 'react-i18next'
import type { Selected } from '../projects/selection'
import { ChangeSummary } from './change-summary'
import { TaskPanel } from './task-panel'
import './scoring.css'

export function ScoringPane({ selected }: { selected: Selected }) {
  const { t } = useTranslation()
  return (
    <aside className="pane scoring" aria-label={t('scoring.label')}>
      <Content selected={selected} />
    </aside>
  )
}

function Content({ selected: { project, change, task } }: { selected: Selected }) {
  if (!change) return null

  const at = { project: project.view.path, change: change.name }
  if (!task) return <ChangeSummary at={at} change={change} />

  const taskAt = { ...at, task: task.id }
  return <TaskPanel key={JSON.stringify(taskAt)} at={taskAt} task={task} change={change} />
}
