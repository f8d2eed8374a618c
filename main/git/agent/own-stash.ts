import path from 'node:path'
import script from '../../../resources/git/own-stash.sh?raw'
import { findProgram, type Environment } from '../../system/environment'
import { writeFileAtomic } from '../../system/files'
import type { Checkout } from '../core'
import { commonFolderOf, gitFolderOf } from '../process/folders'
import { renderGitSettings, withGitSettingsIn } from '../process/settings'
import { withGitWrapper } from './wrapper'

/** The stand-in keeps each entry from being pruned with a ref here, named after its commit. */
export const STASH_REFS = 'refs/wavedeck/stashes'

/** Only `git stash` reads this setting. It stops at a value that is no boolean, and prints it. */
const NO_SHARED_STASH = {
  'stash.showStat':
    'This Git would use the stash of the user. Commit, or copy the files aside, instead.',
}

/** The file in which the stand-in lists the commits of the stash, one on each line. */
export function stashListIn(stateFolder: string): string {
  return path.join(stateFolder, 'stash', 'refs.git', 'entries')
}

/**
 * The environment for an agent in a linked worktree, in which `git stash` has a list of its own, kept in
 * `stateFolder`. Otherwise the agent could pop or drop the user's entries, and those of other agents.
 */
export function withOwnStash({ folder, environment }: Checkout, stateFolder: string): Environment {
  const [own, common] = [gitFolderOf(folder), commonFolderOf(folder)]
  const real = findProgram('git', environment, folder)
  if (own === common || !real) return environment

  const home = path.join(stateFolder, 'stash')
  const settingsFile = path.join(home, 'settings')
  writeFileAtomic(settingsFile, renderGitSettings(NO_SHARED_STASH), { durable: false })
  const guarded = withGitSettingsIn(environment, own, settingsFile)
  // The wrapper needs symbolic links.
  if (process.platform === 'win32') return guarded

  const settings = environment.GIT_CONFIG_PARAMETERS ?? ''
  const guard = guarded.GIT_CONFIG_PARAMETERS?.slice(settings.length).trim() ?? ''
  const variables = { real, settings, guard, own, common, private: path.join(home, 'refs.git') }
  return withGitWrapper(guarded, { home, script, variables })
}
