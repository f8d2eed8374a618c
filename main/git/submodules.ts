import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import { ProblemError } from '../system/problem'
import { oneLine } from '../system/text'
import { git, gitLine, nulSeparated, outputOf, type Checkout } from './core'

const LINK_MODE = '160000'

/** A new worktree has its submodules empty, and a merge leaves them where they were. */
export async function updateSubmodules(checkout: Checkout): Promise<void> {
  if (!fs.existsSync(path.join(checkout.folder, '.gitmodules'))) return
  // `--init` would write to the user's own configuration.
  const args = [
    '-c',
    'submodule.active=.',
    'submodule',
    '--quiet',
    'update',
    '--checkout',
    '--recursive',
  ]
  const result = await git(checkout, args, { accept: 'any' })
  if (result.exitCode === 0) return
  throw new ProblemError({
    code: 'environment',
    message: msg('git.submodulesFailed', { output: oneLine(outputOf(result), 600) }),
    remedy: msg('git.submodulesFailed.remedy'),
  })
}

/** Submodules and nested repositories with work that no remote has. A commit of ours holds only their ids. */
export async function nestedWork(checkout: Checkout, commit: string): Promise<string[]> {
  const { stdout } = await git(checkout, ['ls-tree', '-r', '-d', '-z', commit])
  const links = nulSeparated(stdout)
    .filter((entry) => entry.startsWith(LINK_MODE))
    .map((entry) => entry.slice(entry.indexOf('\t') + 1))
    .filter((link) => fs.existsSync(path.join(checkout.folder, link, '.git')))

  const found: string[] = []
  for (const link of links) {
    const nested = { ...checkout, folder: path.join(checkout.folder, link) }
    const edits = await gitLine(nested, ['status', '--porcelain'])
    const commits = await gitLine(nested, [
      'rev-list',
      '-1',
      '--all',
      '--not',
      '--remotes',
      '--tags',
    ])
    if (edits || commits) found.push(link)
    else found.push(...(await nestedWork(nested, 'HEAD')).map((deeper) => `${link}/${deeper}`))
  }
  return found
}
