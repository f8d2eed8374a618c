import { t } from 'i18next'
import { useApp } from '../projects/app-store'
import { getSelectedInFront } from '../projects/selection-store'
import { appKeyLabel, redoKeyLabel, undoKeyLabel } from '../ui/keyboard'
import { changeCommands } from './change-commands'
import type { Command, Context } from './command'
import { planCommands } from './plan-commands'
import { helpCommands, projectCommands } from './project-commands'
import { runCommands } from './run-commands'
import { taskCommands } from './task-commands'
import { terminalCommands } from './terminal-commands'
import { goCommands, viewCommands } from './view-commands'

const definitions = {
  ...projectCommands,
  ...goCommands,
  ...runCommands,
  ...planCommands,
  ...taskCommands,
  ...changeCommands,
  ...terminalCommands,
  ...viewCommands,
  ...helpCommands,
}
export type CommandId = keyof typeof definitions

/** Every command, once. The keys, the palette, the shortcut sheet and the menus all read this. */
export const commands: Record<CommandId, Command> = definitions

export function isCommandId(id: string): id is CommandId {
  return Object.hasOwn(commands, id)
}

export const commandIds = Object.keys(commands).filter(isCommandId)

export function labelOf(id: CommandId): string {
  return t(`commands.names.${id}`)
}

export function keyLabelOf(id: CommandId): string | undefined {
  if (id === 'undoEdit') return undoKeyLabel
  if (id === 'redoEdit') return redoKeyLabel
  const { key } = commands[id]
  return key && appKeyLabel(key)
}

/** Null until the host has answered. */
export function getContext(): Context | null {
  const app = useApp.getState().view
  return app && { app, selected: getSelectedInFront() }
}

/** Does nothing if the command cannot run now. */
export function runCommand(id: CommandId): void {
  const context = getContext()
  const offer = context && commands[id].offer(context)
  if (offer && offer.blocked === undefined) offer.onPress?.()
}

/** No command runs over a dialog, whose text it could throw away. */
export function isDialogOpen(): boolean {
  return document.querySelector('[role=dialog]') !== null
}
