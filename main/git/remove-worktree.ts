import path from 'node:path'
import { renamePatiently, temporaryName, unlessMissing } from '../system/files'
import { plainFs } from '../system/plain-fs'
import { git, type Checkout } from './core'
import { isWorktree, unfinishedMarker } from './worktree'

/** Removes a worktree unless it holds edits or untracked files. Ignored files go with it. */
export async function removeCleanWorktree(
  repository: Checkout,
  folder: string,
  platform = process.platform,
): Promise<void> {
  // Only Windows has junctions, which Git must not be left to delete.
  if (platform === 'win32' && isWorktree(folder)) {
    const args = ['status', '--porcelain', '--untracked-files=normal']
    const { exitCode, stdout } = await git({ ...repository, folder }, args, { accept: 'any' })
    if (exitCode === 0 && stdout === '') await removeWorktree(repository, folder)
    return
  }
  await git(repository, ['worktree', 'remove', folder], { accept: 'any' })
}

/**
 * Removes a worktree, whatever it holds. Git's own removal has followed junctions out of the folder, so
 * Node does the deleting, which only unlinks them. The rename keeps a crash from leaving half a worktree.
 */
export async function removeWorktree(repository: Checkout, folder: string): Promise<void> {
  const aside = temporaryName(folder)
  unlessMissing(() => renamePatiently(folder, aside))
  await git(repository, ['worktree', 'remove', '--force', '--force', folder], { accept: 'any' })
  await plainFs.promises.rm(aside, { recursive: true, force: true, maxRetries: 3 })
}

/** Removes the worktrees in a folder whose checkout was cut short. No agent has run in them. */
export async function removeUnfinishedWorktrees(
  repository: Checkout,
  parent: string,
): Promise<void> {
  for (const marker of unlessMissing(() => plainFs.readdirSync(parent)) ?? []) {
    const name = /^\.(.+)\.unfinished$/.exec(marker)?.[1]
    if (!name) continue
    const folder = path.join(parent, name)
    await removeWorktree(repository, folder)
    plainFs.rmSync(unfinishedMarker(folder), { force: true })
  }
}
