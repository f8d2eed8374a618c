import { useTranslation } from 'react-i18next'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import { closeDialog } from '../dialogs/dialog-store'
import type { TaskRef } from '../projects/project'
import { FormDialog } from '../ui/forms/form-dialog'

/** Asked only for an agent whose pull request is open. */
export function TrashDialog({ at, url }: { at: TaskRef; url: string }) {
  const { t } = useTranslation()
  return (
    <FormDialog
      title={t('trash.removeQuestion', { task: at.task })}
      submitLabel={t('trash.remove')}
      onSubmit={() => withConsent(at, () => request('task.remove', at).then(closeDialog))}
      onClose={closeDialog}
    >
      <p className="secondary">{t('trash.hasPullRequest', { url })}</p>
    </FormDialog>
  )
}
