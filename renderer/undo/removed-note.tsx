import { Trash2 } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import type { TaskRef } from '../projects/project'
import { RestoreButton } from './restore-button'

export function RemovedNote({ at }: { at: TaskRef }) {
  const { t } = useTranslation()
  return (
    <div className="task-state">
      <span className="state-label secondary">
        <Trash2 />
        {t('trash.removed')}
      </span>
      <RestoreButton restore={() => withConsent(at, () => request('trash.restore', at))} />
    </div>
  )
}
