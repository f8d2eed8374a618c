import { GripVertical, Route } from 'lucide-react'
import { memo, use, useEffect } from 'react'
import { Button, GridListItem } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import { showTask } from '../../projects/navigation'
import type { ChangeRef } from '../../projects/project'
import { TaskIcon } from '../../tasks/state-icon'
import { isUnderWay, relationTo, shownState } from '../../tasks/task-rules'
import { useHasPainted } from '../../ui/use-has-painted'
import { caveatOf } from '../../verdict/outcomes'
import { CriticalPathContext } from '../board-context'
import { CardBody } from './card-body'
import { cardAppeared } from '../card-focus'
import { CardMenu } from './card-menu'
import { LockMark } from './lock-mark'
import type { Row } from '../scrolling/use-virtual-rows'
import './card.css'

interface Props {
  at: ChangeRef
  row: Row<TaskView>
  selected: TaskView | undefined
}

export function Card({ at, row: { item: task, placement }, selected }: Props) {
  const { t } = useTranslation()
  const relation = relationTo(selected, task)

  return (
    <GridListItem
      {...placement}
      id={task.id}
      className="card"
      textValue={`${task.id} ${task.name}`}
      // Pressing the selected card again brings its tab back.
      onPress={() => showTask({ ...at, task: task.id })}
      data-task={task.id}
      data-state={shownState(task)}
      data-caveat={caveatOf(task)}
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

/**
 * Memoized, because every tick of a checkbox resends the whole change while most cards are
 * unchanged.
 */
const CardContent = memo(function CardContent({ task }: { task: TaskView }) {
  const { id, wave } = task

  useEffect(() => cardAppeared(id, wave), [id, wave])

  return (
    <>
      <div className="card-top">
        <TaskIcon task={task} />
        <code className="truncate">{id}</code>
        <CriticalMark task={id} />
        <CardTools task={task} />
      </div>
      <CardBody task={task} />
      <LockMark task={task} />
    </>
  )
})

/** They cost more to draw than the rest of the card, and show only under the pointer or the focus. */
function CardTools({ task }: { task: TaskView }) {
  const { t } = useTranslation()
  if (!useHasPainted()) return null

  return (
    <div className="card-tools">
      <Button
        slot="drag"
        className="icon-button"
        aria-label={t('board.drag', { task: task.id })}
        isDisabled={isUnderWay(task)}
      >
        <GripVertical />
      </Button>
      <CardMenu task={task} />
    </div>
  )
}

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
