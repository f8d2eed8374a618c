import { useTranslation } from 'react-i18next'
import type { ChangeView } from '#contract/project'
import { closeDialog } from '../dialogs/dialog-store'
import type { ChangeRef } from '../projects/project'
import { Field } from '../ui/forms/field'
import { FormDialog } from '../ui/forms/form-dialog'
import { useFormState, useFormText } from '../ui/forms/use-form-state'
import { editPlan } from './plan-edits'
import { dependenciesOf, LinkFields, linksSchema, requirementsOf } from './task-fields'

const NO_LINKS = { dependencies: [], requirements: [], otherRequirement: '' }

interface Props {
  at: ChangeRef
  change: ChangeView
  wave: number
}

export function AddTaskDialog({ at, change, wave }: Props) {
  const { t } = useTranslation()
  const about = ['addTask', at.project, at.change]
  const [name, setName] = useFormText(...about, 'name')
  const [description, setDescription] = useFormText(...about, 'description')
  const [items, setItems] = useFormText(...about, 'items')
  const [links, setLinks] = useFormState([...about, 'links'], linksSchema, NO_LINKS)

  async function add() {
    await editPlan(at, {
      op: 'add_task',
      name,
      wave,
      description: description.trim() || undefined,
      items: items.split('\n').filter((line) => line.trim() !== ''),
      dependencies: dependenciesOf(links, change),
      requirements: requirementsOf(links),
    })
    closeDialog()
  }

  return (
    <FormDialog
      title={t('editing.addTaskTo', { wave })}
      submitLabel={t('editing.add')}
      blocked={name.trim() === '' ? t('editing.nameNeeded') : undefined}
      onSubmit={add}
      onClose={closeDialog}
    >
      <Field label={t('editing.name')} value={name} onChange={setName} autoFocus />
      <Field
        label={t('editing.description')}
        rows={2}
        value={description}
        onChange={setDescription}
      />
      <Field label={t('editing.items')} rows={3} value={items} onChange={setItems} />
      <LinkFields
        change={change}
        links={links}
        onChange={(edit) => setLinks({ ...links, ...edit })}
      />
    </FormDialog>
  )
}
