import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import type { Problem } from '#contract/problem'
import { explained } from '../../system/problem'
import { oneLine } from '../../system/text'
import { gitCached } from '../cached'
import { git, gitFields, gitSucceeds, type Checkout } from '../core'
import { hasCryptKeys, shareCryptKeys } from '../process/git-crypt'

/** What would keep a worktree from getting its files, where a filter makes them. */
export async function filterProblems(
  checkout: Checkout,
  { wantsLfs }: { wantsLfs: boolean },
): Promise<Problem[]> {
  const required = ['config', '-z', '--type=bool', '--get-regexp', '^filter\\..*\\.required$']
  const names = (await gitFields(checkout, required, { accept: [1] }))
    .flatMap((entry) => /^filter\.(.*)\.required\ntrue$/.exec(entry)?.[1] ?? [])
    .filter((name) => name !== 'lfs')
  const found = await Promise.all([
    lfsProblems(checkout, wantsLfs),
    ...[...new Set(names)].map((name) => tryFilter(checkout, name)),
  ])
  return found.flat()
}

/** Without LFS, Git only reports a broken filter, or silently leaves pointers in place of files. */
async function lfsProblems(checkout: Checkout, isWanted: boolean): Promise<Problem[]> {
  const search = ['grep', '--cached', '--quiet', 'filter=lfs', '--', ':(glob)**/.gitattributes']
  if (!(await gitSucceeds(checkout, search, { accept: 'any' }))) return []
  if (await gitSucceeds(checkout, ['lfs', 'version'], { accept: 'any' })) return []
  const settings = ['config', '--get-regexp', '^filter\\.lfs\\.']
  const hasFilter = await gitSucceeds(checkout, settings, { accept: [1] })
  if (!isWanted && !hasFilter) return []
  const remedy = msg(hasFilter ? 'git.installLfs' : 'git.installOrSkipLfs')
  return [{ code: 'environment', message: msg('git.noLfs'), remedy }]
}

async function tryFilter(checkout: Checkout, name: string): Promise<Problem[]> {
  const list = ['ls-files', '-z', '--', `:(attr:filter=${name})`]
  const [file] = await gitFields(checkout, list, { accept: [128] })
  if (!file) return []
  const { exitCode, stderr } = await git(checkout, ['cat-file', '--filters', `:0:${file}`], {
    accept: 'any',
  })
  if (exitCode === 0) return []
  if (name.startsWith('git-crypt'))
    return [{ code: 'environment', file, ...explained('git.cannotDecrypt') }]
  // The filter speaks first, and then Git.
  const output = oneLine(stderr.split('\n', 1)[0] ?? '')
  return [{ code: 'environment', file, ...explained('git.filterFails', { name, output }) }]
}

export async function usesGitCrypt(repository: Checkout): Promise<boolean> {
  const search = [
    'grep',
    '--cached',
    '--quiet',
    'filter=git-crypt',
    '--',
    ':(glob)**/.gitattributes',
  ]
  return (await gitCached(repository, search, { accept: [1] })).exitCode === 0
}

/** The files that are meant for git-crypt, and that some commit of a range holds in plain text, as in a locked repository. */
export async function findUnencrypted(checkout: Checkout, revisions: string[]): Promise<string[]> {
  const log = ['log', '--format=', '--name-only', '--find-renames=100%', '--diff-filter=AM', '-z']
  const files = await gitFields(checkout, [...log, ...revisions, '--'])
  const input = [...new Set(files)].join('\0')
  const fields = await gitFields(checkout, ['check-attr', '--stdin', '-z', 'filter'], { input })
  const filters = new Map<string, string[]>()
  for (let index = 0; index < fields.length; index += 3) {
    const [file = '', , name = ''] = fields.slice(index, index + 3)
    if (name.startsWith('git-crypt')) filters.set(name, [...(filters.get(name) ?? []), file])
  }
  const plain: string[] = []
  for (const [name, ofFilter] of filters)
    if (!(await gitSucceeds(checkout, ['config', `filter.${name}.clean`], { accept: [1] })))
      plain.push(...ofFilter)
  return plain
}

/** Gives git-crypt's keys to a worktree that was made while the user's checkout was locked, and decrypts its files. */
export async function followUnlock(root: string, checkout: Checkout): Promise<void> {
  const { folder } = checkout
  const isLocked = hasCryptKeys(root) && !hasCryptKeys(folder)
  shareCryptKeys(root, folder)
  if (!isLocked) return
  const search = ['grep', '-z', '--name-only', '--text', '--no-textconv', 'GITCRYPT']
  const files = (await gitFields(checkout, search, { accept: [1] })).filter((file) =>
    fs.readFileSync(path.join(folder, file), 'latin1').startsWith('\0GITCRYPT\0'),
  )
  // Git writes no file that it takes to be up to date.
  for (const file of files) fs.utimesSync(path.join(folder, file), 1, 1)
  const checkOut = ['checkout-index', '--force', '--index', '-z', '--stdin']
  await git(checkout, checkOut, { input: files.join('\0') })
}
