import fs from 'node:fs'
import path from 'node:path'
import { unlessMissing } from '../files'
import { readBytes } from './file-tail'

const MAX_BYTES = 10 * 1024 * 1024
const OLDER_FILES = 3

/** A log and its older parts, newest first, whether or not they exist. */
export function logParts(file: string): string[] {
  return [file, ...Array.from({ length: OLDER_FILES }, (_, index) => `${file}.${index + 1}`)]
}

function isFull(file: string): boolean {
  return (fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0) >= MAX_BYTES
}

/** Starts a new file if this one is full. The oldest part goes. */
export function rotateIfFull(file: string): void {
  if (!isFull(file)) return
  const parts = logParts(file)
  for (let index = parts.length - 1; index > 0; index--) {
    unlessMissing(() => fs.renameSync(parts[index - 1] ?? '', parts[index] ?? ''))
  }
}

export function appendToLog(file: string, text: string): void {
  fs.mkdirSync(path.dirname(file), { recursive: true })
  const append = (part: string) => fs.appendFileSync(file, part, { mode: 0o600 })
  if (!isFull(file)) return append(text)
  // The parts are read one by one, so a line that has begun ends in the same one, if this text ends it.
  // Waiting for its end would let output with no line breaks grow the file without limit.
  const lineEnd = endsWithLine(file) ? 0 : text.indexOf('\n') + 1
  append(text.slice(0, lineEnd))
  rotateIfFull(file)
  append(text.slice(lineEnd))
}

function endsWithLine(file: string): boolean {
  return String(readBytes(file, fs.statSync(file).size - 1, 1)) === '\n'
}

export function deleteIfOlder(file: string, cutoff: number): void {
  const stat = fs.statSync(file, { throwIfNoEntry: false })
  if (stat && stat.mtimeMs < cutoff) fs.rmSync(file, { force: true })
}
