import { GitMerge, RotateCcw } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import type { TaskRef } from '../projects/project'
import { whyNot } from '../tasks/task-blockers'
import { Button } from '../ui/button'
import { DecisionDialog, type Decision } from './decision-dialog'

export function Decisions({ at, task }: { at: TaskRef; task: TaskView }) {
  const { t } = useTranslation()
  const [decision, setDecision] = useState<Decision | null>(null)

  return (
    <footer className="decisions">
      <Button
        icon={RotateCcw}
        label={t('rework.open')}
        blocked={whyNot('rework', task)}
        onPress={() => setDecision('rework')}
      />
      <Button
        icon={GitMerge}
        label={t('accept.open')}
        blocked={whyNot('accept', task)}
        onPress={() => setDecision('accept')}
      />
      {decision && <DecisionDialog at={at} decision={decision} onClose={() => setDecision(null)} />}
    </footer>
  )
}
