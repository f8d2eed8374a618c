import { History } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'

export function OutdatedEvidenceNote({ task: { rounds, isEvidenceCurrent } }: { task: TaskView }) {
  const { t } = useTranslation()
  if (isEvidenceCurrent || rounds.length === 0) return null
  return (
    <p className="void-note" role="note">
      <History />
      {t('scoring.voided', { round: rounds.length })}
    </p>
  )
}
