import { useTranslation } from 'react-i18next'
import { z } from 'zod'
import { request } from '../bridge/client'
import { closeDialog } from '../dialogs/dialog-store'
import type { ChangeRef } from '../projects/project'
import { select } from '../projects/selection-store'
import { Field } from '../ui/forms/field'
import { FormDialog } from '../ui/forms/form-dialog'
import { useFormState } from '../ui/forms/use-form-state'

export function RenameDialog({ at }: { at: ChangeRef }) {
  const { t } = useTranslation()
  const [typed, setTyped] = useFormState(['rename', at.project, at.change], z.string(), at.change)
  const name = typed.trim()

  async function rename() {
    await request('change.rename', { ...at, name })
    closeDialog()
    select(at.project, { change: name })
  }

  return (
    <FormDialog
      title={t('changes.renameTitle', { change: at.change })}
      submitLabel={t('changes.renameSubmit')}
      blocked={name === '' ? t('editing.nameNeeded') : undefined}
      onSubmit={rename}
      onClose={closeDialog}
    >
      <p className="secondary">{t('changes.renameAbout')}</p>
      <Field label={t('editing.name')} value={typed} onChange={setTyped} autoFocus />
    </FormDialog>
  )
}
