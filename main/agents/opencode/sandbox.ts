import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import pluginSource from '../../../resources/opencode/sandbox-plugin.js?raw'
import { writeFileAtomic } from '../../system/files'
import type { TurnRequest } from '../headless/cli'
import type { Confinement } from '../headless/confinement'
import { writeEnclosedShell } from '../headless/enclosed-shell'
import { isPlaceholder } from '../sandbox/placeholders'

export const SETTINGS_PATHS = ['opencode.json', 'opencode.jsonc', '.opencode']

/**
 * The entry for OpenCode's list of plug-ins that puts an agent's commands in the sandbox. A plug-in has the
 * last word on its settings, and where it is not loaded, it asks for each command.
 */
export function sandboxPlugin(request: TurnRequest, confinement: Confinement) {
  const { cwd: worktree, folder } = request
  // A turn that was killed leaves these, and OpenCode cannot start with a file for its folder.
  for (const name of SETTINGS_PATHS) {
    const file = path.join(worktree, name)
    if (isPlaceholder(name, fs.lstatSync(file, { throwIfNoEntry: false }))) fs.rmSync(file)
  }
  const file = path.join(folder, 'sandbox', 'opencode-plugin.js')
  writeFileAtomic(file, pluginSource, { durable: false })
  const shell = writeEnclosedShell(request, confinement, ['unset OPENCODE_SERVER_PASSWORD'])
  return (agent: string) => [
    pathToFileURL(file).href,
    { agent, shell, worktree, settings: SETTINGS_PATHS },
  ]
}
