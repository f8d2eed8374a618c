import { memo, useMemo } from 'react'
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

  function selectTask(task: string | undefined) {
    if (task !== undefined) showTask({ ...at, task })
    select(at.project, { task: task ?? null, view: 'timeline' })
  }

  return (
    <Virtualizer layout={ListLayout} layoutOptions={LAYOUT}>
      <ListBox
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

function renderItem({ id }: { id: string }) {
  return (
    <ListBoxItem className="timeline-row" textValue={id}>
      <TimelineRow id={id} />
    </ListBoxItem>
  )
}
