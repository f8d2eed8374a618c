import { Ellipsis, Pencil, Plus, SquareMinus, Trash2 } from 'lucide-react'
import { useState, type KeyboardEvent, type ReactNode } from 'react'
import { Button, MenuTrigger } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { ItemView } from '#contract/task'
import type { TaskRef } from '../projects/project'
import { IconButton } from '../ui/button'
import { Field } from '../ui/field'
import { isEnter, isEscape } from '../ui/keyboard'
import { MenuEntry, MenuPopover } from '../ui/menu'
import { ProblemAlert } from '../ui/problem-list'
import { useSubmission } from '../ui/use-submission'
import { attemptEdit, editPlan } from './plan-edits'
import './editing.css'

export interface ItemProps {
  at: TaskRef
  item: ItemView
  index: number
}

const addressOf = ({ at, item, index }: ItemProps) => ({ task: at.task, index, was: item.text })

export function ItemToggle({ children, ...props }: ItemProps & { children: ReactNode }) {
  const { t } = useTranslation()
  const { checked, text } = props.item
  const toggle = () =>
    attemptEdit(props.at, {
      op: 'edit_item',
      ...addressOf(props),
      state: checked ? 'open' : 'done',
    })

  return (
    <Button
      className="item-toggle"
      aria-label={t(checked ? 'items.untick' : 'items.tick', { item: text })}
      onPress={toggle}
    >
      {children}
    </Button>
  )
}

export function ItemMenu({ onEdit, ...props }: ItemProps & { onEdit: () => void }) {
  const { t } = useTranslation()
  const { at, item, index } = props
  const address = addressOf(props)
  const state = item.skipped ? 'open' : 'skipped'

  return (
    <MenuTrigger>
      <IconButton icon={Ellipsis} label={t('items.actions', { number: index + 1 })} />
      <MenuPopover>
        <MenuEntry label={t('items.edit')} icon={Pencil} onAction={onEdit} />
        <MenuEntry
          label={t(item.skipped ? 'items.unskip' : 'items.skip')}
          icon={SquareMinus}
          onAction={() => attemptEdit(at, { op: 'edit_item', ...address, state })}
        />
        <MenuEntry
          label={t('items.delete')}
          icon={Trash2}
          onAction={() => attemptEdit(at, { op: 'delete_item', ...address })}
        />
      </MenuPopover>
    </MenuTrigger>
  )
}

export function ItemEditor({ onClose, ...props }: ItemProps & { onClose: () => void }) {
  // The item as it was when the edit began, so that the engine can refuse if it has changed since.
  const [address] = useState(addressOf(props))
  const save = (text: string) =>
    editPlan(props.at, { op: 'edit_item', ...address, text }).then(onClose)
  return <ItemField initial={address.was} onSave={save} onClose={onClose} />
}

export function AddItem({ at }: { at: TaskRef }) {
  const { t } = useTranslation()
  const [field, setField] = useState<'unused' | 'open' | 'closed'>('unused')
  const add = (text: string) => editPlan(at, { op: 'add_item', task: at.task, text })
  if (field === 'open')
    return <ItemField initial="" onSave={add} onClose={() => setField('closed')} />

  return (
    <Button
      className="row-button add-item"
      autoFocus={field === 'closed'}
      onPress={() => setField('open')}
    >
      <Plus />
      {t('items.add')}
    </Button>
  )
}

interface FieldProps {
  initial: string
  onSave: (text: string) => Promise<unknown>
  onClose: () => void
}

function ItemField({ initial, onSave, onClose }: FieldProps) {
  const { t } = useTranslation()
  const [text, setText] = useState(initial)
  const { problems, submit } = useSubmission()

  function onKeyDown(event: KeyboardEvent) {
    if (isEscape(event.nativeEvent)) onClose()
    if (!isEnter(event.nativeEvent)) return
    event.preventDefault()
    if (text.trim() === '' || text === initial) onClose()
    else submit(() => onSave(text).then(() => setText('')))
  }

  return (
    <div className="item-field" onKeyDownCapture={onKeyDown}>
      <Field
        label={t('items.field')}
        isLabelHidden
        rows={1}
        value={text}
        onChange={setText}
        autoFocus
      />
      <small>{t('items.keys')}</small>
      <ProblemAlert problems={problems} />
    </div>
  )
}
