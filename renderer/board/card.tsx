import { GripVertical, Route } from 'lucide-react'
import { memo, use, useEffect } from 'react'
import { Button, GridListItem } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import { showTask } from '../projects/navigation'
import type { ChangeRef } from '../projects/project'
import { StateIcon } from '../tasks/state-icon'
import { isUnderWay, relationTo, shownState } from '../tasks/task-rules'
import { CriticalPathContext } from './board-context'
import { CardBody } from './card-body'
import { cardAppeared } from './card-focus'
import { CardMenu } from './card-menu'
import { useFreshLocks } from './lock-actions'
import { LockMark } from './lock-mark'
import './card.css'

interface Props {
  at: ChangeRef
  task: TaskView
  selected: TaskView | undefined
}

export function Card({ at, task, selected }: Props) {
  const { t } = useTranslation()
  const relation = relationTo(selected, task)
  useFreshLocks(at)

  return (
    <GridListItem
      id={task.id}
      className="card"
      textValue={`${task.id} ${task.name}`}
      // Pressing the selected card again brings its tab back.
      onPress={() => showTask({ ...at, task: task.id })}
      data-task={task.id}
      data-state={shownState(task)}
      data-relation={relation}
    >
      <CardContent task={task} />
      {selected && relation && (
        <span className="card-relation">
          <span className="truncate">{t(`board.${relation}`, { task: selected.id })}</span>
        </span>
      )}
    </GridListItem>
  )
}

/** A change is sent whole for every tick of a box, and most of its cards stay as they were. */
const CardContent = memo(function CardContent({ task }: { task: TaskView }) {
  const { t } = useTranslation()
  const { id, wave } = task

  useEffect(() => cardAppeared(id, wave), [id, wave])

  return (
    <>
      <div className="card-top">
        <StateIcon state={shownState(task)} />
        <code className="truncate">{id}</code>
        <CriticalMark task={id} />
        <div className="card-tools">
          <Button
            slot="drag"
            className="icon-button"
            aria-label={t('board.drag', { task: id })}
            isDisabled={isUnderWay(task)}
          >
            <GripVertical />
          </Button>
          <CardMenu task={task} />
        </div>
      </div>
      <CardBody task={task} />
      <LockMark task={task} />
    </>
  )
})

function CriticalMark({ task }: { task: string }) {
  const { t } = useTranslation()
  if (!use(CriticalPathContext).has(task)) return null

  const label = t('editing.critical')
  return (
    <span className="critical-mark" role="img" aria-label={label} title={label}>
      <Route />
    </span>
  )
}
