import { t } from 'i18next'
import {
  Archive,
  BookOpen,
  ChartNoAxesGantt,
  Columns3,
  FileDiff,
  FileText,
  Inbox,
  Languages,
  ListChecks,
  MessageCircleQuestionMark,
  Moon,
  SkipForward,
  Sun,
  SunMoon,
  Trash2,
  type LucideIcon,
} from 'lucide-react'
import type { Preferences } from '#contract/app'
import { request } from '../bridge/client'
import { goToNextWaiting, showInbox } from '../inbox/go-to-waiting'
import { getAllWaiting } from '../projects/attention'
import { showPage, showView } from '../projects/navigation'
import type { Page, View } from '../projects/selection'
import { setMaximized } from '../terminals/terminal-store'
import { attempt } from '../ui/notice-store'
import { always, inProject, onChange, onWork, type Command } from './command'

function viewCommand(view: View, icon: LucideIcon, on = onChange): Command {
  return {
    icon,
    offer: on((at) => ({
      onPress() {
        setMaximized(false)
        showView(at, view)
      },
    })),
  }
}

function pageCommand(page: Page, icon: LucideIcon): Command {
  return { icon, offer: inProject((project) => ({ onPress: () => showPage(project, page) })) }
}

function preferenceCommand(choice: Partial<Preferences>, icon: LucideIcon): Command {
  return { icon, offer: always(() => attempt(() => request('preferences.set', choice))) }
}

export const viewCommands = {
  board: viewCommand('board', Columns3),
  timeline: viewCommand('timeline', ChartNoAxesGantt),
  documents: viewCommand('documents', FileText),
  questions: viewCommand('questions', MessageCircleQuestionMark),
  requirements: viewCommand('requirements', ListChecks),
  review: viewCommand('review', FileDiff, onWork),
  darkTheme: preferenceCommand({ theme: 'dark' }, Moon),
  lightTheme: preferenceCommand({ theme: 'light' }, Sun),
  systemTheme: preferenceCommand({ theme: 'system' }, SunMoon),
  english: preferenceCommand({ language: 'en' }, Languages),
  chinese: preferenceCommand({ language: 'zh' }, Languages),
  systemLanguage: preferenceCommand({ language: 'system' }, Languages),
} satisfies Record<string, Command>

export const goCommands = {
  inbox: {
    icon: Inbox,
    key: 'inbox',
    offer: ({ app }) => ({
      blocked: app.open.length === 0 ? t('commands.needs.project') : undefined,
      onPress: showInbox,
    }),
  },
  nextWaiting: {
    icon: SkipForward,
    key: 'nextWaiting',
    offer: () => ({
      blocked: getAllWaiting().length === 0 ? t('sidebar.nothingWaits') : undefined,
      onPress: goToNextWaiting,
    }),
  },
  overview: pageCommand('overview', Columns3),
  specs: pageCommand('specs', BookOpen),
  archive: pageCommand('archive', Archive),
  trash: pageCommand('trash', Trash2),
} satisfies Record<string, Command>
