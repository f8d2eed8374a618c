import { GitMerge, RotateCcw } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import type { TaskRef } from '../projects/project'
import { whyNot } from '../tasks/task-blockers'
import { Button } from '../ui/button'
import { VerdictDialog, type Verdict } from './verdict-dialog'

export function Verdicts({ at, task }: { at: TaskRef; task: TaskView }) {
  const { t } = useTranslation()
  const [verdict, setVerdict] = useState<Verdict | null>(null)

  return (
    <footer className="verdicts">
      <Button
        icon={RotateCcw}
        label={t('rework.open')}
        blocked={whyNot('rework', task)}
        onPress={() => setVerdict('rework')}
      />
      <Button
        icon={GitMerge}
        label={t('accept.open')}
        blocked={whyNot('accept', task)}
        onPress={() => setVerdict('accept')}
      />
      {verdict && <VerdictDialog at={at} verdict={verdict} onClose={() => setVerdict(null)} />}
    </footer>
  )
}
