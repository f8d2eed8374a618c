import fs from 'node:fs'
import path from 'node:path'
import { isInside } from '../system/files'
import { gitCached } from './cached'
import { git, gitFields, type Checkout } from './core'
import { withGitSettings } from './process/settings'

/** Where `core.hooksPath` is relative, Git looks for the hooks from each worktree, and silently finds none. */
export interface RelativeHooks {
  /** In the user's checkout. */
  folder: string
  /** Whether it is among the project's files, as husky's is, so that each worktree has one of its own. */
  isInProject: boolean
}

export async function findRelativeHooks(repository: Checkout): Promise<RelativeHooks | undefined> {
  const setting = ['config', '--type=path', '--get', 'core.hooksPath']
  const written = (await gitCached(repository, setting, { accept: [1] })).stdout.replace(
    /\r?\n$/,
    '',
  )
  if (!written || path.isAbsolute(written)) return undefined
  const root = repository.folder
  const folder = path.resolve(root, written)
  const isInProject = isInside(root, folder) && !isInside(path.join(root, '.git'), folder)
  return { folder, isInProject }
}

/** The files of such a folder that no commit brings. */
export async function untrackedHooks(repository: Checkout): Promise<string[]> {
  const hooks = await findRelativeHooks(repository)
  if (!hooks?.isInProject || hooks.folder === repository.folder || !fs.existsSync(hooks.folder))
    return []
  const list = ['--literal-pathspecs', 'ls-files', '--others', '-z', '--', hooks.folder]
  // A repository of its own is one entry, ending in a slash.
  return (await gitFields(repository, list)).map((entry) => entry.replace(/\/$/, ''))
}

/** As a file, or in the settings, where newer versions of Git also look. */
export async function hasHook(repository: Checkout, name: string): Promise<boolean> {
  const [file, settings] = await Promise.all([
    gitCached(repository, ['rev-parse', '--path-format=absolute', '--git-path', `hooks/${name}`]),
    gitCached(repository, ['config', '--get-regexp', '^hook\\..*\\.event$', name], {
      accept: [1],
    }),
  ])
  return fs.existsSync(file.stdout.replace(/\r?\n$/, '')) || settings.exitCode === 0
}

/** Runs the hook as `git worktree add` does: the user's own, in the new worktree. */
export async function runCheckoutHook(repository: Checkout, worktree: string, commit: string) {
  const hooks = await findRelativeHooks(repository)
  const environment = hooks
    ? withGitSettings(repository.environment, { 'core.hooksPath': hooks.folder })
    : repository.environment
  const hook = ['post-checkout', '--', '0'.repeat(commit.length), commit, '1']
  return git({ folder: worktree, environment }, ['hook', 'run', '--ignore-missing', ...hook], {
    accept: 'any',
  })
}
