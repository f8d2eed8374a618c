import path from 'node:path'
import script from '../../../resources/git/private-git.sh?raw'
import { findProgram, type Environment } from '../../system/environment'
import { writeFileAtomic } from '../../system/files'
import type { Checkout } from '../core'
import { gitFolderOf } from '../process/folders'
import { renderGitSettings, withGitSettingsIn } from '../process/settings'
import { withGitWrapper } from './wrapper'

const REFUSAL = 'Nothing may be stored in this repository from here. Leave your files uncommitted.'
/** Each is read by one command alone, which stops at a value that is no boolean, and prints it. */
const READ_ONLY = {
  'add.ignoreErrors': REFUSAL,
  'commit.status': REFUSAL,
  'stash.showStat': REFUSAL,
}

/**
 * The environment for an agent whose `git` works in `repository`, and not in the one that its worktree is linked to.
 * A Git that it starts by another path refuses to add, commit or stash.
 */
export function withPrivateGit(
  { folder, environment }: Checkout,
  { repository, stateFolder }: { repository: string; stateFolder: string },
): Environment {
  const home = path.join(stateFolder, 'stash')
  const settingsFile = path.join(home, 'settings')
  writeFileAtomic(settingsFile, renderGitSettings(READ_ONLY), { durable: false })
  const guarded = withGitSettingsIn(environment, gitFolderOf(folder), settingsFile)
  const real = findProgram('git', environment, folder)
  if (!real || process.platform === 'win32') return guarded

  const variables = { real, worktree: folder, private: repository }
  return withGitWrapper(guarded, { home, script, variables })
}
