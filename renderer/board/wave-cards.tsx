import { memo } from 'react'
import { GridList, type Selection } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import { showTask } from '../projects/navigation'
import type { ChangeRef } from '../projects/project'
import { Card } from './card/card'
import { USUAL_CARD_PITCH } from './scrolling/card-boxes'
import { CardPreview } from './card/card-preview'
import { useVirtualRows, type Row } from './scrolling/use-virtual-rows'
import { useWaveDrag } from './use-wave-drag'
import type { Wave } from './waves'

interface Props {
  at: ChangeRef
  wave: Wave
  selected: TaskView | undefined
  title: string
}

const idOf = ({ id }: TaskView) => id

export function WaveCards(props: Props) {
  const {
    wave: { tasks },
    selected,
  } = props
  const { rows, previews } = useVirtualRows(tasks, idOf, selected ? tasks.indexOf(selected) : -1)

  return (
    <>
      {rows ? <CardList {...props} rows={rows} /> : <CardsPlaceholder count={tasks.length} />}
      {previews.map(({ id, item, ...box }) => (
        <CardPreview key={id} task={item} {...box} />
      ))}
    </>
  )
}

/** A placeholder for a list that is not rendered, so that the board keeps its height. */
export function CardsPlaceholder({ count }: { count: number }) {
  return <div className="wave-cards" style={{ minHeight: count * USUAL_CARD_PITCH }} />
}

const CardList = memo(function CardList({
  at,
  wave,
  selected,
  title,
  rows,
}: Props & { rows: Row<TaskView>[] }) {
  const { t } = useTranslation()
  const { number, emptyThrough } = wave
  const dragAndDropHooks = useWaveDrag(at, wave)

  function onSelectionChange(keys: Selection) {
    if (keys === 'all') return
    for (const key of keys) showTask({ ...at, task: String(key) })
  }

  const placeholder = () => (
    <p className="wave-placeholder">
      {emptyThrough === undefined
        ? t('board.dropHere')
        : t('board.emptyWaves', { first: number, last: emptyThrough })}
    </p>
  )

  return (
    <GridList
      className="wave-cards"
      aria-label={title}
      items={rows}
      dependencies={[selected]}
      selectionMode="single"
      selectionBehavior="replace"
      disallowEmptySelection
      selectedKeys={selected?.wave === number ? [selected.id] : []}
      onSelectionChange={onSelectionChange}
      keyboardNavigationBehavior="tab"
      dragAndDropHooks={dragAndDropHooks}
      renderEmptyState={placeholder}
    >
      {(row) => <Card at={at} row={row} selected={selected} />}
    </GridList>
  )
})
