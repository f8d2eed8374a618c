import { useTranslation } from 'react-i18next'
import { z } from 'zod'
import { itemAddressSchema } from '#contract/plan-edit'
import type { TaskView } from '#contract/task'
import { closeDialog } from '../dialogs/dialog-store'
import type { ChangeRef } from '../projects/project'
import { itemLabel } from '../scoring/item-label'
import { ChoiceList } from '../ui/forms/choice-list'
import { Field } from '../ui/forms/field'
import { FormDialog } from '../ui/forms/form-dialog'
import { useFormState, useFormText } from '../ui/forms/use-form-state'
import { withoutBackticks } from '../ui/with-code'
import { addressKey, withAddresses } from './item-address'
import { editPlan } from './plan-edits'

export function SplitTaskDialog({ at, task }: { at: ChangeRef; task: TaskView }) {
  const { t } = useTranslation()
  const about = ['splitTask', at.project, at.change, task.id]
  const [name, setName] = useFormText(...about, 'name')
  const [ticked, setTicked] = useFormState([...about, 'items'], z.array(itemAddressSchema), [])
  const items = withAddresses(task.checklist)
  const chosen = ticked.map(addressKey)
  const choices = items.map(({ item, key }) => ({
    id: key,
    label: withoutBackticks(itemLabel(item)),
  }))
  const choose = (keys: string[]) =>
    setTicked(items.filter(({ key }) => keys.includes(key)).map(({ address }) => address))

  function whyNotSplit() {
    if (name.trim() === '') return t('editing.nameNeeded')
    return chosen.length === 0 ? t('editing.itemsNeeded') : undefined
  }

  async function split() {
    try {
      await editPlan(at, { op: 'split_task', task: task.id, name, items: ticked })
    } catch (error) {
      // A ticked item that has gone has no row in which to untick it, and the refusal has named it.
      choose(chosen)
      throw error
    }
    closeDialog()
  }

  return (
    <FormDialog
      title={t('editing.splitTitle', { task: task.id })}
      submitLabel={t('editing.split')}
      blocked={whyNotSplit()}
      onSubmit={split}
      onClose={closeDialog}
    >
      <p className="secondary">{t('editing.splitAbout')}</p>
      <Field label={t('editing.splitName')} value={name} onChange={setName} autoFocus />
      <ChoiceList
        label={t('editing.splitItems')}
        choices={choices}
        chosen={chosen}
        onChange={choose}
      />
    </FormDialog>
  )
}
