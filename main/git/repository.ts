import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import type { Problem } from '#contract/problem'
import { findProgram } from '../system/environment'
import { badInput, environmentError, explained } from '../system/problem'
import { git, gitLine, outputOf, type Checkout } from './core'
import { resolveCommit } from './refs'

/** `merge-tree --write-tree` came with this release. */
const MINIMUM_VERSION = { major: 2, minor: 38 }

/** The real path of the working tree that holds a folder. */
export async function findTopLevel(checkout: Checkout): Promise<string> {
  const { folder, environment } = checkout
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw badInput({ file: folder, ...explained('git.noFolder') })
  }
  if (!findProgram('git', environment, folder)) {
    throw environmentError({ message: msg('git.missing'), remedy: INSTALL_GIT })
  }
  // A clone can hold a bare repository in a subfolder, whose settings name commands.
  const args = ['-c', 'safe.bareRepository=explicit', 'rev-parse', '--show-toplevel']
  const result = await git(checkout, args, { accept: 'any' })
  if (result.exitCode === 0)
    return fs.realpathSync.native(path.resolve(result.stdout.replace(/\r?\n$/, '')))
  if (/dubious ownership/.test(result.stderr))
    throw environmentError({ file: folder, ...explained('git.notOwned', { folder }) })
  if (/cannot use bare repository|must be run in a work tree/.test(result.stderr))
    throw badInput({ file: folder, ...explained('git.noWorkingTree') })
  const isOutside = /not a git repository/i.test(result.stderr)
  throw badInput({
    file: folder,
    message: isOutside
      ? msg('git.notARepository')
      : msg('git.unusableFolder', { output: outputOf(result) }),
    remedy: msg('git.notARepository.remedy'),
  })
}

/** A folder's path from the top of its working tree, which is empty at the top. */
export async function folderInProject(checkout: Checkout): Promise<string> {
  return (await gitLine(checkout, ['rev-parse', '--show-prefix'])).replace(/\/$/, '')
}

export const SET_IDENTITY = msg('git.setIdentity')
export const INSTALL_GIT = msg('git.install', MINIMUM_VERSION)

/** What would stop us from branching, committing or merging here. */
export async function repositoryProblems(checkout: Checkout): Promise<Problem[]> {
  const [version, head, identity] = await Promise.all([
    gitLine(checkout, ['version']),
    resolveCommit(checkout, 'HEAD'),
    readIdentity(checkout),
  ])
  const file = checkout.folder
  const problems = [
    !isRecentEnough(version) && { message: msg('git.tooOld', { version }), remedy: INSTALL_GIT },
    !head && { file, ...explained('git.noCommits') },
    !identity && { file, message: msg('git.noIdentity'), remedy: SET_IDENTITY },
  ]
  return problems.flatMap((problem) => (problem ? { code: 'environment', ...problem } : []))
}

/** `Name <address>`, where the user has set one. An address that Git guesses from the host name does not count. */
export async function readIdentity(checkout: Checkout): Promise<string | undefined> {
  const strictly = checkout.environment.EMAIL ? [] : ['-c', 'user.useConfigOnly=true']
  const line = await gitLine(checkout, [...strictly, 'var', 'GIT_AUTHOR_IDENT'], { accept: [128] })
  return /^.*>/.exec(line)?.[0]
}

export function isRecentEnough(version: string): boolean {
  const [major = 0, minor = 0] = (version.match(/\d+/g) ?? []).map(Number)
  return major === MINIMUM_VERSION.major
    ? minor >= MINIMUM_VERSION.minor
    : major > MINIMUM_VERSION.major
}
