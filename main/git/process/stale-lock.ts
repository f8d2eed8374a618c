import fs from 'node:fs'
import path from 'node:path'
import { isInside, unlessMissing } from '../../system/files'
import { wavedeckHome } from '../../system/home'
import { systemTable } from '../../system/processes/this-system'

/** The lock file that Git could not create, if that is why it failed. */
export function lockIn(stderr: string): string | undefined {
  return /'([^\n]+\.lock)': File exists/.exec(stderr)?.[1]
}

/**
 * Deletes a lock that a killed Git left on one of Wavedeck's own refs or worktrees. Only a Git that
 * was running when the file was made can be its holder. A lock on anything of the user's is never touched.
 */
export function clearIfStale(lock: string): boolean {
  const madeAt = fs.statSync(lock, { throwIfNoEntry: false })?.mtimeMs
  if (madeAt === undefined) return true
  const gits = systemTable?.withCommand(isGitAtWork)
  // Start times are only known to the second on some systems.
  const mayBeHeld = gits?.some(({ startedAt }) => startedAt < madeAt + 1000) ?? true
  if (mayBeHeld || !isOurs(lock)) return false
  fs.rmSync(lock, { force: true })
  return true
}

function isGitAtWork(commandLine: string): boolean {
  return /^(\S*\/)?git[\s-]/.test(commandLine) && !commandLine.includes('--daemon')
}

function isOurs(lock: string): boolean {
  const portable = lock.replaceAll('\\', '/')
  if (/\/refs\/(heads\/)?wavedeck(-work)?\/|\/WAVEDECK_\w+\.lock$/.test(portable)) return true
  const adminFolder = /^.*\/worktrees\/[^/]+(?=\/[^/]+$)/.exec(portable)?.[0]
  const worktree =
    adminFolder && unlessMissing(() => fs.readFileSync(path.join(adminFolder, 'gitdir'), 'utf8'))
  const home = unlessMissing(() => fs.realpathSync(wavedeckHome()))
  return Boolean(worktree && home && isInside(home, worktree.trim()))
}
