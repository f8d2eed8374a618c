import fs from 'node:fs'
import path from 'node:path'
import { JobQueue } from '../../system/async'
import { renamePatiently, temporaryName, unlessMissing } from '../../system/files'
import { plainFs } from '../../system/plain-fs'
import { git, gitLine, outputOf, type Checkout } from '../core'
import { hasHook, runCheckoutHook } from '../hooks'
import { shareCryptKeys } from '../process/git-crypt'

export type WorktreeStart = { branch: string; createAt?: string } | { detachAt: string }

/** A sparse checkout would pass its patterns on, and agents and checks would miss the files outside them. */
const ALL_FILES = ['-c', 'core.sparseCheckout=false']

export function isWorktree(folder: string): boolean {
  return fs.existsSync(path.join(folder, '.git')) && !fs.existsSync(unfinishedMarker(folder))
}

export interface HookResult {
  output: string
  failed: boolean
}

/**
 * Adds a worktree, and gives what the `post-checkout` hook did. Git cannot register two at once, so that step
 * waits in `queue`. Writing the files, which takes the time, does not.
 */
export async function addWorktree(
  repository: Checkout,
  folder: string,
  start: WorktreeStart,
  queue = new JobQueue(),
): Promise<HookResult> {
  // A checkout that was cut short looks like deleted files. No agent has run in it, so it is redone.
  const marker = unfinishedMarker(folder)
  if (fs.existsSync(marker)) fs.rmSync(folder, { recursive: true, force: true })
  fs.mkdirSync(path.dirname(folder), { recursive: true })
  if (!fs.existsSync(folder)) fs.writeFileSync(marker, '')

  // Forcing twice reuses the entry of a worktree that was deleted by hand, and prunes no other.
  const add = ['worktree', 'add', '--quiet', '--force', '--force', '--no-checkout']
  await queue.run(() => git(repository, [...ALL_FILES, ...add, ...startArguments(folder, start)]))

  // An encrypted file can be checked out only once the worktree has the keys.
  shareCryptKeys(repository.folder, folder)
  const checkout = { ...repository, folder }
  await git(checkout, [...ALL_FILES, 'reset', '--quiet', '--hard', '--no-recurse-submodules'])
  const hook = (await hasHook(repository, 'post-checkout'))
    ? await runCheckoutHook(repository, folder, await gitLine(checkout, ['rev-parse', 'HEAD']))
    : undefined
  fs.rmSync(marker, { force: true })
  return { output: hook ? outputOf(hook) : '', failed: !!hook?.exitCode }
}

/** Makes a scratch worktree's tracked files match a commit. It moves no branch, and runs no checkout hook. */
export async function detachAt(checkout: Checkout, commit: string): Promise<void> {
  await git(checkout, ['update-ref', '--no-deref', 'HEAD', commit])
  await git(checkout, ['reset', '--quiet', '--hard', '--no-recurse-submodules'])
}

function startArguments(folder: string, start: WorktreeStart): string[] {
  if ('detachAt' in start) return ['--detach', folder, start.detachAt]
  // Tracking would write to the shared config file, on which parallel starts collide.
  if (start.createAt) return ['--no-track', '-b', start.branch, folder, start.createAt]
  return [folder, start.branch]
}

function unfinishedMarker(folder: string): string {
  return path.join(path.dirname(folder), `.${path.basename(folder)}.unfinished`)
}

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
