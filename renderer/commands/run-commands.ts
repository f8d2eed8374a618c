import { t } from 'i18next'
import {
  ArrowRightLeft,
  GitMerge,
  GitPullRequest,
  Globe,
  Pause,
  Play,
  RotateCcw,
  Square,
  Trash2,
} from 'lucide-react'
import { pauseRun, startRun, stopRun } from '../board/board-actions'
import { whyNotPauseRun, whyNotStartRun, whyNotStopRun } from '../board/run-blockers'
import { openDialog } from '../dialogs/dialog-store'
import { pauseAll } from '../fleet/fleet-actions'
import { problemsOfPlan } from '../projects/project'
import { useDeliveryOffers } from '../review/delivery-offers'
import { fleetControls } from '../tasks/fleet-controls'
import { pauseTask, resumeTask, runTask, stopTask } from '../tasks/task-actions'
import { whyNot } from '../tasks/task-blockers'
import { inProject, onShownChange, onTask, type Command } from './command'

export const runCommands = {
  runChange: {
    icon: Play,
    offer: onShownChange((at, change, { project }) => {
      const hasProblems = project.view.problems.length + problemsOfPlan(change).length > 0
      return { blocked: whyNotStartRun(change, hasProblems), onPress: () => startRun(at, change) }
    }),
  },
  pauseChange: {
    icon: Pause,
    offer: onShownChange((at, change) => ({
      blocked: whyNotPauseRun(change),
      onPress: () => pauseRun(at),
    })),
  },
  stopChange: {
    icon: Square,
    offer: onShownChange((at, change) => ({
      blocked: whyNotStopRun(change),
      onPress: () => stopRun(at),
    })),
  },
  runTask: {
    icon: Play,
    offer: onTask((at, task) => ({ blocked: whyNot('run', task), onPress: () => runTask(at) })),
  },
  pauseTask: {
    icon: Pause,
    offer: onTask((at, task) => ({ blocked: whyNot('pause', task), onPress: () => pauseTask(at) })),
  },
  resumeTask: {
    icon: Play,
    offer: onTask((at, { state }) => ({
      blocked: state === 'paused' ? undefined : t('commands.needs.pause'),
      onPress: () => resumeTask(at),
    })),
  },
  stopTask: {
    icon: Square,
    offer: onTask((at, task) => ({ blocked: whyNot('stop', task), onPress: () => stopTask(at) })),
  },
  rework: {
    icon: RotateCcw,
    offer: onTask((at, task) => ({
      blocked: whyNot('rework', task),
      onPress: () => openDialog({ kind: 'rework', at }),
    })),
  },
  handOver: { icon: ArrowRightLeft, offer: onTask((at, task) => fleetControls(at, task).handOver) },
  serve: { icon: Globe, offer: onTask((at, task) => fleetControls(at, task).serve) },
  remove: { icon: Trash2, offer: onTask((at, task) => fleetControls(at, task).remove) },
  land: {
    icon: GitMerge,
    offer: () => useDeliveryOffers.getState().land ?? { blocked: t('commands.needs.work') },
  },
  propose: {
    icon: GitPullRequest,
    offer: () => useDeliveryOffers.getState().propose ?? { blocked: t('commands.needs.work') },
  },
  pauseAll: {
    icon: Pause,
    offer: inProject((path, { project }) => ({
      blocked: project.view.fleet.isPaused ? t('fleet.paused') : undefined,
      onPress: () => pauseAll(path, true),
    })),
  },
  resumeAll: {
    icon: Play,
    offer: inProject((path, { project }) => ({
      blocked: project.view.fleet.isPaused ? undefined : t('commands.needs.pause'),
      onPress: () => pauseAll(path, false),
    })),
  },
} satisfies Record<string, Command>
