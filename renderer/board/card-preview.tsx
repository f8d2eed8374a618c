import { memo } from 'react'
import type { TaskView } from '#contract/task'
import { StateIcon } from '../tasks/state-icon'
import { shownState } from '../tasks/task-rules'
import { CardText } from './card-body'

interface Props {
  task: TaskView
  top: number
  height: number
}

/** A cheap placeholder that identifies a card while a large board scrolls. */
export const CardPreview = memo(function CardPreview({ task, top, height }: Props) {
  return (
    <div className="card card-preview" style={{ top, height }} data-state={shownState(task)} inert>
      <div className="card-top">
        <StateIcon state={shownState(task)} />
        <code className="truncate">{task.id}</code>
      </div>
      <CardText task={task} />
    </div>
  )
})
