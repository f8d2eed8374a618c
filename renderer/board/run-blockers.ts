import { t } from 'i18next'
import type { ChangeView } from '#contract/project'
import { isCompleted, isLeftOut, isUnderWay } from '../tasks/task-rules'

// Each returns why its action is not possible now, or undefined if it is.

export function whyNotStartRun({ tasks, run }: ChangeView, hasProblems: boolean) {
  if (hasProblems) return t('blocked.problems')
  if (run === 'running' && !tasks.some(isLeftOut)) return t('blocked.alreadyRunning')
  if (tasks.length === 0) return t('blocked.noTasks')
  return tasks.every(isCompleted) ? t('blocked.allDone') : undefined
}

export function whyNotPauseRun(change: ChangeView) {
  return change.run === 'paused' ? t('blocked.alreadyPaused') : whyNotStopRun(change)
}

export function whyNotStopRun({ tasks, run }: ChangeView) {
  return run === 'idle' && !tasks.some(isUnderWay) ? t('blocked.notRunning') : undefined
}
