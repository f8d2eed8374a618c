import fs from 'node:fs'
import path from 'node:path'
import { gitLine } from '../../git/core'
import { gitFolderOf } from '../../git/process/folders'
import { renderGitSettings, withGitSettingsIn } from '../../git/process/settings'
import type { Environment } from '../../system/environment'
import { unlessMissing, writeFileAtomic } from '../../system/files'
import { homeOf } from './boundary'

/**
 * On Linux, Claude Code keeps commands from creating these in the worktree by mounting something over each.
 * Inside, Git cannot add them. Outside, they are empty files until the command ends, or for good if it is killed.
 */
const PLACEHOLDERS = [
  ...['.bash_profile', '.bashrc', '.profile', '.zprofile', '.zshrc', '.ripgreprc'],
  ...['.gitconfig', '.gitmodules', '.idea', '.vscode', '.mcp.json', '.claude'],
  // Wavedeck's plug-in does the same for OpenCode's settings.
  ...['opencode.json', 'opencode.jsonc', '.opencode'],
]

/** `entry` is a path in a worktree, and `stat` is what lies there. */
export function isPlaceholder(entry: string, stat: fs.Stats | undefined): boolean {
  const isReadOnlyAndEmpty = stat?.isFile() === true && stat.size === 0 && !(stat.mode & 0o222)
  return isReadOnlyAndEmpty && entry.split('/').some((name) => PLACEHOLDERS.includes(name))
}

/** The environment in which the agent's Git overlooks the sandbox's placeholders, beside what the user ignores. */
export async function ignoringPlaceholders(
  agent: { cwd: string; environment: Environment; stateFolder: string; privateRepository?: string },
  platform = process.platform,
): Promise<Environment> {
  const { cwd, environment, stateFolder, privateRepository } = agent
  if (platform !== 'linux') return environment
  const setting = ['config', '--type=path', '--get', 'core.excludesFile']
  const chosen = await gitLine({ folder: cwd, environment }, setting, { accept: [1] })
  const configHome = environment.XDG_CONFIG_HOME || path.join(homeOf(environment), '.config')
  const usersFile = path.resolve(cwd, chosen || path.join(configHome, 'git', 'ignore'))
  const own = unlessMissing(() => fs.readFileSync(usersFile, 'utf8')) ?? ''

  const excludes = path.join(stateFolder, 'sandbox', 'excludes')
  const settings = path.join(stateFolder, 'sandbox', 'git-settings')
  const lines = [own, ...PLACEHOLDERS.map((name) => `/${name}`), '']
  writeFileAtomic(excludes, lines.join('\n'), { durable: false })
  writeFileAtomic(settings, renderGitSettings({ 'core.excludesFile': excludes }), {
    durable: false,
  })
  return withGitSettingsIn(environment, privateRepository ?? gitFolderOf(cwd), settings)
}
