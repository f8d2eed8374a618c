import path from 'node:path'
import type { CommandUnknownOpts } from '@commander-js/extra-typings'
import { CONSOLE_COMMAND } from '../../../agents/headless/protocol'
import { COMPLETE_COMMAND } from '../completion/scripts'

/** Every command, under its heading in the help. The empty heading is for those that it does not show. */
export const COMMAND_GROUPS = {
  'Plan a change:': ['init', 'specify', 'clarify', 'plan', 'draft', 'import', 'change'],
  'Run it:': ['apply', 'timeline', 'checklist', 'list', 'goto'],
  'Work with agents:': [
    'spawn',
    'continue',
    'status',
    'summary',
    'inbox',
    'answer',
    'attach',
    'logs',
    'dev',
  ],
  'Steer them:': ['pause', 'resume', 'hurry', 'handover', 'kill', 'stop'],
  'Decide on their work:': ['approve', 'pick', 'sealed', 'rework', 'accept', 'accept-failures'],
  'Review and deliver:': ['diff', 'review', 'sync', 'land', 'pr', 'archive', 'quick-delta'],
  'Undo and tidy up:': ['rewind', 'cleanup', 'restore', 'trash', 'recover'],
  'Configure:': [
    'config',
    'roles',
    'supervisor',
    'planning',
    'permissions',
    'notify',
    'update',
    'doctor',
    'completion',
  ],
  'Other ways in:': ['serve', 'mcp', 'demo'],
  '': [COMPLETE_COMMAND, CONSOLE_COMMAND],
}

const FILES = import.meta.glob<CommandUnknownOpts>('./*/*.ts', { import: 'default' })

/** Loads the file that has the command's name. */
export async function loadCommand(name: string): Promise<CommandUnknownOpts> {
  const [, load] = Object.entries(FILES).find(([file]) => path.basename(file, '.ts') === name) ?? []
  if (!load) throw new Error(`The command ${name} has no file.`)
  return (await load()).name(name)
}
