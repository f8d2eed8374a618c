import fs from 'node:fs'
import path from 'node:path'
import type { Problem } from '#contract/problem'
import type { Checkout } from '../git/core'
import { untrackedHooks } from '../git/hooks'
import { findIgnored } from '../git/ls-files'
import type { Config } from '../specs/config/model'
import { isInside, unlessMissing } from '../system/files'
import { plainFs } from '../system/plain-fs'
import { explained } from '../system/problem'
import { makePrivateFolder } from './private-folder'

/** What `worktree.copy` and `.worktreeinclude` name, and the Git hooks that are not tracked. */
export async function filesToCopy(repository: Checkout, { worktree }: Config): Promise<string[]> {
  const found = await Promise.all([
    findIgnored(repository, worktree.include),
    untrackedHooks(repository),
  ])
  return [...worktree.copy, ...found.flat()]
}

/** Copies what a fresh checkout lacks, such as `.env`, after saying what that is. Nothing is overwritten. */
export async function copyMissing(
  root: string,
  worktree: string,
  entries: string[],
  announce?: (missing: string[]) => void,
): Promise<void> {
  const missing = findMissing(root, worktree, entries)
  if (missing.length > 0) announce?.(missing)
  for (const entry of missing) {
    const target = path.join(worktree, entry)
    // An earlier entry may have been its folder, or a link on the way to it.
    if (fs.lstatSync(target, { throwIfNoEntry: false }) || !staysInside(worktree, target)) continue
    // Half a copy would pass for a whole one at the next start.
    const partial = path.join(makePrivateFolder(worktree), 'copying')
    await plainFs.promises.rm(partial, { recursive: true, force: true })
    await plainFs.promises.cp(fs.realpathSync(path.join(root, entry)), partial, {
      recursive: true,
      verbatimSymlinks: true,
    })
    fs.mkdirSync(path.dirname(target), { recursive: true })
    fs.renameSync(partial, target)
  }
}

function findMissing(root: string, worktree: string, entries: string[]): string[] {
  return entries.flatMap((entry) => {
    const [source, target] = [path.join(root, entry), path.join(worktree, entry)]
    const original = unlessMissing(() => fs.statSync(source))
    if (!original || !staysInside(worktree, target)) return []
    const existing = fs.lstatSync(target, { throwIfNoEntry: false })
    if (!existing) return entry
    if (!existing.isDirectory() || !original.isDirectory()) return []
    return findMissing(
      root,
      worktree,
      fs.readdirSync(source).map((name) => path.posix.join(entry, name)),
    )
  })
}

function staysInside(worktree: string, target: string): boolean {
  const parent = path.dirname(target)
  const real = unlessMissing(() => fs.realpathSync(parent))
  return real === undefined ? staysInside(worktree, parent) : isInside(worktree, real)
}

/** A warning for each entry of `worktree.copy` that names nothing. */
export function idleCopyEntries(root: string, entries: string[]): Problem[] {
  return entries
    .filter((entry) => !fs.existsSync(path.join(root, entry)))
    .map((entry) => ({ code: 'bad_input', ...explained('worktree.nothingToCopy', { entry }) }))
}
