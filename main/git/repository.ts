import fs from 'node:fs'
import path from 'node:path'
import type { Problem } from '#contract/problem'
import { findProgram } from '../system/environment'
import { ProblemError } from '../system/problem'
import { git, gitLine, outputOf, type Checkout } from './core'
import { resolveCommit } from './refs'

/** `merge-tree --write-tree` came with this release. */
const MINIMUM_VERSION = { major: 2, minor: 38 }

/** The real path of the working tree that holds a folder. */
export async function findTopLevel(checkout: Checkout): Promise<string> {
  const { folder, environment } = checkout
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    const remedy = 'Give the folder of a Git repository.'
    throw new ProblemError({
      code: 'bad_input',
      file: folder,
      message: 'There is no such folder.',
      remedy,
    })
  }
  if (!findProgram('git', environment, folder)) {
    throw new ProblemError({
      code: 'environment',
      message: 'Git was not found on the PATH.',
      remedy: INSTALL_GIT,
    })
  }
  // A clone can hold a bare repository in a subfolder, whose settings name commands.
  const args = ['-c', 'safe.bareRepository=explicit', 'rev-parse', '--show-toplevel']
  const result = await git(checkout, args, { accept: 'any' })
  if (result.exitCode === 0)
    return fs.realpathSync.native(path.resolve(result.stdout.replace(/\r?\n$/, '')))
  const isOutside = /not a git repository/i.test(result.stderr)
  throw new ProblemError({
    code: 'bad_input',
    file: folder,
    message: isOutside
      ? 'This folder is not in a Git repository.'
      : `Git cannot use this folder: ${outputOf(result)}`,
    remedy:
      'Open the working folder of a repository, or run `git init` here and make a first commit.',
  })
}

export const SET_IDENTITY =
  'Run `git config --global user.name "Your Name"` and `git config --global user.email you@example.com`.'
export const INSTALL_GIT = `Install Git ${MINIMUM_VERSION.major}.${MINIMUM_VERSION.minor} or later.`

/** What would stop us from branching, committing or merging here. */
export async function repositoryProblems(checkout: Checkout): Promise<Problem[]> {
  const [version, head, identity] = await Promise.all([
    gitLine(checkout, ['version']),
    resolveCommit(checkout, 'HEAD'),
    readIdentity(checkout),
  ])
  const problems: Problem[] = []
  if (!isRecentEnough(version)) {
    problems.push({
      code: 'environment',
      message: `This is ${version}, which is too old.`,
      remedy: INSTALL_GIT,
    })
  }
  if (!head) {
    problems.push({
      code: 'environment',
      file: checkout.folder,
      message: 'This repository has no commits, so there is nothing for tasks to start from.',
      remedy: 'Make a first commit: `git add -A && git commit -m "Start"`.',
    })
  }
  if (!identity) {
    problems.push({
      code: 'environment',
      file: checkout.folder,
      message: "Git does not know who you are, so it cannot commit the agents' work.",
      remedy: SET_IDENTITY,
    })
  }
  return problems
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
