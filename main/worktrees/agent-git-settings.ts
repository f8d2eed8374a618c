import path from 'node:path'
import type { Checkout } from '../git/core'
import { findRelativeHooks } from '../git/hooks'
import { commonFolderOf } from '../git/process/folders'
import { renderGitSettings, withGitSettingsIn } from '../git/process/settings'
import type { Environment } from '../system/environment'
import { writeFileAtomic } from '../system/files'

/** The environment in which every Git in a job's worktree, the agent's too, runs the user's hooks and saves every edit. */
export async function withWorktreeSettings(
  repository: Checkout,
  stateFolder: string,
): Promise<Environment> {
  const hooks = await findRelativeHooks(repository)
  const settings = {
    'core.ignoreStat': 'false',
    'core.safecrlf': 'false',
    ...(hooks && !hooks.isInProject && { 'core.hooksPath': hooks.folder }),
  }
  const file = path.join(stateFolder, 'git-settings')
  writeFileAtomic(file, renderGitSettings(settings), { durable: false })
  const worktrees = `${path.join(commonFolderOf(repository.folder), 'worktrees')}/`
  return withGitSettingsIn(repository.environment, worktrees, file)
}
