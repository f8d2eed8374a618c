import { memo } from 'react'
import type { TaskView } from '#contract/task'
import { TaskIcon } from '../../tasks/state-icon'
import { shownState } from '../../tasks/task-rules'
import { caveatOf } from '../../verdict/outcomes'
import { CardText } from './card-body'

interface Props {
  task: TaskView
  top: number
  height: number
}

/** A cheap placeholder that identifies a card while a large board scrolls. */
export const CardPreview = memo(function CardPreview({ task, top, height }: Props) {
  return (
    <div
      className="card card-preview"
      style={{ top, height }}
      data-state={shownState(task)}
      data-caveat={caveatOf(task)}
      inert
    >
      <div className="card-top">
        <TaskIcon task={task} />
        <code className="truncate">{task.id}</code>
      </div>
      <CardText task={task} />
    </div>
  )
})
