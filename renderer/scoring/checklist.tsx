import { Square, SquareCheck, SquareMinus } from 'lucide-react'
import { useRef } from 'react'
import { useTranslation } from 'react-i18next'
import { dimensionSchema } from '#contract/score'
import type { ItemView, TaskView } from '#contract/task'
import { addressKey, withAddresses } from '../editing/item-address'
import {
  AddItem,
  beginItemEdit,
  ItemEditor,
  ItemMenu,
  ItemToggle,
  useItemEdits,
  type ItemEdit,
  type ItemProps,
} from '../editing/item-controls'
import { formatCommit } from '../locales/format'
import type { TaskRef } from '../projects/project'
import { isUnderWay } from '../tasks/task-rules'
import { WithCode } from '../ui/with-code'
import { Bullets } from './bullets'
import { CheckRunRow } from './checks/check-run-row'
import { itemLabel } from './item-label'
import { Section } from './section'

const boxes = { ticked: SquareCheck, open: Square, skipped: SquareMinus }

function markOf({ checked, skipped }: ItemView): keyof typeof boxes {
  if (skipped) return 'skipped'
  return checked ? 'ticked' : 'open'
}

export function Checklist({ at, task }: { at: TaskRef; task: TaskView }) {
  const { t } = useTranslation()
  const isEditable = !isUnderWay(task)
  const edits = new Map(useItemEdits(at).map((edit) => [addressKey(edit.address), edit]))
  if (task.checklist.length === 0 && !isEditable) return null
  const items = withAddresses(task.checklist)
  // What was typed for an item that has since changed in the file stays in sight.
  const orphans = [...edits].filter(([edited]) => !items.some(({ key }) => key === edited))

  return (
    <Section title={t('scoring.checklist')}>
      <ul className="checklist">
        {items.map(({ item, address, key }, index) => (
          <Item
            key={index}
            at={at}
            item={item}
            address={address}
            number={index + 1}
            isEditable={isEditable}
            edit={edits.get(key)}
          />
        ))}
      </ul>
      {orphans.map(([key, edit]) => (
        <ItemEditor key={key} at={at} edit={edit} />
      ))}
      {isEditable && <AddItem at={at} />}
    </Section>
  )
}

interface RowProps extends ItemProps {
  isEditable: boolean
  edit: ItemEdit | undefined
}

function Item({ isEditable, edit, ...props }: RowProps) {
  const { t } = useTranslation()
  const row = useRef<HTMLLIElement>(null)
  const { at, item, address } = props
  const { evidence } = item
  const mark = markOf(item)
  const Box = boxes[mark]
  const box = <Box className="item-box" role="img" aria-label={t(`scoring.item.${mark}`)} />

  const keepFocus = () => row.current?.querySelector('button')?.focus()

  return (
    <li
      ref={row}
      data-mark={mark}
      data-proved={evidence.kind === 'ran' && evidence.run.outcome === 'passed'}
    >
      {isEditable ? <ItemToggle {...props}>{box}</ItemToggle> : box}
      {edit ? <ItemEditor at={at} edit={edit} onClose={keepFocus} /> : <ItemFacts {...props} />}
      {isEditable && !edit && (
        // An open menu closes when another item takes this row.
        <ItemMenu key={addressKey(address)} {...props} onEdit={() => beginItemEdit(at, address)} />
      )}
    </li>
  )
}

function ItemFacts({ at, item }: ItemProps) {
  const { t } = useTranslation()
  const { dimension, verify, evidence } = item
  const mark = markOf(item)
  const awaitsRun = mark !== 'skipped' && verify !== null && evidence.kind !== 'ran'

  return (
    <div>
      <p className="item-text">
        <WithCode text={itemLabel(item)} />
      </p>
      <p className="dotted">
        <span>{t(`scoring.dimension.${dimension}`)}</span>
        {evidence.kind !== 'none' && (
          <em title={t(`scoring.evidenceHint.${evidence.kind}`)}>
            {t(`scoring.evidence.${evidence.kind}`)}
          </em>
        )}
        {evidence.kind === 'reviewed' && <code>{formatCommit(evidence.commit)}</code>}
        {awaitsRun && <span>{t('scoring.notRunYet')}</span>}
      </p>
      {evidence.kind === 'ran' && <CheckRunRow at={at} run={evidence.run} />}
      {awaitsRun && <code className="dotted">{verify}</code>}
    </div>
  )
}

/** The open items by dimension. Before a task has started, that would only repeat its checklist. */
export function Missing({ task }: { task: TaskView }) {
  const { t } = useTranslation()
  const open = task.checklist.filter((item) => markOf(item) === 'open')
  if (open.length === 0 || task.since === null) return null

  const inOrder = dimensionSchema.options.flatMap((dimension) =>
    open.filter((item) => item.dimension === dimension),
  )
  return (
    <Section title={t('scoring.missing')} aside={open.length}>
      <Bullets lines={inOrder.map(itemLabel)} />
    </Section>
  )
}
