import fs from 'node:fs'
import path from 'node:path'
import { unlessMissing } from '../files'

const MAX_BYTES = 10 * 1024 * 1024
const OLDER_FILES = 3

/** A log and its older parts, newest first, whether or not they exist. */
export function logParts(file: string): string[] {
  return [file, ...Array.from({ length: OLDER_FILES }, (_, index) => `${file}.${index + 1}`)]
}

/** Starts a new file if this one is full. The oldest part goes. */
export function rotateIfFull(file: string): void {
  if ((fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0) < MAX_BYTES) return
  const parts = logParts(file)
  for (let index = parts.length - 1; index > 0; index--) {
    unlessMissing(() => fs.renameSync(parts[index - 1] ?? '', parts[index] ?? ''))
  }
}

export function appendToLog(file: string, text: string): void {
  fs.mkdirSync(path.dirname(file), { recursive: true })
  rotateIfFull(file)
  fs.appendFileSync(file, text, { mode: 0o600 })
}

export function deleteIfOlder(file: string, cutoff: number): void {
  const stat = fs.statSync(file, { throwIfNoEntry: false })
  if (stat && stat.mtimeMs < cutoff) fs.rmSync(file, { force: true })
}
