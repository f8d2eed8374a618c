import { WAITING_DRAFT_STATES, type Alert } from '#contract/app'
import { withSides, type ChangeView } from '#contract/project'
import type { Reason } from '#contract/reason'
import type { TaskView } from '#contract/task'

/** What in a change is worth interrupting the user for. */
export function alertsOf(project: string, change: ChangeView): Alert[] {
  function alert(task: TaskView | null, reason: Reason, isWaiting: boolean): Alert {
    const place = { project, change: change.name, task: task?.id ?? null }
    return {
      id: JSON.stringify([place, reason.code, task?.dialog?.id ?? task?.since]),
      place,
      title: task?.id ?? change.name,
      reason,
      isWaiting,
    }
  }

  const alerts = withSides(change)
    .filter(
      (task) =>
        task.needsPerson || (task.reason.code === 'passed' && !task.isRemoved && !task.side),
    )
    .map((task) => alert(task, task.reason, task.needsPerson))
  const { draft } = change.workflow
  if (draft && WAITING_DRAFT_STATES.includes(draft.state))
    alerts.push(alert(null, draft.reason, true))
  return alerts
}
