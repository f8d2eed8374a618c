import { createHash } from 'node:crypto'
import os from 'node:os'
import path from 'node:path'

/** Where worktrees, logs and runtime state live. */
export function wavedeckHome(): string {
  return path.resolve(process.env.WAVEDECK_HOME || path.join(os.homedir(), '.wavedeck'))
}

const SHORT_NAME_LENGTH = 20
const HASH_LENGTH = 6

/** A name as a part of a worktree's path. Many Windows programs stop at 260 characters, so there it is short. */
export function folderName(name: string, platform = process.platform): string {
  const letters = [...name]
  if (platform !== 'win32' || letters.length <= SHORT_NAME_LENGTH) return name
  const hash = createHash('sha256').update(name).digest('hex').slice(0, HASH_LENGTH)
  // No name that is left whole can hold this separator.
  return `${letters.slice(0, SHORT_NAME_LENGTH - HASH_LENGTH - 1).join('')}~${hash}`
}
