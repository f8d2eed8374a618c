import fs from 'node:fs'
import path from 'node:path'
import { environmentError, explained } from '../../system/problem'
import { oneLine } from '../../system/text'
import { SUBMODULE_MODE } from '../changed-files'
import { git, gitFields, gitLine, outputOf, type Checkout } from '../core'
import { resolveCommit } from '../refs'

/**
 * A new worktree has its submodules empty, and a merge leaves them where they were. What their remotes do not
 * give, because it was never pushed or they cannot be reached, comes from the user's checkout in `root`.
 */
export async function updateSubmodules(checkout: Checkout, root: string): Promise<void> {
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
  const update = () => git(checkout, args, { accept: 'any' })
  if ((await update()).exitCode === 0) return
  await takeFromUser(checkout, root)
  const result = await update()
  if (result.exitCode === 0) return
  throw environmentError(
    explained('git.submodulesFailed', { output: oneLine(outputOf(result), 600) }),
  )
}

async function takeFromUser(checkout: Checkout, root: string): Promise<void> {
  for (const { link, commit } of await listLinks(checkout, 'HEAD')) {
    const source = { ...checkout, folder: path.join(root, link) }
    if (!isRepository(source.folder) || !(await resolveCommit(source, commit))) continue
    const nested = { ...checkout, folder: path.join(checkout.folder, link) }
    fs.mkdirSync(nested.folder, { recursive: true })
    if (!isRepository(nested.folder)) await git(nested, ['init', '--quiet'])
    // Under `refs/remotes`, the commit does not count as work that would be lost with the worktree.
    const refspec = `${commit}:refs/remotes/checkout/${commit}`
    await git(nested, [
      'fetch',
      '--quiet',
      '--update-shallow',
      '--no-recurse-submodules',
      '--',
      source.folder,
      refspec,
    ])
    // A clone whose commit was missing has an index that is empty, and no files to lose.
    const isEmpty = fs.readdirSync(nested.folder).length === 1
    await git(nested, ['checkout', '--quiet', '--detach', ...(isEmpty ? ['--force'] : []), commit])
    await takeFromUser(nested, source.folder)
  }
}

async function listLinks(
  checkout: Checkout,
  tree: string,
): Promise<{ link: string; commit: string }[]> {
  return (await gitFields(checkout, ['ls-tree', '-r', '-d', '-z', tree]))
    .filter((entry) => entry.startsWith(SUBMODULE_MODE))
    .map((entry) => ({
      link: entry.slice(entry.indexOf('\t') + 1),
      commit: entry.split(/\s/)[2] ?? '',
    }))
}

function isRepository(folder: string): boolean {
  return fs.existsSync(path.join(folder, '.git'))
}

/** Submodules and nested repositories with work that no remote has. A commit of ours holds only their ids. */
export async function nestedWork(checkout: Checkout, commit: string): Promise<string[]> {
  const links = (await listLinks(checkout, commit))
    .map(({ link }) => link)
    .filter((link) => isRepository(path.join(checkout.folder, link)))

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
