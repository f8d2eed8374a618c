import fs from 'node:fs'
import path from 'node:path'
import { unlessMissing, writeFileAtomic } from '../../system/files'
import { VERSION } from '../../system/version'
import { COMMAND_NAMES, commandFileText } from './command-text'
import { TOOLS } from './tools'

/** cca's users know these without a prefix. */
const SHORT_NAMES = ['roles', 'file-op', 'tp', 'tr']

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
    names.map((name) => ({ name, text: commandFileText(claude, name) })),
  )
  const own = Object.entries(forLead ? LEAD_COMMANDS : {}).map(([source, text]) => ({
    name: path.basename(source, '.md'),
    text,
  }))
  const files = [
    ['.claude-plugin/plugin.json', JSON.stringify(manifest)] as const,
    ...[...common, ...own].map(fileOf),
  ]
  for (const [name, text] of files) {
    const file = path.join(folder, name)
    if (unlessMissing(() => fs.readFileSync(file, 'utf8')) !== text) writeFileAtomic(file, text)
  }
  return folder
}

/** A skill that declares a `name` can also be invoked without the plugin's prefix. */
function fileOf({ name, text }: { name: string; text: string }): readonly [string, string] {
  if (!SHORT_NAMES.includes(name)) return [`commands/${name}.md`, text]
  return [`skills/${name}/SKILL.md`, text.replace(/^---\r?\n/, `---\nname: ${name}\n`)]
}
