import { Gavel } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import type { TaskRef } from '../projects/project'
import { canOverrule } from '../supervisor/review-rules'
import { Button } from '../ui/button'
import { DecisionDialog } from './decision-dialog'

/** Its dialog stays when the offer ends, so that a new verdict does not take away what was typed. */
export function OverruleButton({ at, task }: { at: TaskRef; task: TaskView }) {
  const { t } = useTranslation()
  const [isOpen, setOpen] = useState(false)

  return (
    <>
      {canOverrule(task) && (
        <Button icon={Gavel} label={t('overrule.open')} onPress={() => setOpen(true)} />
      )}
      {isOpen && <DecisionDialog at={at} decision="overrule" onClose={() => setOpen(false)} />}
    </>
  )
}
