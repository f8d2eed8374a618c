import fs from 'node:fs'
import path from 'node:path'
import { unlessMissing } from '../system/files'
import { git, gitFailure, outputOf, type Checkout } from './core'

export type WorktreeStart = { branch: string; createAt?: string } | { detachAt: string }

export function isWorktree(folder: string): boolean {
  return fs.existsSync(path.join(folder, '.git')) && !fs.existsSync(unfinishedMarker(folder))
}

export interface HookResult {
  output: string
  failed: boolean
}

/**
 * Adds a worktree, and gives what the `post-checkout` hook did. When that fails, Git exits with an
 * error although the worktree is whole. Calls must not overlap within a repository.
 */
export async function addWorktree(
  repository: Checkout,
  folder: string,
  start: WorktreeStart,
): Promise<HookResult> {
  const hook = await checkOut(repository, folder, start)
  fs.rmSync(unfinishedMarker(folder), { force: true })
  return hook
}

/** The worktrees in a folder whose checkout was cut short. No agent has run in them. */
export function listUnfinished(parent: string): string[] {
  const names = unlessMissing(() => fs.readdirSync(parent)) ?? []
  return names
    .flatMap((name) => /^\.(.+)\.unfinished$/.exec(name)?.[1] ?? [])
    .map((name) => path.join(parent, name))
}

async function checkOut(
  repository: Checkout,
  folder: string,
  start: WorktreeStart,
): Promise<HookResult> {
  // A checkout that was cut short looks like deleted files. No agent has run in it, so it is redone.
  const marker = unfinishedMarker(folder)
  if (fs.existsSync(marker)) fs.rmSync(folder, { recursive: true, force: true })
  fs.mkdirSync(path.dirname(folder), { recursive: true })
  if (!fs.existsSync(folder)) fs.writeFileSync(marker, '')

  // Forcing twice reuses the entry of a worktree that was deleted by hand, and prunes no other.
  const args = [
    'worktree',
    'add',
    '--quiet',
    '--force',
    '--force',
    ...startArguments(folder, start),
  ]
  const result = await git(repository, args, { accept: 'any' })
  if (!fs.existsSync(path.join(folder, '.git'))) throw gitFailure(args, result)
  return { output: outputOf(result), failed: result.exitCode !== 0 }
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

export function unfinishedMarker(folder: string): string {
  return path.join(path.dirname(folder), `.${path.basename(folder)}.unfinished`)
}
