import fs from 'node:fs'
import path from 'node:path'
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
  // A checkout that was cut short looks like deleted files. No agent has run in it, so it is redone.
  const marker = unfinishedMarker(folder)
  if (fs.existsSync(marker)) fs.rmSync(folder, { recursive: true, force: true })
  fs.mkdirSync(path.dirname(folder), { recursive: true })
  if (!fs.existsSync(folder)) fs.writeFileSync(marker, '')

  // Forcing twice reuses the entry of a worktree that was deleted by hand, and prunes no other.
  const add = ['worktree', 'add', '--quiet', '--force', '--force']
  const args = [...add, ...startArguments(folder, start)]
  const result = await git(repository, args, { accept: 'any' })
  if (!fs.existsSync(path.join(folder, '.git'))) throw gitFailure(args, result)
  fs.rmSync(marker, { force: true })
  return { output: outputOf(result), failed: result.exitCode !== 0 }
}

/** Makes a scratch worktree match a commit exactly, keeping ignored files and those in `keep`. */
export async function resetWorktree(
  checkout: Checkout,
  commit: string,
  keep: string[],
): Promise<{ removedUntracked: boolean }> {
  await git(checkout, ['reset', '--quiet', '--hard', commit])
  const excluded = keep.map((file) => `--exclude=/${file}`)
  const { stdout } = await git(checkout, ['clean', '-d', '--force', ...excluded])
  return { removedUntracked: stdout.trim() !== '' }
}

/** Removes those of `files` that are not tracked, ignored or not. */
export async function removeUntracked(checkout: Checkout, files: string[]): Promise<void> {
  if (files.length === 0) return
  await git(checkout, ['--literal-pathspecs', 'clean', '-x', '--force', '--quiet', '--', ...files])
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
