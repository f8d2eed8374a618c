import { t } from 'i18next'
import { Check, Pause, Play, RotateCcw, Square } from 'lucide-react'
import type { TaskView } from '#contract/task'
import { request } from '../bridge/client'
import { obtainConsent, withConsent } from '../consent/consent-flow'
import { openDialog } from '../dialogs/dialog-store'
import { findTask, type TaskRef } from '../projects/project'
import { getProject } from '../projects/project-store'
import type { Control } from '../ui/button'
import { attempt } from '../ui/notice-store'
import { whyNot } from './task-blockers'
import { isWorking } from './task-rules'

/** Run, pause and stop, as both the card's menu and the scoring panel offer them. */
export function taskControls(at: TaskRef, task: TaskView): Control[] {
  return [
    {
      label: t('task.run'),
      icon: Play,
      blocked: whyNot('run', task),
      onPress: () => runTask(at),
    },
    {
      label: t('task.pause'),
      icon: Pause,
      blocked: whyNot('pause', task),
      onPress: () => pauseTask(at),
    },
    {
      label: t('task.stop'),
      icon: Square,
      blocked: whyNot('stop', task),
      onPress: () => stopTask(at),
    },
  ]
}

/** The two ways to clear a task's stale mark. */
export function staleControls(at: TaskRef, task: TaskView): Control[] {
  if (task.staleSince === null) return []
  return [
    {
      label: t('rework.open'),
      icon: RotateCcw,
      blocked: isWorking(task) ? t('blocked.busy') : undefined,
      onPress: () => openDialog({ kind: 'rework', at }),
    },
    {
      label: t('stale.confirm'),
      icon: Check,
      onPress: () => attempt(() => request('task.confirm', at)),
    },
  ]
}

export function runTask(at: TaskRef): void {
  attempt(() => withConsent(at, () => request('task.run', at)))
}

export function pauseTask(at: TaskRef): void {
  attempt(() => request('task.pause', at))
}

export function stopTask(at: TaskRef): void {
  attempt(() => request('task.stop', at))
}

export function resumeTask(at: TaskRef): void {
  const task = findTask(getProject(at.project), at.change, at.task)
  // The approval is all that it waits for.
  if (task?.reason.code === 'needs_consent') attempt(() => obtainConsent(at))
  else attempt(() => withConsent(at, () => request('task.resume', at)))
}
