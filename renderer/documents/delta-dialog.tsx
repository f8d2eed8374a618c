import { useTranslation } from 'react-i18next'
import { request } from '../bridge/client'
import { closeDialog } from '../dialogs/dialog-store'
import { showDocument } from '../projects/navigation'
import type { ChangeRef } from '../projects/project'
import { Field } from '../ui/forms/field'
import { FormDialog } from '../ui/forms/form-dialog'
import { ProblemAlert } from '../ui/problem-list'
import { Select } from '../ui/forms/select'
import { useFormText } from '../ui/forms/use-form-state'
import { useQuery } from '../ui/use-query'

/** Adds a delta or, with `from`, has the delta of that spec change another. */
export function DeltaDialog({ at, from }: { at: ChangeRef; from?: string | undefined }) {
  const { t } = useTranslation()
  const [typed, setTyped] = useFormText('delta', at.project, at.change, from ?? '')
  const { answer, problems } = useQuery(() => request('library.list', { project: at.project }))
  const spec = typed.trim()
  const living = (answer?.specs ?? []).map(({ document: { name }, requirements }) => ({
    id: name,
    label: name,
    detail: t('deltas.requirements', { count: requirements.length }),
  }))
  const chosen = living.find(({ id }) => id.toLowerCase() === spec.toLowerCase())

  async function submit() {
    const { path } = await (from === undefined
      ? request('delta.add', { ...at, spec })
      : request('delta.move', { ...at, from, spec }))
    closeDialog()
    showDocument(at, path, { isEditing: from === undefined })
  }

  return (
    <FormDialog
      title={from === undefined ? t('deltas.addTitle') : t('deltas.moveTitle', { spec: from })}
      submitLabel={t(from === undefined ? 'editing.add' : 'deltas.moveSubmit')}
      blocked={spec === '' ? t('deltas.specNeeded') : undefined}
      onSubmit={submit}
      onClose={closeDialog}
    >
      <p className="secondary">{t('deltas.about')}</p>
      <ProblemAlert problems={problems} />
      {living.length > 0 && (
        <Select
          label={t('deltas.existing')}
          options={living}
          chosen={chosen?.id}
          onChange={setTyped}
        />
      )}
      <Field
        label={t(living.length > 0 ? 'deltas.orName' : 'deltas.name')}
        placeholder={t('deltas.placeholder')}
        value={typed}
        onChange={setTyped}
        autoFocus
      />
    </FormDialog>
  )
}
