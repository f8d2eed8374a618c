import type { KeyboardEvent } from 'react'
import { GridList, GridListItem } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import { showTask } from '../projects/navigation'
import { isSpawned, type PlacedTask } from '../projects/project'
import { DeliveryBadge } from '../review/delivery-badge'
import { StateIcon } from '../tasks/state-icon'
import { shownState } from '../tasks/task-rules'
import { columnOf, COLUMNS, type Column } from './attention-columns'
import { CardBody } from './card-body'
import { useLanded } from './use-landed'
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

/** Cards by who must act. Facts place them, so nothing here is dragged. */
export function AttentionBoard({ tasks, selected }: Props) {
  const landed = useLanded(tasks)
  return (
    <div className="board attention-board" onKeyDownCapture={onKeyDown}>
      <div className="board-columns">
        {COLUMNS.map((column) => (
          <AttentionColumn
            key={column}
            column={column}
            tasks={tasks.filter((placed) => columnOf(placed, landed) === column)}
            selected={selected}
          />
        ))}
      </div>
    </div>
  )
}

function AttentionColumn({ column, tasks, selected }: Props & { column: Column }) {
  const { t } = useTranslation()
  const title = t(`attention.columns.${column}`)

  return (
    <div className="wave">
      <header>
        <h2>{title}</h2>
        {tasks.length > 0 && <span className="wave-count">{tasks.length}</span>}
      </header>
      <GridList
        className="wave-cards"
        aria-label={title}
        renderEmptyState={() => (
          <p className="wave-placeholder">{t(`attention.empty.${column}`)}</p>
        )}
      >
        {tasks.map(({ at, task }) => (
          <GridListItem
            key={`${at.change}/${at.task}`}
            id={`${at.change}/${at.task}`}
            className="card"
            textValue={`${task.id} ${task.name}`}
            data-task={task.id}
            data-state={shownState(task)}
            data-current={task === selected || undefined}
            onAction={() => showTask(at)}
          >
            <div className="card-top" title={isSpawned(at) ? undefined : at.change}>
              <StateIcon state={shownState(task)} />
              <code className="truncate">{task.id}</code>
              {isSpawned(at) && <DeliveryBadge at={{ project: at.project, change: at.change }} />}
            </div>
            <CardBody task={task} />
          </GridListItem>
        ))}
      </GridList>
    </div>
  )
}
