import { useTranslation } from 'react-i18next'
import { closeDialog } from '../dialogs/dialog-store'
import type { ChangeRef } from '../projects/project'
import { FormDialog } from '../ui/forms/form-dialog'
import { discardDraft } from './draft-actions'

export function DiscardDialog({ at }: { at: ChangeRef }) {
  const { t } = useTranslation()
  return (
    <FormDialog
      title={t('draft.discardTitle')}
      submitLabel={t('draft.discard')}
      onSubmit={() => discardDraft(at)}
      onClose={closeDialog}
    >
      <p className="secondary">{t('draft.discardAbout')}</p>
    </FormDialog>
  )
}
