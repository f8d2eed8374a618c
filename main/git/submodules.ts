import fs from 'node:fs'
import path from 'node:path'
import { environmentError, explained } from '../system/problem'
import { oneLine } from '../system/text'
import { SUBMODULE_MODE } from './changed-files'
import { git, gitFields, gitLine, outputOf, type Checkout } from './core'

/** A new worktree has its submodules empty, and a merge leaves them where they were. */
export async function updateSubmodules(checkout: Checkout): Promise<void> {
  if (!fs.existsSync(path.join(checkout.folder, '.gitmodules'))) return
  // `--init` would write to the user's own configuration.
  const update = ['submodule', '--quiet', 'update', '--checkout', '--recursive']
  const result = await git(checkout, ['-c', 'submodule.active=.', ...update], { accept: 'any' })
  if (result.exitCode === 0) return
  throw environmentError(
    explained('git.submodulesFailed', { output: oneLine(outputOf(result), 600) }),
  )
}

/** Submodules and nested repositories with work that no remote has. A commit of ours holds only their ids. */
export async function nestedWork(checkout: Checkout, commit: string): Promise<string[]> {
  const links = (await gitFields(checkout, ['ls-tree', '-r', '-d', '-z', commit]))
    .filter((entry) => entry.startsWith(SUBMODULE_MODE))
    .map((entry) => entry.slice(entry.indexOf('\t') + 1))
    .filter((link) => fs.existsSync(path.join(checkout.folder, link, '.git')))

  const found: string[] = []
  for (const link of links) {
    const nested = { ...checkout, folder: path.join(checkout.folder, link) }
    const edits = await gitLine(nested, ['status', '--porcelain'])
    const unpushed = ['rev-list', '-1', '--all', '--not', '--remotes', '--tags']
    const commits = await gitLine(nested, unpushed)
    if (edits || commits) found.push(link)
    else found.push(...(await nestedWork(nested, 'HEAD')).map((deeper) => `${link}/${deeper}`))
  }
  return found
}
