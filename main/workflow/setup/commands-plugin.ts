import fs from 'node:fs'
import path from 'node:path'
import { unlessMissing, writeFileAtomic } from '../../system/files'
import { VERSION } from '../../system/version'
import { COMMAND_NAMES, commandFileText } from './command-text'
import { TOOLS } from './tools'

const LEAD_COMMANDS = import.meta.glob<string>('../../../resources/commands/lead/*.md', {
  query: '?raw',
  import: 'default',
  eager: true,
})

/** Writes the slash commands as a plugin, so that an agent has them with no file in its worktree or the user's settings. */
export function writeCommandsPlugin(parent: string, { forLead }: { forLead: boolean }): string {
  const folder = path.join(parent, forLead ? 'lead' : 'agent')
  const manifest = { name: 'wavedeck', version: VERSION, description: "Wavedeck's slash commands" }
  // The others run `wavedeck` in a shell, which a lead does not have.
  const names = COMMAND_NAMES.filter((name) => !forLead || name === 'roles')
  const common = TOOLS.filter(({ id }) => id === 'claude').flatMap((claude) =>
    names.map((name) => [`commands/${name}.md`, commandFileText(claude, name)] as const),
  )
  const own = Object.entries(forLead ? LEAD_COMMANDS : {}).map(
    ([source, text]) => [`commands/${path.basename(source)}`, text] as const,
  )
  for (const [name, text] of [
    ['.claude-plugin/plugin.json', JSON.stringify(manifest)],
    ...common,
    ...own,
  ]) {
    const file = path.join(folder, name)
    if (unlessMissing(() => fs.readFileSync(file, 'utf8')) !== text) writeFileAtomic(file, text)
  }
  return folder
}
