import { Ellipsis, Pencil, Plus, SquareMinus, Trash2 } from 'lucide-react'
import { useState, type KeyboardEvent, type ReactNode } from 'react'
import { Button, MenuTrigger } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { z } from 'zod'
import { useShallow } from 'zustand/react/shallow'
import { itemAddressSchema, type ItemAddress } from '#contract/plan-edit'
import type { ItemView } from '#contract/task'
import type { TaskRef } from '../projects/project'
import { IconButton } from '../ui/button'
import { Field } from '../ui/forms/field'
import { isEnter, isEscape } from '../ui/keyboard'
import { MenuEntry, MenuPopover } from '../ui/menu'
import { ProblemAlert } from '../ui/problem-list'
import { createUnsavedInputStore, keyOf } from '../ui/forms/unsaved-input-store'
import { useSubmission } from '../ui/forms/use-submission'
import { addressKey } from './item-address'
import { attemptEdit, editPlan } from './plan-edits'
import './editing.css'

export interface ItemProps {
  at: TaskRef
  item: ItemView
  address: ItemAddress
  /** From 1, as a person counts. */
  number: number
}

const addressOf = ({ at, address }: ItemProps) => ({ task: at.task, ...address })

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
  const { at, item, number } = props
  const address = addressOf(props)
  const state = item.skipped ? 'open' : 'skipped'

  return (
    <MenuTrigger>
      <IconButton icon={Ellipsis} label={t('items.actions', { number })} />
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

const itemEditSchema = z.object({ address: itemAddressSchema, text: z.string() })
export type ItemEdit = z.infer<typeof itemEditSchema>

/** By task and item. They outlast a switch of task, a change of the list and a reload. */
const itemEdits = createUnsavedInputStore('item-edits', itemEditSchema, sessionStorage)
const newItems = createUnsavedInputStore('new-items', z.string(), sessionStorage)

const taskKey = ({ project, change, task }: TaskRef) => keyOf(project, change, task)
const editKey = (at: TaskRef, address: ItemAddress) => taskKey(at) + addressKey(address)

export function useItemEdits(at: TaskRef): ItemEdit[] {
  return itemEdits.useStore(
    useShallow((all) =>
      Object.entries(all).flatMap(([key, edit]) =>
        edit && key.startsWith(taskKey(at)) ? edit : [],
      ),
    ),
  )
}

export function beginItemEdit(at: TaskRef, address: ItemAddress): void {
  itemEdits.set(editKey(at, address), { address, text: address.was })
}

interface EditorProps {
  at: TaskRef
  edit: ItemEdit
  onClose?: () => void
}

export function ItemEditor({ at, edit: { address, text }, onClose }: EditorProps) {
  const key = editKey(at, address)
  function close() {
    onClose?.()
    itemEdits.set(key, undefined)
  }
  return (
    <ItemField
      initial={address.was}
      text={text}
      onChange={(typed) => itemEdits.set(key, { address, text: typed })}
      onSave={() => editPlan(at, { op: 'edit_item', task: at.task, ...address, text }).then(close)}
      onClose={close}
    />
  )
}

export function AddItem({ at }: { at: TaskRef }) {
  const { t } = useTranslation()
  const [wasClosed, setWasClosed] = useState(false)
  const text = newItems.useEntry(taskKey(at))
  const setText = (typed: string | undefined) => newItems.set(taskKey(at), typed)
  function close() {
    setText(undefined)
    setWasClosed(true)
  }
  if (text !== undefined) {
    const add = () => editPlan(at, { op: 'add_item', task: at.task, text }).then(() => setText(''))
    return <ItemField initial="" text={text} onChange={setText} onSave={add} onClose={close} />
  }
  return (
    <Button className="row-button add-item" autoFocus={wasClosed} onPress={() => setText('')}>
      <Plus />
      {t('items.add')}
    </Button>
  )
}

interface FieldProps {
  initial: string
  text: string
  onChange: (text: string) => void
  onSave: () => Promise<unknown>
  onClose: () => void
}

function ItemField({ initial, text, onChange, onSave, onClose }: FieldProps) {
  const { t } = useTranslation()
  const { problems, submit } = useSubmission()
  // A field that comes back with its task must not take the keys from the board.
  const takesFocus = !document.activeElement?.closest('[role=grid]')

  function onKeyDown(event: KeyboardEvent) {
    if (isEscape(event.nativeEvent)) onClose()
    if (!isEnter(event.nativeEvent)) return
    event.preventDefault()
    if (text.trim() === '' || text === initial) onClose()
    else submit(onSave)
  }

  return (
    <div className="item-field" onKeyDownCapture={onKeyDown}>
      <Field
        label={t('items.field')}
        isLabelHidden
        rows={1}
        value={text}
        onChange={onChange}
        autoFocus={takesFocus}
      />
      <small>{t('items.keys')}</small>
      <ProblemAlert problems={problems} />
    </div>
  )
}
