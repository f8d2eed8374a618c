import { t } from 'i18next'
import { ArrowRightLeft, CornerDownRight, Globe, OctagonX, Square, Trash2, Zap } from 'lucide-react'
import type { TaskView } from '#contract/task'
import { openComposer } from '../agents/composer-store'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import { openDialog } from '../dialogs/dialog-store'
import type { TaskRef } from '../projects/project'
import { getProject } from '../projects/project-store'
import { select } from '../projects/selection-store'
import type { Control } from '../ui/button'
import { attempt } from '../ui/notice-store'
import { openLink } from '../ui/open-link'
import { whyNoWorktree, whyNotStop } from './task-blockers'
import { isCompleted, isQueued, isUnderWay } from './task-rules'

/** Starts the task's dev server unless it runs, and opens its address. */
export function serveTask(at: TaskRef): void {
  async function serve() {
    const { terminal, url } = await request('task.serve', at)
    select(at.project, { terminal })
    openLink(url)
  }
  attempt(() => withConsent(at, serve))
}

/** What can be done to any agent and its worktree, in a plan or outside one. */
export function fleetControls(at: TaskRef, task: TaskView) {
  const project = getProject(at.project)
  const spawned = project?.changes.get(at.change)?.spawned

  function whyNotRemove() {
    if (spawned?.isGuest) return t('trash.isGuest')
    return isUnderWay(task) ? t('blocked.stopFirst') : whyNoWorktree(task)
  }

  function whyNotHandOver() {
    if (task.isRemoved) return t('trash.isRemoved')
    return !spawned && isCompleted(task) ? t('handOver.isMerged') : undefined
  }

  return {
    hurry: {
      label: t('agents.hurry'),
      hint: t('agents.hurryHint'),
      icon: Zap,
      blocked: isQueued(task) ? undefined : t('agents.notQueued'),
      onPress: () => attempt(() => request('task.hurry', at)),
    },
    serve: {
      label: t('agents.serve'),
      hint: t('agents.serveHint'),
      icon: Globe,
      blocked: project?.view.fleet.hasDevServer ? whyNoWorktree(task) : t('agents.noServer'),
      onPress: () => serveTask(at),
    },
    handOver: {
      label: t('handOver.open'),
      hint: t('handOver.hint'),
      icon: ArrowRightLeft,
      blocked: whyNotHandOver(),
      onPress: () => openDialog({ kind: 'handOver', at }),
    },
    continue: spawned
      ? {
          label: t('agents.continue'),
          icon: CornerDownRight,
          blocked: whyNoWorktree(task),
          onPress: () => openComposer(at.project, { continueFrom: spawned.id }),
        }
      : undefined,
    kill: {
      label: t('agents.kill'),
      hint: t('agents.killHint'),
      icon: Square,
      blocked: whyNotStop(task),
      onPress: () => attempt(() => request('task.kill', { ...at, force: false })),
    },
    forceKill: {
      label: t('agents.forceKill'),
      hint: t('agents.forceKillHint'),
      icon: OctagonX,
      blocked: whyNotStop(task),
      onPress: () => attempt(() => request('task.kill', { ...at, force: true })),
    },
    remove: {
      label: t('trash.remove'),
      hint: t('trash.removeHint'),
      icon: Trash2,
      blocked: whyNotRemove(),
      onPress: () => attempt(() => request('task.remove', at)),
    },
  } satisfies Record<string, Control | undefined>
}
