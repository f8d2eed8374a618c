import { openComposer } from '../agents/composer-store'
import { redoEdit, undoEdit } from '../board/board-actions'
import { focusCard } from '../board/card-focus'
import { goToNextWaiting, showInbox } from '../inbox/go-to-waiting'
import { showShelf } from '../projects/navigation'
import type { Selected } from '../projects/selection'
import { getSelectedInFront, select } from '../projects/selection-store'
import { cycleTab, openShellFor, toggleSplit } from '../terminals/terminal-actions'
import {
  focusTerminal,
  isTypingInTerminal,
  setFilling,
  setSearching,
  useTerminalPane,
} from '../terminals/terminal-store'
import {
  hasSystemModifier,
  isAppKey,
  isComposing,
  isSaveKey,
  keyCodeOf,
  type AppKey,
} from '../ui/keyboard'

type Command = (selected: Selected) => void

/** These need no project in front. */
const appCommands: [AppKey, () => void][] = [
  ['nextWaiting', goToNextWaiting],
  ['inbox', showInbox],
]

const commands: [AppKey, Command][] = [
  ['newAgent', ({ project }) => openComposer(project.view.path)],
  ['settings', ({ project }) => showShelf(project.view.path, 'settings')],
  ['switchPane', switchPane],
  ['fillWindow', toggleFilling],
  ['search', ({ terminal }) => setSearching(terminal !== undefined)],
  ['newShell', openShellFor],
  ['split', toggleSplit],
  ['previousTab', (selected) => cycleTab(selected, -1)],
  ['nextTab', (selected) => cycleTab(selected, 1)],
]

/** Returns a function that stops listening. */
export function listenForShortcuts(): () => void {
  // Capturing, because xterm stops the events that it handles.
  window.addEventListener('keydown', onKeyDown, { capture: true })
  return () => window.removeEventListener('keydown', onKeyDown, { capture: true })
}

function onKeyDown(event: KeyboardEvent): void {
  if (!hasSystemModifier(event) || isComposing(event)) return
  if (document.querySelector('[role=dialog]')) return
  if (isSaveKey(event) && document.activeElement?.matches('.document-editor')) return

  const action = actionFor(event)
  if (!action) return
  event.preventDefault()
  event.stopPropagation()
  action()
}

function actionFor(event: KeyboardEvent): (() => void) | undefined {
  const command = commandFor(event)
  const selected = getSelectedInFront()
  if (command && selected) return () => command(selected)
  return appCommands.find(([key]) => isAppKey(event, key))?.[1]
}

function commandFor(event: KeyboardEvent): Command | undefined {
  if (keyCodeOf(event) !== 'KeyZ') return commands.find(([key]) => isAppKey(event, key))?.[1]

  // A terminal's input is a textarea too, and there Ctrl+Z suspends the program.
  const isEditing = event.target instanceof Element && event.target.matches('input, textarea')
  if (isEditing) return undefined
  return ({ project, change, view, selection }) => {
    if (!change || view !== 'board' || selection.shelf) return
    const at = { project: project.view.path, change: change.name }
    if (event.shiftKey && change.canRedo) redoEdit(at)
    if (!event.shiftKey && change.canUndo) undoEdit(at)
  }
}

function switchPane({ project, change, task, terminal }: Selected): void {
  select(project.view.path, change?.spawned ? { shelf: null, view: 'board' } : { shelf: null })
  if (terminal && !isTypingInTerminal()) return focusTerminal(terminal.id)
  setFilling(false)
  select(project.view.path, { view: 'board' })
  if (change?.spawned) focusFollowUp()
  else focusCard(task?.id)
}

function focusFollowUp(): void {
  requestAnimationFrame(() => document.querySelector<HTMLElement>('.follow-up textarea')?.focus())
}

function toggleFilling({ terminal }: Selected): void {
  if (!terminal) return
  setFilling(!useTerminalPane.getState().isFilling)
  focusTerminal(terminal.id)
}
