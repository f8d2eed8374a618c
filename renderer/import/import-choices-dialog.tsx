import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Result } from '#contract/requests'
import { closeDialog, type Importable } from '../dialogs/dialog-store'
import { FormDialog } from '../ui/forms/form-dialog'
import { Select } from '../ui/forms/select'
import { Switch } from '../ui/forms/switch'
import { importFile, nameOf } from './import-file'

interface Props {
  project: string
  file: Importable
  preview: Result<'import.preview'>
}

export function ImportChoicesDialog({ project, file, preview }: Props) {
  const { t } = useTranslation()
  const { tags, tasks, groupedTasks } = preview
  const [tag, setTag] = useState(tags[0])
  const [group, setGroup] = useState(false)

  return (
    <FormDialog
      title={t('import.choose', { name: nameOf(file) })}
      submitLabel={t('import.open')}
      onSubmit={() => importFile(project, file, { tag, group })}
      onClose={closeDialog}
    >
      {tags.length > 1 && (
        <Select
          label={t('import.tag')}
          options={tags.map((id) => ({ id, label: id }))}
          chosen={tag}
          onChange={setTag}
        />
      )}
      {groupedTasks !== null && (
        <>
          <p className="secondary">{t('import.many', { tasks })}</p>
          <Switch
            label={t('import.group', { tasks: groupedTasks })}
            isOn={group}
            onChange={setGroup}
          />
        </>
      )}
    </FormDialog>
  )
}
