import { memo, useState, type FocusEvent, type KeyboardEvent } from 'react'
import { GridList, GridListItem } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import { showTask } from '../projects/navigation'
import { isSpawned, type PlacedTask } from '../projects/project'
import { DeliveryBadge } from '../review/delivery-badge'
import { TaskIcon } from '../tasks/state-icon'
import { shownState } from '../tasks/task-rules'
import { caveatOf } from '../verdict/outcomes'
import { columnOf, COLUMNS, type Column } from './attention-columns'
import { BoardScroller } from './scrolling/board-scroller'
import { CardBody } from './card/card-body'
import { CardPreview } from './card/card-preview'
import { useVirtualRows, type Row } from './scrolling/use-virtual-rows'
import { CardsPlaceholder } from './wave-cards'
import './board.css'

interface Props {
  tasks: PlacedTask[]
  selected?: TaskView | undefined
}

/** Each column handles up and down itself. This goes sideways, to the nearest column with cards. */
function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key]
  if (step === undefined) return
  const columns = [...event.currentTarget.querySelectorAll('.wave:has(.card)')]
  const current = columns.findIndex((column) => column.contains(document.activeElement))
  columns[current + step]?.querySelector<HTMLElement>('.card')?.focus()
  event.preventDefault()
  event.stopPropagation()
}

/**
 * Groups cards by who must act next. A card's column follows from its state, so cards cannot be
 * dragged.
 */
export function AttentionBoard({ tasks, selected }: Props) {
  return (
    <BoardScroller
      className="board attention-board"
      cards={tasks.length}
      onKeyDownCapture={onKeyDown}
    >
      {COLUMNS.map((column) => (
        <AttentionColumn
          key={column}
          column={column}
          tasks={tasks.filter((placed) => columnOf(placed) === column)}
          selected={selected}
        />
      ))}
    </BoardScroller>
  )
}

const idOf = ({ at }: PlacedTask) => `${at.change}/${at.task}`

function AttentionColumn({ column, tasks, selected }: Props & { column: Column }) {
  const { t } = useTranslation()
  const title = t(`attention.columns.${column}`)
  const [focused, setFocused] = useState(-1)
  const { rows, previews } = useVirtualRows(tasks, idOf, focused)

  function onFocus({ target }: FocusEvent) {
    setFocused(Number(target.closest<HTMLElement>('.card')?.dataset.index ?? -1))
  }

  return (
    <div className="wave" onFocus={onFocus}>
      <header>
        <h2>{title}</h2>
        {tasks.length > 0 && <span className="wave-count">{tasks.length}</span>}
      </header>
      {rows ? (
        <CardList column={column} rows={rows} selected={selected} />
      ) : (
        <CardsPlaceholder count={tasks.length} />
      )}
      {previews.map(({ id, item, ...box }) => (
        <CardPreview key={id} task={item.task} {...box} />
      ))}
    </div>
  )
}

interface ListProps extends Pick<Props, 'selected'> {
  column: Column
  rows: Row<PlacedTask>[]
}

const CardList = memo(function CardList({ column, rows, selected }: ListProps) {
  const { t } = useTranslation()
  return (
    <GridList
      className="wave-cards"
      aria-label={t(`attention.columns.${column}`)}
      renderEmptyState={() => <p className="wave-placeholder">{t(`attention.empty.${column}`)}</p>}
    >
      {rows.map(({ id, item: { at, task }, placement }) => (
        <GridListItem
          key={id}
          {...placement}
          id={id}
          className="card"
          textValue={`${task.id} ${task.name}`}
          data-task={task.id}
          data-state={shownState(task)}
          data-caveat={caveatOf(task)}
          data-current={task === selected || undefined}
          onAction={() => showTask(at)}
        >
          <div className="card-top" title={isSpawned(at) ? undefined : at.change}>
            <TaskIcon task={task} />
            <code className="truncate">{task.id}</code>
            {isSpawned(at) && <DeliveryBadge at={{ project: at.project, change: at.change }} />}
          </div>
          <CardBody task={task} />
        </GridListItem>
      ))}
    </GridList>
  )
})
