import { closeDialog, useDialog } from '../dialogs/dialog-store'
import { isTypingInTerminal } from '../terminals/terminal-store'
import {
  hasSystemModifier,
  isAppKey,
  isComposing,
  isSaveKey,
  isSubmitKey,
  keyCodeOf,
} from '../ui/keyboard'
import { commandIds, commands, isDialogOpen, runCommand, type CommandId } from './registry'

/** Returns a function that stops listening. */
export function listenForShortcuts(): () => void {
  const listening = new AbortController()
  // Capturing, because xterm stops the events that it handles.
  const options = { capture: true, signal: listening.signal }
  window.addEventListener('keydown', onKeyDown, options)
  window.addEventListener('keydown', keepAltInTerminal, options)
  window.addEventListener('keyup', keepAltInTerminal, options)
  return () => listening.abort()
}

function onKeyDown(event: KeyboardEvent): void {
  if (!hasSystemModifier(event) || isComposing(event)) return
  // On macOS, the key that opens a shell also saves a document.
  if (isSaveKey(event) && document.activeElement?.closest('.document')) return
  // And the key that fills the window also saves a comment or a setting.
  if (isSubmitKey(event) && isInTextBox()) return

  const id = commandFor(event)
  // The key that opened the palette or the sheet also closes it.
  const isToggle =
    (id === 'palette' || id === 'shortcuts') && useDialog.getState().shown?.kind === id
  if (!id || (isDialogOpen() && !isToggle)) return
  event.preventDefault()
  event.stopPropagation()
  if (isToggle) closeDialog()
  else runCommand(id)
}

function isInTextBox(): boolean {
  return document.activeElement instanceof HTMLTextAreaElement && !isTypingInTerminal()
}

function commandFor(event: KeyboardEvent): CommandId | undefined {
  if (keyCodeOf(event) !== 'KeyZ') {
    return commandIds.find((id) => commands[id].key && isAppKey(event, commands[id].key))
  }
  // A terminal's input is a textarea too, and there Ctrl+Z suspends the program.
  const isEditing = event.target instanceof Element && event.target.matches('input, textarea')
  if (isEditing) return undefined
  return event.shiftKey ? 'redoEdit' : 'undoEdit'
}

/**
 * The menu bar does not see the B of Alt+B in a terminal, so it would treat the Alt alone as a
 * request to open.
 */
function keepAltInTerminal(event: KeyboardEvent): void {
  if (event.key === 'Alt' && isTypingInTerminal()) event.preventDefault()
}
