import { msg } from '#contract/message'
import { refusal } from '../system/problem'
import { git, gitLine, gitLines, outputOf, type Checkout } from './core'
import { isAncestor, resolveCommit } from './refs'

export interface Commit {
  id: string
  tree: string
}

interface CommitOptions {
  message: string
  /**
   * These paths are committed as they are in the commit `like`, whatever the working tree or
   * earlier commits hold.
   */
  unchanged: { paths: string[]; like: string }
}

/**
 * Commits all uncommitted work, running the user's hooks. `refused` is the output of a hook that
 * rejected the commit.
 */
export async function commitAll(
  checkout: Checkout,
  options: CommitOptions,
): Promise<{ refused?: string }> {
  const { paths, like } = options.unchanged
  const { stdout: added } = await git(checkout, ['add', '--all', '--verbose'])
  await git(checkout, ['--literal-pathspecs', 'reset', '--quiet', like, '--', ...paths])
  // The output of `git add` usually shows that there is work, which saves asking Git again.
  const hasNewWork = added !== '' && !paths.some((path) => added.includes(path))
  if (!hasNewWork && !(await hasStagedWork(checkout))) return {}

  // Tasks commit side by side, and none should start a repack under the others.
  const args = ['-c', 'maintenance.auto=false', 'commit', '--quiet', '--file=-']
  const result = await git(checkout, args, { input: options.message, accept: 'any' })
  if (result.exitCode === 0 || !(await hasStagedWork(checkout))) return {}
  return { refused: outputOf(result) || 'A Git hook refused the commit.' }
}

async function hasStagedWork(checkout: Checkout): Promise<boolean> {
  const [head, staged] = await Promise.all([readHead(checkout), gitLine(checkout, ['write-tree'])])
  return staged !== head.tree || (await resolveCommit(checkout, 'MERGE_HEAD')) !== undefined
}

/** HEAD, and the commit at which it left a branch. */
export async function readHeadSince(
  checkout: Checkout,
  branch: string,
): Promise<{ head: Commit; base: string }> {
  // Git answers with the tree, both tips, and then each of their merge bases after a `^`.
  const answer = await gitLine(checkout, ['rev-parse', 'HEAD^{tree}', `${branch}...HEAD`])
  const [tree = '', id = '', , base] = answer.split(/\s+\^?/)
  if (!base) throw refusal(msg('git.unrelatedWork', { folder: checkout.folder, branch }))
  return { head: { id, tree }, base }
}

export function readHead(checkout: Checkout): Promise<Commit> {
  return readCommit(checkout, 'HEAD')
}

export async function readCommit(checkout: Checkout, revision: string): Promise<Commit> {
  const answer = await gitLine(checkout, ['rev-parse', revision, `${revision}^{tree}`])
  const [id = '', tree = ''] = answer.split(/\s+/)
  return { id, tree }
}

/** Makes a commit that no branch points to yet. */
export async function commitTree(
  checkout: Checkout,
  commit: { tree: string; parents: string[]; message: string },
): Promise<string> {
  // Unlike `git commit`, this command ignores the setting unless it is told.
  const setting = ['config', '--type=bool', '--get', 'commit.gpgSign']
  const signs = (await gitLine(checkout, setting, { accept: [1] })) === 'true'
  const flags = [...(signs ? ['-S'] : []), ...commit.parents.flatMap((parent) => ['-p', parent])]
  return gitLine(checkout, ['commit-tree', ...flags, commit.tree], { input: commit.message })
}

/**
 * Undoes the commits since `base`, from the first that touches one of `paths`, and keeps their work
 * staged. False if none touches them.
 */
export async function uncommitPaths(
  checkout: Checkout,
  base: string,
  paths: string[],
): Promise<boolean> {
  let back = 0
  while (await touchesAny(checkout, `${base}..HEAD~${back}`, paths)) back++
  if (back > 0) await git(checkout, ['reset', '--quiet', '--soft', `HEAD~${back}`])
  return back > 0
}

/** Undoes every commit since `base`, and keeps their work in the files. If they had `merged` a commit, the next one does too. */
export async function uncommitSince(
  checkout: Checkout,
  base: string,
  merged?: string,
): Promise<void> {
  const isMerged =
    merged !== undefined && merged !== base && (await isAncestor(checkout, merged, 'HEAD'))
  await git(checkout, ['reset', '--quiet', base, '--'])
  if (isMerged)
    await git(checkout, [
      'merge',
      '--quiet',
      '--strategy=ours',
      '--no-ff',
      '--no-commit',
      '--no-autostash',
      merged,
    ])
}

/** Whether any commit of a range touches one of `paths`, even if a later one took that back. */
export async function touchesAny(
  checkout: Checkout,
  range: string,
  paths: string[],
): Promise<boolean> {
  if (paths.length === 0) return false
  const args = ['rev-list', '-1', '--full-history', '--no-merges', range, '--', ...paths]
  return (await gitLine(checkout, ['--literal-pathspecs', ...args])) !== ''
}
