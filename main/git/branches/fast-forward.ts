import fs from 'node:fs'
import { unlessMissing } from '../../system/files'
import { git, gitFields, gitLine, gitPath, outputOf, type Checkout } from '../core'

/**
 * Fast-forwards the checked-out branch and its files. If that would overwrite any file of the
 * user's, even an ignored one, Git refuses and this returns its message.
 */
export async function fastForward(checkout: Checkout, commit: string): Promise<string | undefined> {
  const careful = [
    '--ff-only',
    '--no-squash',
    '--no-autostash',
    '--no-overwrite-ignore',
    '--no-verify-signatures',
  ]
  const result = await git(checkout, ['merge', '--quiet', ...careful, commit], { accept: 'any' })
  return result.exitCode === 0 ? undefined : outputOf(result)
}

/** The tracked files that are not as `commit` has them, in the index or on disk. */
export async function filesDifferingFrom(checkout: Checkout, commit: string): Promise<string[]> {
  const diff = ['--no-optional-locks', 'diff', '--name-only', '--no-renames', '-z']
  const list = (...flags: string[]) =>
    gitFields(checkout, [...diff, '--ignore-submodules', ...flags, commit, '--'])
  return [...new Set([...(await list('--cached')), ...(await list())])]
}

/** The branch that is checked out. Undefined where HEAD is detached. */
export async function checkedOutBranch(checkout: Checkout): Promise<string | undefined> {
  return (await gitLine(checkout, ['branch', '--show-current'])) || undefined
}

/** A rebase detaches HEAD, so its branch looks free although it is not. */
export async function isBeingRebased(checkout: Checkout, branch: string): Promise<boolean> {
  const names = ['rebase-merge/head-name', 'rebase-apply/head-name']
  const files = await Promise.all(names.map((name) => gitPath(checkout, name)))
  const read = (file: string) => unlessMissing(() => fs.readFileSync(file, 'utf8'))?.trim()
  return files.some((file) => read(file) === `refs/heads/${branch}`)
}
