import fs from 'node:fs'
import path from 'node:path'
import { unlessMissing } from '../../system/files'
import { git, gitFields, gitPath, type Checkout } from '../core'
import { resolveCommit } from '../refs'

/** Where Git believes the repository's linked worktrees to be. */
export async function listWorktrees(repository: Checkout): Promise<string[]> {
  const fields = await gitFields(repository, ['worktree', 'list', '--porcelain', '-z'])
  const folders = fields.flatMap((line) => /^worktree (.*)/s.exec(line)?.[1] ?? [])
  return folders.slice(1).map((folder) => path.resolve(folder))
}

/** Joins worktrees to their repository again, after either has been moved. */
export async function repairWorktrees(repository: Checkout, folders: string[]): Promise<void> {
  await git(repository, ['worktree', 'repair', '--', ...folders], { accept: 'any' })
}

/**
 * Recreates a worktree's deleted branch at the last commit in the worktree's reflog. Otherwise its
 * next commit would start an unrelated history. True if the branch was recreated.
 */
export async function reviveBranch(checkout: Checkout, fallback: string): Promise<boolean> {
  if (await resolveCommit(checkout, 'HEAD')) return false
  // Git shows no reflog for a branch that is gone. With reftable there is no file, and the fallback serves.
  const log = await gitPath(checkout, 'logs/HEAD')
  const entries = unlessMissing(() => fs.readFileSync(log, 'utf8'))?.split('\n') ?? []
  const last = entries
    .map((entry) => entry.split(' ')[1] ?? '')
    .findLast((commit) => /[1-9a-f]/.test(commit))
  const commit = last && (await resolveCommit(checkout, last))
  await git(checkout, ['update-ref', 'HEAD', commit || fallback])
  return true
}
