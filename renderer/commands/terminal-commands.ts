import { t } from 'i18next'
import {
  ArrowLeft,
  ArrowRight,
  ArrowUpDown,
  ChevronDown,
  Columns2,
  Maximize2,
  Search,
  SquareTerminal,
} from 'lucide-react'
import { focusCard } from '../board/card-focus'
import type { Selected } from '../projects/selection'
import { select } from '../projects/selection-store'
import { cycleTab, foldTerminals, openShellFor, toggleSplit } from '../terminals/terminal-actions'
import {
  focusTerminal,
  isTypingInTerminal,
  setMaximized,
  setSearching,
  toggleMaximized,
} from '../terminals/terminal-store'
import { inProject, onShownChange, type Command } from './command'

function onTerminal(act: (selected: Selected) => void): Command['offer'] {
  return inProject((_project, selected) => ({
    blocked: selected.terminal ? undefined : t('commands.needs.terminal'),
    onPress: () => act(selected),
  }))
}

export const terminalCommands = {
  newShell: {
    icon: SquareTerminal,
    key: 'newShell',
    offer: inProject((_project, selected) => ({ onPress: () => openShellFor(selected) })),
  },
  splitTerminal: {
    icon: Columns2,
    key: 'split',
    offer: inProject((_project, selected) => ({ onPress: () => toggleSplit(selected) })),
  },
  switchPane: {
    icon: ArrowUpDown,
    key: 'switchPane',
    offer: inProject((_project, selected) => ({ onPress: () => switchPane(selected) })),
  },
  fillWindow: {
    icon: Maximize2,
    key: 'fillWindow',
    offer: onTerminal(({ terminal }) => toggleMaximized(terminal?.id ?? null)),
  },
  foldTerminals: {
    icon: ChevronDown,
    offer: onShownChange((_at, _change, selected) => ({
      blocked: selected.terminal ? undefined : t('commands.needs.terminal'),
      onPress: () => foldTerminals(selected),
    })),
  },
  previousTab: {
    icon: ArrowLeft,
    key: 'previousTab',
    offer: onTerminal((selected) => cycleTab(selected, -1)),
  },
  nextTab: {
    icon: ArrowRight,
    key: 'nextTab',
    offer: onTerminal((selected) => cycleTab(selected, 1)),
  },
  search: { icon: Search, key: 'search', offer: onTerminal(() => setSearching(true)) },
} satisfies Record<string, Command>

function switchPane({ project, change, task, terminal }: Selected): void {
  select(project.view.path, change?.spawned ? { page: null, view: 'board' } : { page: null })
  if (terminal && !isTypingInTerminal()) return focusTerminal(terminal.id)
  setMaximized(false)
  select(project.view.path, { view: 'board' })
  if (change?.spawned) focusFollowUp()
  else focusCard(task?.id)
}

function focusFollowUp(): void {
  requestAnimationFrame(() => document.querySelector<HTMLElement>('.follow-up textarea')?.focus())
}
