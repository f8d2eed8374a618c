import { createHash } from 'node:crypto'
import os from 'node:os'
import path from 'node:path'

/** Where worktrees, logs and runtime state live. */
export function wavedeckHome(): string {
  return path.resolve(process.env.WAVEDECK_HOME || path.join(os.homedir(), '.wavedeck'))
}

const SHORT_NAME_LENGTH = 20
const HASH_LENGTH = 6

/**
 * A name for use in a worktree's path. It is shortened on Windows, where many programs limit paths
 * to 260 characters.
 */
export function folderName(name: string, platform = process.platform): string {
  const letters = [...name]
  if (platform !== 'win32' || letters.length <= SHORT_NAME_LENGTH) return name
  const hash = createHash('sha256').update(name).digest('hex').slice(0, HASH_LENGTH)
  // A name that was not shortened cannot contain this separator, so the two kinds never collide.
  return `${letters.slice(0, SHORT_NAME_LENGTH - HASH_LENGTH - 1).join('')}~${hash}`
}
