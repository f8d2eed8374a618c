import { Trash2 } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { request } from '../bridge/client'
import type { TaskRef } from '../projects/project'
import { Button } from '../ui/button'
import { attempt } from '../ui/notice-store'

export function RemovedNote({ at }: { at: TaskRef }) {
  const { t } = useTranslation()
  return (
    <div className="task-state">
      <span className="state-label secondary">
        <Trash2 />
        {t('trash.removed')}
      </span>
      <Button
        label={t('trash.restore')}
        onPress={() => attempt(() => request('trash.restore', at))}
      />
    </div>
  )
}
