import { Square, SquareCheck, SquareMinus } from 'lucide-react'
import { useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { dimensionSchema } from '#contract/score'
import type { ItemView, TaskView } from '#contract/task'
import { AddItem, ItemEditor, ItemMenu, ItemToggle, type ItemProps } from '../editing/item-controls'
import { formatCommit } from '../locales/format'
import type { TaskRef } from '../projects/project'
import { isUnderWay } from '../tasks/task-rules'
import { WithCode } from '../ui/with-code'
import { Bullets } from './bullets'
import { CheckRunRow } from './check-run-row'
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
  if (task.checklist.length === 0 && !isEditable) return null

  return (
    <Section title={t('scoring.checklist')}>
      <ul className="checklist">
        {task.checklist.map((item, index) => (
          <Item key={index} at={at} item={item} index={index} isEditable={isEditable} />
        ))}
      </ul>
      {isEditable && <AddItem at={at} />}
    </Section>
  )
}

function Item({ isEditable, ...props }: ItemProps & { isEditable: boolean }) {
  const { t } = useTranslation()
  const [isEditing, setEditing] = useState(false)
  const row = useRef<HTMLLIElement>(null)
  const { item } = props
  const { evidence } = item
  const mark = markOf(item)
  const Box = boxes[mark]
  const box = <Box className="item-box" role="img" aria-label={t(`scoring.item.${mark}`)} />

  function stopEditing() {
    row.current?.querySelector('button')?.focus()
    setEditing(false)
  }

  return (
    <li
      ref={row}
      data-mark={mark}
      data-proved={evidence.kind === 'ran' && evidence.run.outcome === 'passed'}
    >
      {isEditable ? <ItemToggle {...props}>{box}</ItemToggle> : box}
      {isEditing ? <ItemEditor {...props} onClose={stopEditing} /> : <ItemFacts {...props} />}
      {isEditable && !isEditing && <ItemMenu {...props} onEdit={() => setEditing(true)} />}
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
