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
import { whyNot } from './task-blockers'

/** Starts the task's dev server unless it runs, and opens its address. */
export function serveTask(at: TaskRef): void {
  async function serve() {
    const { terminal, url } = await request('task.serve', at)
    select(at.project, { terminal })
    openLink(url)
  }
  attempt(() => withConsent(at, serve))
}

async function moveToTrash(at: TaskRef): Promise<void> {
  const [open] = await request('pr.listOpen', { project: at.project, only: [at] })
  if (open) openDialog({ kind: 'trash', at, url: open.url })
  else await withConsent(at, () => request('task.remove', at))
}

/** What can be done to any agent and its worktree, in a plan or outside one. */
export function fleetControls(at: TaskRef, task: TaskView) {
  const project = getProject(at.project)
  const spawned = project?.changes.get(at.change)?.spawned

  return {
    hurry: {
      label: t('agents.hurry'),
      hint: t('agents.hurryHint'),
      icon: Zap,
      blocked: whyNot('hurry', task),
      onPress: () => attempt(() => request('task.hurry', at)),
    },
    serve: {
      label: t('agents.serve'),
      hint: t('agents.serveHint'),
      icon: Globe,
      blocked: project?.view.fleet.hasDevServer ? whyNot('open', task) : t('agents.noServer'),
      onPress: () => serveTask(at),
    },
    handOver: {
      label: t('handOver.open'),
      hint: t('handOver.hint'),
      icon: ArrowRightLeft,
      blocked: whyNot('handOver', task),
      onPress: () => openDialog({ kind: 'handOver', at }),
    },
    continue: spawned
      ? {
          label: t('agents.continue'),
          icon: CornerDownRight,
          blocked: whyNot('open', task),
          onPress: () => openComposer(at.project, { continueFrom: spawned.id }),
        }
      : undefined,
    kill: {
      label: t('agents.kill'),
      hint: t('agents.killHint'),
      icon: Square,
      blocked: whyNot('stop', task),
      onPress: () => attempt(() => request('task.kill', { ...at, force: false })),
    },
    forceKill: {
      label: t('agents.forceKill'),
      hint: t('agents.forceKillHint'),
      icon: OctagonX,
      blocked: whyNot('stop', task),
      onPress: () => attempt(() => request('task.kill', { ...at, force: true })),
    },
    remove: {
      label: t('trash.remove'),
      hint: t('trash.removeHint'),
      icon: Trash2,
      blocked: whyNot('remove', task),
      onPress: () => attempt(() => moveToTrash(at)),
    },
  } satisfies Record<string, Control | undefined>
}
