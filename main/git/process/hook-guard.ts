import fs from 'node:fs'
import path from 'node:path'
import type { Environment } from '../../system/environment'
import type { Disposable } from '../../system/lifecycle'
import { commonFolderOf } from './folders'
import { withGitSettings } from './settings'

/** The settings without the guard's, with which a wrapper finds and runs the real hook. */
export const OWN_PARAMETERS = 'WAVEDECK_GIT_PARAMETERS'
/** A wrapper prints this if it could not start the real hook, which then has refused nothing. */
export const HOOK_NOT_STARTED = 'Wavedeck could not start the hook.'
/** These run no hook, and are asked where the real ones are. */
const ASKS_FOR_HOOKS = ['config', 'rev-parse']

interface Guard {
  root: string
  wrappers(): string | undefined
}
const guards = new Set<Guard>()

/**
 * A hook in a worktree can run what an agent wrote. While `wrappers` gives a folder, Git takes its hooks from
 * there in every working tree of that repository but `root`. Almost any command can run a hook, so no caller is left to remember this.
 */
export function guardHooks(root: string, wrappers: Guard['wrappers']): Disposable {
  const guard = { root, wrappers }
  guards.add(guard)
  return { dispose: () => void guards.delete(guard) }
}

export function withGuardedHooks(
  folder: string,
  command: string,
  environment: Environment,
): Environment {
  for (const guard of guards) {
    if (folder === guard.root || ASKS_FOR_HOOKS.includes(command)) continue
    const wrappers = guard.wrappers()
    if (!wrappers || !fs.existsSync(path.join(folder, '.git'))) continue
    if (commonFolderOf(folder) !== commonFolderOf(guard.root)) continue
    return {
      ...withGitSettings(environment, { 'core.hooksPath': wrappers }),
      [OWN_PARAMETERS]: environment.GIT_CONFIG_PARAMETERS ?? '',
    }
  }
  return environment
}
