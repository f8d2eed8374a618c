import { History } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'

export function OutdatedNote({ task: { verdict } }: { task: TaskView }) {
  const { t } = useTranslation()
  if (!verdict?.outdatedBy) return null
  return (
    <p className="void-note" role="note">
      <History />
      {t(`verdict.outdatedBy.${verdict.outdatedBy}`)}
    </p>
  )
}
