import fs from 'node:fs'
import { temporaryName, unlessMissing } from '../system/files'
import { git, type Checkout } from './core'

/** Removes a worktree unless it holds edits or untracked files. Ignored files go with it. */
export async function removeCleanWorktree(repository: Checkout, folder: string): Promise<void> {
  await git(repository, ['worktree', 'remove', folder], { accept: 'any' })
}

/**
 * Removes a worktree, whatever it holds. Git's own removal has followed junctions out of the folder, so
 * Node does the deleting, which only unlinks them. The rename keeps a crash from leaving half a worktree.
 */
export async function removeWorktree(repository: Checkout, folder: string): Promise<void> {
  const aside = temporaryName(folder)
  unlessMissing(() => fs.renameSync(folder, aside))
  await git(repository, ['worktree', 'remove', '--force', '--force', folder], { accept: 'any' })
  await fs.promises.rm(aside, { recursive: true, force: true, maxRetries: 3 })
}
