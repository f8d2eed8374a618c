import fs from 'node:fs'
import { unlessMissing } from '../system/files'
import { git, gitLine, nulSeparated, outputOf, type Checkout } from './core'

/**
 * Fast-forwards the checked-out branch and its files. If that would overwrite any file of the
 * user's, even an ignored one, Git refuses and this returns its message.
 */
export async function fastForward(checkout: Checkout, commit: string): Promise<string | undefined> {
  const careful = ['--ff-only', '--no-squash', '--no-autostash', '--no-overwrite-ignore']
  const result = await git(checkout, ['merge', '--quiet', ...careful, commit], { accept: 'any' })
  return result.exitCode === 0 ? undefined : outputOf(result)
}

/** The tracked files that are not as `commit` has them, in the index or on disk. */
export async function filesDifferingFrom(checkout: Checkout, commit: string): Promise<string[]> {
  const diff = ['--no-optional-locks', 'diff', '--name-only', '--no-renames', '-z']
  const list = async (...flags: string[]) => {
    const args = [...diff, '--ignore-submodules', ...flags, commit, '--']
    return nulSeparated((await git(checkout, args)).stdout)
  }
  return [...new Set([...(await list('--cached')), ...(await list())])]
}

/** The branch that is checked out. Undefined where HEAD is detached. */
export async function checkedOutBranch(checkout: Checkout): Promise<string | undefined> {
  return (await gitLine(checkout, ['branch', '--show-current'])) || undefined
}

/** A rebase detaches HEAD, so its branch looks free although it is not. */
export async function isBeingRebased(checkout: Checkout, branch: string): Promise<boolean> {
  const names = ['rebase-merge', 'rebase-apply'].flatMap((folder) => [
    '--git-path',
    `${folder}/head-name`,
  ])
  const files = await gitLine(checkout, ['rev-parse', '--path-format=absolute', ...names])
  const read = (file: string) => unlessMissing(() => fs.readFileSync(file, 'utf8'))?.trim()
  return files.split('\n').some((file) => read(file) === `refs/heads/${branch}`)
}
