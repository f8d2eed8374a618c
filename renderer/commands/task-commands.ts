import { t } from 'i18next'
import { AppWindow, Eye, EyeOff, Gavel, GitMerge, Split, Square, Trash2, Zap } from 'lucide-react'
import { request } from '../bridge/client'
import { openDialog } from '../dialogs/dialog-store'
import { taskEdits } from '../editing/plan-edits'
import { openPreview, whyNotPreview } from '../preview/preview-store'
import { isSpawned } from '../projects/project'
import { reviewTask } from '../review/review-store'
import { canOverrule } from '../supervisor/review-rules'
import { fleetControls } from '../tasks/fleet-controls'
import { whyNot } from '../tasks/task-blockers'
import { attempt } from '../ui/notice-store'
import { inProject, onTask, type Command } from './command'

const onPlannedTask: typeof onTask = (offer) =>
  onTask((at, task) =>
    isSpawned(at) || task.side ? { blocked: t('commands.needs.plannedTask') } : offer(at, task),
  )

function switchSupervisor(enabled: boolean): Command['offer'] {
  return inProject((project, selected) => ({
    blocked:
      selected.project.view.supervisor === enabled
        ? t(enabled ? 'commands.needs.off' : 'commands.needs.on')
        : undefined,
    onPress: () => attempt(() => request('supervisor.set', { project, enabled })),
  }))
}

export const taskCommands = {
  accept: {
    icon: GitMerge,
    offer: onTask((at, task) => ({
      blocked: whyNot('accept', task),
      onPress: () => openDialog({ kind: 'accept', at }),
    })),
  },
  overrule: {
    icon: Gavel,
    offer: onTask((at, task) => ({
      blocked: canOverrule(task) ? undefined : t('commands.needs.refusal'),
      onPress: () => openDialog({ kind: 'overrule', at }),
    })),
  },
  preview: {
    icon: AppWindow,
    offer: (context) =>
      onTask((at) => ({
        blocked: context.selected?.change && whyNotPreview(at, context.selected.change),
        onPress() {
          reviewTask(at)
          attempt(() => openPreview(at))
        },
      }))(context),
  },
  supervisorOn: { icon: Eye, offer: switchSupervisor(true) },
  supervisorOff: { icon: EyeOff, offer: switchSupervisor(false) },
  hurry: { icon: Zap, offer: onTask((at, task) => fleetControls(at, task).hurry) },
  kill: { icon: Square, offer: onTask((at, task) => fleetControls(at, task).kill) },
  splitTask: { icon: Split, offer: onPlannedTask((at, task) => taskEdits(at, task).split) },
  deleteTask: { icon: Trash2, offer: onPlannedTask((at, task) => taskEdits(at, task).remove) },
} satisfies Record<string, Command>
