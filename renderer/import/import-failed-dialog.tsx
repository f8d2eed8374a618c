import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Problem } from '#contract/problem'
import { closeDialog, type Importable } from '../dialogs/dialog-store'
import { Field } from '../ui/forms/field'
import { FormDialog } from '../ui/forms/form-dialog'
import { Switch } from '../ui/forms/switch'
import { handToPlanner, importFile, nameOf } from './import-file'

interface Props {
  project: string
  file: Importable
  problems: Problem[]
}

export function ImportFailedDialog({ project, file, problems }: Props) {
  const { t } = useTranslation()
  const [name, setName] = useState('')
  const [isPlanned, setPlanned] = useState(false)
  const chosen = name.trim() || undefined

  return (
    <FormDialog
      title={t('import.failed', { name: nameOf(file) })}
      submitLabel={t(isPlanned ? 'import.draft' : 'common.tryAgain')}
      problems={problems}
      onSubmit={() =>
        isPlanned
          ? handToPlanner(project, file, chosen)
          : importFile(project, file, { name: chosen })
      }
      onClose={closeDialog}
    >
      <Field label={t('import.name')} value={name} onChange={setName} />
      <Switch label={t('import.toPlanner')} isOn={isPlanned} onChange={setPlanned} />
    </FormDialog>
  )
}
