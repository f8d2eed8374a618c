import fs from 'node:fs'
import path from 'node:path'
import { git, gitFields, type Checkout } from './core'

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
