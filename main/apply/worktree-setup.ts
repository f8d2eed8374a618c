import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import type { Checkout } from '../git/core'
import { findTrackedFiles } from '../git/ls-files'
import { isInside, makeIgnoredFolder, unlessMissing } from '../system/files'
import { plainFs } from '../system/plain-fs'
import { ProblemError } from '../system/problem'

/** Our own folder in each worktree. Git ignores it. */
export const PRIVATE_FOLDER = '.wavedeck'

const LOCKFILES = [
  ...[
    'package-lock.json',
    'npm-shrinkwrap.json',
    'pnpm-lock.yaml',
    'bun.lockb',
    'packages.lock.json',
  ],
  ...['*.lock', '*.lockfile', 'go.sum', 'requirements*.txt', 'Package.resolved'],
]

/** What says which dependencies to install, in a project that commits no lockfile. */
const MANIFESTS = ['package.json', 'pyproject.toml', 'Cargo.toml', 'Gemfile', 'composer.json']

export function makePrivateFolder(worktree: string): string {
  const folder = path.join(worktree, PRIVATE_FOLDER)
  // Writing through a committed link would put our files wherever it points.
  if (fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    const remedy = 'Rename it: Wavedeck keeps the task file in a folder of that name.'
    throw new ProblemError({
      code: 'bad_input',
      file: PRIVATE_FOLDER,
      message: 'This is not a folder.',
      remedy,
    })
  }
  makeIgnoredFolder(folder)
  // We write these names in place, so a committed link would have us write to its target.
  for (const name of ['task.md', 'planning-files', 'setup']) {
    const file = path.join(folder, name)
    if (fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) fs.unlinkSync(file)
  }
  return folder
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

export interface DueSetup {
  command: string
  markDone(): void
}

/** The set-up that a worktree needs: once, and again whenever the command or a lockfile changes. */
export async function dueSetup(
  checkout: Checkout,
  command: string | null,
): Promise<DueSetup | undefined> {
  if (!command) return undefined
  const lockfiles = await findTrackedFiles(checkout, LOCKFILES)
  const inputs = lockfiles.length > 0 ? lockfiles : await findTrackedFiles(checkout, MANIFESTS)
  const fingerprint = () => {
    const hash = createHash('sha256').update(command)
    for (const file of inputs) {
      const fullPath = path.join(checkout.folder, file)
      if (fs.lstatSync(fullPath, { throwIfNoEntry: false })?.isFile())
        hash.update(file).update(fs.readFileSync(fullPath))
    }
    return hash.digest('hex')
  }
  const marker = setupMarker(checkout.folder)
  if (unlessMissing(() => fs.readFileSync(marker, 'utf8')) === fingerprint()) return undefined
  // A set-up that fails halfway leaves the worktree fit for no lockfile, the old one included.
  forgetSetup(checkout.folder)
  return { command, markDone: () => fs.writeFileSync(marker, fingerprint()) }
}

export function forgetSetup(worktree: string): void {
  fs.rmSync(setupMarker(worktree), { force: true })
}

function setupMarker(worktree: string): string {
  return path.join(makePrivateFolder(worktree), 'setup')
}
