import { t } from 'i18next'
import type { TaskView } from '#contract/task'
import { isCompleted, isQueued, isUnderWay, isWorking } from './task-rules'

// Each returns why its action is not possible now, or undefined if it is.

export function whyNotRun(task: TaskView): string | undefined {
  if (isUnderWay(task)) return t('blocked.underWay')
  return isCompleted(task) ? t('blocked.completed') : undefined
}

export function whyNotPause(task: TaskView): string | undefined {
  if (task.state === 'paused') return t('blocked.alreadyPaused')
  return isUnderWay(task) ? undefined : t('blocked.notUnderWay')
}

export function whyNotStop(task: TaskView): string | undefined {
  return isUnderWay(task) || isQueued(task) ? undefined : t('blocked.notUnderWay')
}

export function whyNoWorktree(task: TaskView): string | undefined {
  if (task.isRemoved) return t('trash.isRemoved')
  return task.worktree === null ? t('blocked.noWork') : undefined
}

export function whyNotRework(task: TaskView): string | undefined {
  return isWorking(task) ? t('blocked.busy') : whyNoWorktree(task)
}

export function whyNotAccept(task: TaskView): string | undefined {
  return isCompleted(task) ? t('blocked.completed') : whyNotRework(task)
}
