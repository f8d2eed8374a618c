import path from 'node:path'
import type { CommandUnknownOpts } from '@commander-js/extra-typings'
import { COMPLETE_COMMAND } from '../completion/scripts'

/** Every command, under its heading in the help. Those under the empty heading are hidden. */
export const COMMAND_GROUPS = {
  'Plan a change:': ['init', 'specify', 'clarify', 'plan', 'draft', 'import', 'change'],
  'Run a plan:': ['apply', 'timeline', 'checklist', 'list', 'goto'],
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
  'Steer agents:': ['pause', 'resume', 'hurry', 'handover', 'kill', 'stop'],
  'Decide on work:': ['approve', 'pick', 'sealed', 'rework', 'accept', 'accept-failures'],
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
  'Use other interfaces:': ['serve', 'mcp', 'demo'],
  '': [COMPLETE_COMMAND, 'agent-console'],
}

const FILES = import.meta.glob<CommandUnknownOpts>('./*/*.ts', { import: 'default' })

/** Loads the file that has the command's name. */
export async function loadCommand(name: string): Promise<CommandUnknownOpts> {
  const [, load] = Object.entries(FILES).find(([file]) => path.basename(file, '.ts') === name) ?? []
  if (!load) throw new Error(`The command ${name} has no file.`)
  return (await load()).name(name)
}
