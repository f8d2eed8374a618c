import { memo, useEffect, useMemo, useRef } from 'react'
import { ListBox, ListBoxItem, ListLayout, Virtualizer } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { showTask } from '../projects/navigation'
import type { ChangeRef } from '../projects/project'
import { select } from '../projects/selection-store'
import { goToTerminal } from '../terminals/terminal-actions'
import { TimelineRow } from './timeline-row'

const LAYOUT = { rowHeight: 28 }

interface Props extends ChangeRef {
  /** One to a line: text, unlike an array, is equal from one answer to the next. */
  ids: string
  selected: string | undefined
}

export const TimelineList = memo(function TimelineList({ ids, selected, ...at }: Props) {
  const { t } = useTranslation()
  const items = useMemo(() => ids.split('\n').map((id) => ({ id })), [ids])
  const list = useRef<HTMLDivElement>(null)
  const place = items.findIndex(({ id }) => id === selected)

  useEffect(() => {
    // A frame later, the list has its full height.
    const frame = requestAnimationFrame(() => place >= 0 && reveal(list.current, place))
    return () => cancelAnimationFrame(frame)
  }, [place])

  function selectTask(task: string | undefined) {
    if (task !== undefined) showTask({ ...at, task })
    select(at.project, { task: task ?? null, view: 'timeline' })
  }

  return (
    <Virtualizer layout={ListLayout} layoutOptions={LAYOUT}>
      <ListBox
        ref={list}
        className="timeline-list"
        aria-label={t('timeline.tasks')}
        items={items}
        selectionMode="single"
        selectionBehavior="replace"
        selectedKeys={selected === undefined ? [] : [selected]}
        onSelectionChange={(keys) => selectTask([...keys].map(String)[0])}
        onAction={(task) => goToTerminal({ ...at, task: String(task) })}
      >
        {renderItem}
      </ListBox>
    </Virtualizer>
  )
})

/** A row that is out of sight is not drawn, so it cannot be asked to scroll itself. */
function reveal(list: HTMLElement | null, place: number): void {
  if (!list) return
  const top = place * LAYOUT.rowHeight
  const isInSight =
    top + LAYOUT.rowHeight > list.scrollTop && top < list.scrollTop + list.clientHeight
  if (!isInSight) list.scrollTop = top - list.clientHeight / 2
}

function renderItem({ id }: { id: string }) {
  return (
    <ListBoxItem className="timeline-row" textValue={id}>
      <TimelineRow id={id} />
    </ListBoxItem>
  )
}
