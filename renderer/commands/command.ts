import { t } from 'i18next'
import type { LucideIcon } from 'lucide-react'
import type { AppView } from '#contract/app'
import type { ChangeView } from '#contract/project'
import type { TaskView } from '#contract/task'
import type { ChangeRef, TaskRef } from '../projects/project'
import type { Selected } from '../projects/selection'
import type { AppKey } from '../ui/keyboard'

/** What a command would act on. */
export interface Context {
  app: AppView
  /** Null on the welcome screen. */
  selected: Selected | null
}

/** What a command would do now, or why it cannot. The controls of a task have this shape too. */
export interface Offer {
  blocked?: string | undefined
  onPress?: () => void
}

export interface Command {
  icon: LucideIcon
  key?: AppKey
  /** Left out where the host cannot do it at all. */
  isDesktopOnly?: boolean
  offer: (context: Context) => Offer
}

type Offering = Command['offer']

export function always(onPress: () => void): Offering {
  return () => ({ onPress })
}

export function inProject(offer: (path: string, selected: Selected) => Offer): Offering {
  return ({ selected }) =>
    selected
      ? offer(selected.project.view.path, selected)
      : { blocked: t('commands.needs.project') }
}

/** A change with a plan, or an agent outside one. */
export function onWork(
  offer: (at: ChangeRef, change: ChangeView, selected: Selected) => Offer,
): Offering {
  return inProject((project, selected) => {
    const { change } = selected
    if (!change) return { blocked: t('commands.needs.change') }
    return offer({ project, change: change.name }, change, selected)
  })
}

export function onChange(offer: Parameters<typeof onWork>[0]): Offering {
  return onWork((at, change, selected) =>
    change.spawned ? { blocked: t('commands.needs.change') } : offer(at, change, selected),
  )
}

/** Disables the command while another pane, such as the library, hides the change. */
export function onShownChange(offer: Parameters<typeof onWork>[0]): Offering {
  return onChange((at, change, selected) =>
    selected.selection.page ? { blocked: t('commands.needs.change') } : offer(at, change, selected),
  )
}

export function onTask(offer: (at: TaskRef, task: TaskView) => Offer): Offering {
  return inProject((project, { change, task, selection }) =>
    change && task && !selection.page
      ? offer({ project, change: change.name, task: task.id }, task)
      : { blocked: t('commands.needs.task') },
  )
}
