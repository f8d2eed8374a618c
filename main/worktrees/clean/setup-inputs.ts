import fs from 'node:fs'
import path from 'node:path'
import { changedFiles } from '../../git/changed-files'
import { git, type Checkout } from '../../git/core'
import { listTracked } from '../../git/ls-files'
import { DEPENDENCY_FOLDERS, findLockfiles, isLockfile } from '../setup'

/** An access time that no real read leaves. */
const UNREAD = new Date(86_400_000)

/**
 * Runs a set-up, and gives the tracked files that it read. A set-up that builds or generates code
 * must run again when that code changes, and only its reads tell which that is.
 * Null where the file system keeps no access times.
 */
export async function watchReads(
  checkout: Checkout,
  setUp: () => Promise<void>,
): Promise<string[] | null> {
  const statOf = (file: string) =>
    fs.lstatSync(path.join(checkout.folder, file), { throwIfNoEntry: false })
  const markUnread = (file: string) => {
    const stat = statOf(file)
    if (stat?.isFile()) fs.utimesSync(path.join(checkout.folder, file), UNREAD, stat.mtime)
  }
  const wasRead = (file: string) =>
    statOf(file)?.isFile() && statOf(file)?.atimeMs !== UNREAD.getTime()

  const tracked = await listTracked(checkout)
  // The link to the repository is the probe: Git reads it for every command.
  for (const file of [...tracked, '.git']) markUnread(file)
  await setUp()
  const read = tracked.filter(wasRead)
  // Without this, Git would take every file for modified, and write it again.
  await git(checkout, ['update-index', '-q', '--refresh'], { accept: [1] })
  return wasRead('.git') ? [...new Set([...read, ...(await findLockfiles(checkout))])] : null
}

/** With no record of its reads, a set-up that made only folders of dependencies is taken to follow the lockfiles. */
export async function guessInputs(checkout: Checkout, made: string[]): Promise<string[]> {
  const isDependency = (entry: string) =>
    entry.split('/').some((name) => DEPENDENCY_FOLDERS.includes(name))
  return made.every(isDependency) ? findLockfiles(checkout) : listTracked(checkout)
}

/** Whether a set-up that ran on one commit would read anything else on another. */
export async function inputsDiffer(
  checkout: Checkout,
  range: { base: string; head: string },
  inputs: string[],
): Promise<boolean> {
  if (range.base === range.head) return false
  const kindOf = (file: string) => `${path.posix.dirname(file)}/*${path.posix.extname(file)}`
  const read = new Set(inputs)
  // A set-up that read `migrations/1.sql` would read `migrations/2.sql`.
  const kinds = new Set(inputs.filter((file) => file.includes('/')).map(kindOf))
  const isNewInput = (file: string) => isLockfile(file) || kinds.has(kindOf(file))
  // The older commit may have been pruned since.
  const files = await changedFiles(checkout, range).catch(() => undefined)
  return (
    files?.some(
      ({ path: file, oldPath, operation }) =>
        read.has(oldPath ?? file) || (operation !== 'modified' && isNewInput(file)),
    ) ?? true
  )
}
