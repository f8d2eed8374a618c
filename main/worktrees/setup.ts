import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import type { Checkout } from '../git/core'
import { findTrackedFiles } from '../git/ls-files'
import { unlessMissing } from '../system/files'
import { pathMatcher } from '../system/path-patterns'
import { makePrivateFolder } from './private-folder'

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

export const DEPENDENCY_FOLDERS = [
  'node_modules',
  '.venv',
  'venv',
  'vendor',
  '.yarn',
  'Pods',
  'deps',
]

/** The tracked files that say what to install. */
export async function findLockfiles(checkout: Checkout): Promise<string[]> {
  const lockfiles = await findTrackedFiles(checkout, LOCKFILES)
  return lockfiles.length > 0 ? lockfiles : findTrackedFiles(checkout, MANIFESTS)
}

export const isLockfile = pathMatcher(LOCKFILES)
export const saysWhatToInstall = pathMatcher([...LOCKFILES, ...MANIFESTS, 'go.mod'])

/** A set-up may name a database after its task, so each candidate's and tester's has an id of its own. */
export function forSetup({ home }: { home: string }, checkout: Checkout): Checkout {
  const id = home.replace('@', '_')
  return { ...checkout, environment: { ...checkout.environment, WAVEDECK_TASK_ID: id } }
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
  const inputs = await findLockfiles(checkout)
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

function forgetSetup(worktree: string): void {
  fs.rmSync(setupMarker(worktree), { force: true })
}

function setupMarker(worktree: string): string {
  return path.join(makePrivateFolder(worktree), 'setup')
}
