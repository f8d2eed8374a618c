import { t } from 'i18next'
import {
  Bot,
  FlaskConical,
  FolderOpen,
  Import,
  Keyboard,
  Plus,
  Search,
  Settings,
  Settings2,
  Stethoscope,
  Terminal,
  X,
} from 'lucide-react'
import { openComposer } from '../agents/composer-store'
import { request } from '../bridge/client'
import { openDialog } from '../dialogs/dialog-store'
import { runDoctor } from '../doctor/doctor-store'
import { startImport } from '../import/import-file'
import { openDemo, openProject, showPage, showProject } from '../projects/navigation'
import { attempt } from '../ui/notice-store'
import { always, inProject, type Command } from './command'

export const projectCommands = {
  newAgent: {
    icon: Bot,
    key: 'newAgent',
    offer: inProject((project) => ({ onPress: () => openComposer(project) })),
  },
  newChange: {
    icon: Plus,
    key: 'newChange',
    offer: inProject((project) => ({ onPress: () => openDialog({ kind: 'newChange', project }) })),
  },
  import: {
    icon: Import,
    offer: inProject((project) => ({ onPress: () => chooseTaskList(project) })),
  },
  openProject: {
    icon: FolderOpen,
    key: 'openProject',
    offer: ({ app }) => ({
      // A browser cannot choose a folder, so its path is typed on the welcome screen.
      onPress: () => (app.host === 'desktop' ? attempt(chooseProject) : showProject(null)),
    }),
  },
  setUp: {
    icon: Settings2,
    offer: inProject((project) => ({ onPress: () => openDialog({ kind: 'setup', project }) })),
  },
  closeProject: {
    icon: X,
    offer: inProject((project) => ({
      onPress: () => attempt(() => request('project.close', { project })),
    })),
  },
  settings: {
    icon: Settings,
    key: 'settings',
    offer: inProject((project) => ({ onPress: () => showPage(project, 'settings') })),
  },
} satisfies Record<string, Command>

export const helpCommands = {
  palette: {
    icon: Search,
    key: 'palette',
    offer: always(() => openDialog({ kind: 'palette', opener: document.activeElement })),
  },
  shortcuts: {
    icon: Keyboard,
    key: 'shortcuts',
    offer: always(() => openDialog({ kind: 'shortcuts' })),
  },
  doctor: { icon: Stethoscope, offer: always(checkMachine) },
  installCommand: {
    icon: Terminal,
    isDesktopOnly: true,
    offer: always(() => attempt(installCommand)),
  },
  demo: {
    icon: FlaskConical,
    offer: ({ app }) => ({
      blocked: app.isOpening ? t('welcome.opening') : undefined,
      onPress: () => attempt(openDemo),
    }),
  },
} satisfies Record<string, Command>

export async function chooseProject(): Promise<void> {
  const folder = await request('folder.choose', {})
  if (folder !== null) await openProject(folder)
}

function checkMachine(): void {
  runDoctor()
  openDialog({ kind: 'doctor' })
}

function chooseTaskList(project: string): void {
  const input = document.createElement('input')
  input.type = 'file'
  input.onchange = () => {
    const file = input.files?.item(0)
    if (file) startImport(project, file)
  }
  input.click()
}

async function installCommand(): Promise<void> {
  openDialog({ kind: 'outcome', ...(await request('command.install', {})) })
}
