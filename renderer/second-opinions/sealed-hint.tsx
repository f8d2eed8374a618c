import { useTranslation } from 'react-i18next'
import type { ChangeView } from '#contract/project'
import type { TaskView } from '#contract/task'
import { isCompleted } from '../tasks/task-rules'
import { WithCode } from '../ui/with-code'
import './second-opinions.css'

/** An agent may be able to edit the plan, so sealed tests that have begun do not follow it. */
export function SealedHint({ change, tasks }: { change: ChangeView; tasks: TaskView[] }) {
  const { t } = useTranslation()
  const withTester = new Set(
    change.sideTasks.flatMap(({ side, since }) =>
      side?.candidate === null && since ? side.of : [],
    ),
  )
  const begun = tasks.filter(
    (task) =>
      task.sealed.isOn &&
      !isCompleted(task) &&
      (withTester.has(task.id) || task.sealed.files.length > 0),
  )
  if (begun.length === 0 || change.spawned) return null

  return (
    <p className="sealed-hint secondary" role="note">
      <WithCode text={t('sealed.begun', { tasks: begun.map(({ id }) => id).join(', ') })} />
    </p>
  )
}
