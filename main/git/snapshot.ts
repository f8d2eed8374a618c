import fs from 'node:fs'
import path from 'node:path'
import { readHead } from './commit'
import { git, gitFields, gitLine, type Checkout } from './core'
import { gitOnPaths } from './pathspecs'
import { stageAll, workingTree } from './trees'

export const SNAPSHOT_SUBJECT = 'Uncommitted work'

/** A working tree at one moment. */
export interface Capture {
  head: string
  /** `head`, or a commit on top of it with what was not committed. */
  commit: string
  tree: string
}

/** Records the working tree as a commit. It changes no file, index or ref, and runs no hook. */
export async function captureFiles(checkout: Checkout, without: string[]): Promise<Capture> {
  const [head, tree] = await Promise.all([readHead(checkout), workingTree(checkout, without)])
  if (tree === head.tree) return { head: head.id, commit: head.id, tree }
  const args = ['commit-tree', '-p', head.id, '-m', SNAPSHOT_SUBJECT, tree]
  return { head: head.id, commit: await gitLine(checkout, args), tree }
}

/** Puts the branch at `head`, with the rest as uncommitted work. Ignored files and those in `keep` stay. */
export async function restoreFiles(
  checkout: Checkout,
  { head, commit }: Omit<Capture, 'tree'>,
  keep: string[],
): Promise<void> {
  // Staging everything is what makes the reset remove the files that came later.
  await stageAll(checkout, { without: keep, like: 'HEAD' }, ['--ignore-errors'])
  if (keep.length > 0) {
    const untrack = ['rm', '-r', '--cached', '--force', '--quiet', '--ignore-unmatch']
    await gitOnPaths(checkout, ['--literal-pathspecs', ...untrack], keep)
  }
  await git(checkout, ['reset', '--quiet', '--hard', commit])
  await git(checkout, ['reset', '--quiet', head, '--'])
}

/** Restores some files of a working tree from a commit, and deletes those that the commit lacks. */
export async function restorePaths(
  checkout: Checkout,
  commit: string,
  files: string[],
): Promise<void> {
  const listing = ['ls-tree', '-r', '--name-only', '-z', commit, '--', ...files]
  const known = await gitFields(checkout, ['--literal-pathspecs', ...listing])
  for (const file of files.filter((each) => !known.includes(each)))
    fs.rmSync(path.join(checkout.folder, file), { force: true })
  if (known.length > 0)
    await git(checkout, ['--literal-pathspecs', 'restore', `--source=${commit}`, '--', ...known])
}
