import fs from 'node:fs'
import path from 'node:path'
import { unlessMissing, writeFileAtomic } from '../../system/files'
import { VERSION } from '../../system/version'
import { COMMAND_NAMES, commandFileText } from './command-text'
import { TOOLS } from './tools'

/** Writes the slash commands as a plugin, so that an agent has them with no file in its worktree or the user's settings. */
export function writeCommandsPlugin(folder: string): string {
  const manifest = { name: 'wavedeck', version: VERSION, description: "Wavedeck's slash commands" }
  const commands = TOOLS.filter(({ id }) => id === 'claude').flatMap((claude) =>
    COMMAND_NAMES.map((name) => [`commands/${name}.md`, commandFileText(claude, name)] as const),
  )
  for (const [name, text] of [
    ['.claude-plugin/plugin.json', JSON.stringify(manifest)],
    ...commands,
  ]) {
    const file = path.join(folder, name)
    if (unlessMissing(() => fs.readFileSync(file, 'utf8')) !== text) writeFileAtomic(file, text)
  }
  return folder
}
