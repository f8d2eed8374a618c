import type { Environment } from '../../system/environment'

export type GitSettings = Record<string, string>

/** What Wavedeck's own Git commands run with, whatever the user has set. */
export const FIXED_SETTINGS: GitSettings = {
  // A folder's own settings may name a file monitor, which Git would start even for a diff.
  'core.fsmonitor': 'false',

  // Every file of an agent's must be seen and saved.
  'core.safecrlf': 'false',
  'core.ignoreStat': 'false',
  'add.ignoreErrors': 'false',
  'status.showUntrackedFiles': 'normal',
  'diff.ignoreSubmodules': 'none',
  'diff.autoRefreshIndex': 'true',

  // A worktree's reflog tells which commits were made in it.
  'core.logAllRefUpdates': 'true',

  // Output is parsed, and both it and our messages are UTF-8.
  'color.diff': 'false',
  'color.grep': 'false',
  'log.showSignature': 'false',
  'log.showRoot': 'true',
  'log.follow': 'false',
  'i18n.logOutputEncoding': 'UTF-8',
  'i18n.commitEncoding': 'UTF-8',
  'commit.cleanup': 'default',

  // A merge is an ordinary one, and an agent's resolutions are not replayed in the user's merges.
  'pull.twohead': 'ort',
  'rerere.enabled': 'false',

  // A command touches only what it names.
  'submodule.recurse': 'false',
  'fetch.pruneTags': 'false',

  // Worktrees lie in our own folder, and do not move with the repository.
  'worktree.useRelativePaths': 'false',
}

/** Adds settings as `git -c` does, for every Git that starts in this environment. No file changes. */
export function withGitSettings(environment: Environment, settings: GitSettings): Environment {
  const quoted = (text: string) => `'${text.replaceAll("'", "'\\''")}'`
  const added = Object.entries(settings).map(([key, value]) => `${quoted(key)}=${quoted(value)}`)
  const all = [environment.GIT_CONFIG_PARAMETERS, ...added].filter(Boolean)
  return { ...environment, GIT_CONFIG_PARAMETERS: all.join(' ') }
}

/** The same for a file of settings that hold only in the Git folders at or under `gitFolder`. */
export function withGitSettingsIn(
  environment: Environment,
  gitFolder: string,
  file: string,
): Environment {
  const pattern = gitFolder.replaceAll('\\', '/').replace(/[*?[\]]/g, '\\$&')
  return withGitSettings(environment, { [`includeIf.gitdir:${pattern}.path`]: file })
}

/** The text of such a file. Each key has a section and a name. */
export function renderGitSettings(settings: GitSettings): string {
  const lines = Object.entries(settings).map(([key, value]) => {
    const [section, name] = key.split('.')
    return `[${section}]\n\t${name} = "${value.replace(/["\\]/g, '\\$&')}"\n`
  })
  return lines.join('')
}
