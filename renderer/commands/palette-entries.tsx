import { t } from 'i18next'
import { FolderGit2, Layers, Settings } from 'lucide-react'
import type { ReactNode } from 'react'
import type { AppView } from '#contract/app'
import type { SettingKey } from '#contract/requests/settings'
import { focusCard } from '../board/card-focus'
import { projectName } from '../projects/app-store'
import { openProject, showChange, showProject, showTask } from '../projects/navigation'
import { isSpawned, listAll, listChanges, placeTasks, type Project } from '../projects/project'
import { itemsOf } from '../settings/catalogue'
import { showSetting } from '../settings/filter-store'
import { titleOf } from '../settings/groups'
import { inWindowLanguage } from '../settings/words'
import { TaskIcon } from '../tasks/state-icon'
import { goToTerminal } from '../terminals/terminal-actions'
import { setMaximized } from '../terminals/terminal-store'
import { attempt } from '../ui/notice-store'
import type { Context } from './command'
import type { Searchable } from './match'
import { commandIds, commands, keyLabelOf, labelOf, runCommand } from './registry'

export interface PaletteEntry extends Searchable {
  id: string
  group: 'commands' | 'blocked' | 'projects' | 'changes' | 'agents' | 'tasks' | 'settings'
  icon: ReactNode
  /** Its location, or whatever else distinguishes it from entries with the same name. */
  detail?: string
  keys?: string | undefined
  onAction: () => void
}

const idOf = (...parts: string[]) => JSON.stringify(parts)

/** Every command, and every place in every open project. The project in front comes first. */
export function paletteEntries(
  context: Context,
  loaded: Record<string, Project | undefined>,
): PaletteEntry[] {
  const { app } = context
  const projects = app.open
    .flatMap(({ path }) => loaded[path] ?? [])
    .sort((a, b) => Number(b.view.path === app.active) - Number(a.view.path === app.active))

  return [
    ...commandEntries(context),
    ...projects.flatMap((project) => changeEntries(project, app)),
    ...projects.flatMap((project) => taskEntries(project, app)),
    ...projectEntries(app),
  ]
}

export function settingEntries(project: string, keys: SettingKey[]): PaletteEntry[] {
  return itemsOf(keys).map((item) => ({
    id: idOf('setting', item.key),
    group: 'settings',
    icon: <Settings />,
    label: t('palette.setting', { group: titleOf(item), name: inWindowLanguage(item.help).label }),
    detail: item.key,
    keywords: item.key,
    onAction: () => showSetting(project, item.key),
  }))
}

function commandEntries(context: Context): PaletteEntry[] {
  const isOnDesktop = context.app.host === 'desktop'
  return commandIds
    .filter((id) => id !== 'palette' && (isOnDesktop || !commands[id].isDesktopOnly))
    .map((id) => {
      const { icon: Icon, offer } = commands[id]
      const { blocked } = offer(context)
      return {
        id,
        group: blocked === undefined ? 'commands' : 'blocked',
        icon: <Icon />,
        label: labelOf(id),
        // Whatever the interface's language, a command is found by its English name too.
        keywords: t(`commands.names.${id}`, { lng: 'en' }),
        keys: keyLabelOf(id),
        blocked,
        onAction: () => runCommand(id),
      }
    })
}

function projectEntries({ open, recent, active }: AppView): PaletteEntry[] {
  const isOpen = (path: string) => open.some((project) => project.path === path)
  const others = [
    ...open.filter(({ path }) => path !== active),
    ...recent.filter(({ path }) => !isOpen(path)),
  ]
  return others.map(({ path, name }) => ({
    id: idOf('project', path),
    group: 'projects',
    icon: <FolderGit2 />,
    label: name,
    detail: path,
    onAction: () => (isOpen(path) ? showProject(path) : attempt(() => openProject(path))),
  }))
}

/** A project is named only when it is not the one in front. */
function whereIn({ view }: Project, app: AppView, ...inner: string[]): string {
  return (view.path === app.active ? inner : [projectName(view.path), ...inner]).join(' › ')
}

function changeEntries(project: Project, app: AppView): PaletteEntry[] {
  const { path } = project.view
  return listChanges(project).map(({ name }) => ({
    id: idOf('change', path, name),
    group: 'changes',
    icon: <Layers />,
    label: name,
    detail: whereIn(project, app),
    keywords: whereIn(project, app),
    onAction() {
      setMaximized(false)
      showProject(path)
      showChange({ project: path, change: name })
    },
  }))
}

function taskEntries(project: Project, app: AppView): PaletteEntry[] {
  return placeTasks(project.view.path, listAll(project)).map(({ at, task }): PaletteEntry => {
    const common = {
      id: idOf('task', at.project, at.change, at.task),
      icon: <TaskIcon task={task} />,
    }
    if (isSpawned(at)) {
      const detail = whereIn(project, app, task.name)
      const onAction = () => goToTerminal(at)
      return { ...common, group: 'agents', label: task.id, detail, keywords: detail, onAction }
    }

    const detail = whereIn(project, app, at.change)
    return {
      ...common,
      group: 'tasks',
      label: `${task.id} ${task.name}`,
      detail,
      keywords: detail,
      onAction() {
        setMaximized(false)
        showProject(at.project)
        showTask(at)
        focusCard(at.task)
      },
    }
  })
}
