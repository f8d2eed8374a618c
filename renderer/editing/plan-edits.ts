import { t } from 'i18next'
import { Pencil, Split, Trash2 } from 'lucide-react'
import type { PlanOperation } from '#contract/plan-edit'
import type { TaskView } from '#contract/task'
import { request } from '../bridge/client'
import { openDialog } from '../dialogs/dialog-store'
import type { ChangeRef } from '../projects/project'
import { isUnderWay } from '../tasks/task-rules'
import type { Control } from '../ui/button'
import { attempt } from '../ui/notice-store'

export function editPlan({ project, change }: ChangeRef, operation: PlanOperation): Promise<null> {
  return request('plan.edit', { project, change, operation })
}

/** For an edit with no form of its own to show a refusal in. */
export function attemptEdit(at: ChangeRef, operation: PlanOperation): void {
  attempt(() => editPlan(at, operation))
}

export function taskEdits(
  change: ChangeRef,
  task: TaskView,
): Record<'edit' | 'split' | 'remove', Control> {
  const at = { ...change, task: task.id }
  const blocked = isUnderWay(task) ? t('blocked.stopFirst') : undefined
  return {
    edit: {
      label: t('editing.editTask'),
      icon: Pencil,
      blocked,
      onPress: () => openDialog({ kind: 'editTask', at }),
    },
    split: {
      label: t('editing.splitTask'),
      icon: Split,
      blocked: blocked ?? (task.checklist.length < 2 ? t('editing.tooFewItems') : undefined),
      onPress: () => openDialog({ kind: 'splitTask', at }),
    },
    remove: {
      label: t('editing.deleteTask'),
      icon: Trash2,
      blocked,
      onPress: () => attemptEdit(at, { op: 'delete_task', task: task.id }),
    },
  }
}

/** Offers to add a task to the last wave. */
export function addTaskAtEnd(at: ChangeRef, tasks: TaskView[]): void {
  const wave = tasks.reduce((last, task) => Math.max(last, task.wave), 0)
  openDialog({ kind: 'addTask', at, wave })
}
