import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { errorCode } from './error-code'

/** Runs a file operation, and gives undefined where its path does not exist. */
export function unlessMissing<T>(operation: () => T): T | undefined {
  try {
    return operation()
  } catch (error) {
    const code = errorCode(error)
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined
    throw error
  }
}

/** Node says "no such file" for a folder that it could not make on a read-only disk. This gives the real cause. */
export function makeFolder(folder: string, mode?: number): void {
  try {
    fs.mkdirSync(folder, { recursive: true, mode })
  } catch (error) {
    let existing = folder
    while (!fs.existsSync(existing) && existing !== path.dirname(existing))
      existing = path.dirname(existing)
    if (errorCode(error) === 'ENOENT') fs.accessSync(existing, fs.constants.W_OK)
    throw error
  }
}

/** A name beside `file`, so that renaming it stays on one file system. */
export function temporaryName(file: string): string {
  const name = `.${path.basename(file)}.${randomUUID().slice(0, 8)}.tmp`
  return path.join(path.dirname(file), name)
}

export function isTemporaryName(name: string): boolean {
  return /^\..+\.[0-9a-f]{8}\.tmp$/.test(name)
}

/**
 * Replaces a file so that a reader, or a crash, finds the old content or the new and never a part.
 * Only a `durable` write also survives a power cut. It is synchronous, so that nothing else in this
 * process can run between a caller's read and its write.
 */
export function writeFileAtomic(
  file: string,
  content: string | Uint8Array,
  { durable = true, makesFolder = true, isPrivate = false } = {},
): void {
  const folder = path.dirname(file)
  if (makesFolder) makeFolder(folder)
  const mode = fs.statSync(file, { throwIfNoEntry: false })?.mode
  const temporary = temporaryName(file)
  try {
    fs.writeFileSync(temporary, content, {
      flag: 'wx',
      flush: durable,
      mode: isPrivate ? 0o600 : 0o666,
    })
    if (mode !== undefined) fs.chmodSync(temporary, mode)
    renamePatiently(temporary, file)
  } catch (error) {
    if (fs.existsSync(temporary)) fs.rmSync(temporary, { force: true })
    // A failed write names no file, or only the temporary one.
    throw Object.assign(error as Error, { path: file })
  }
  if (durable) syncFolder(folder)
}

const HELD_OPEN = ['EPERM', 'EACCES', 'EBUSY']
const RENAME_RETRY_DELAYS_MS = [10, 20, 50, 100, 200, 400]

/** Windows refuses a rename while an editor, an indexer or a virus scanner has either file open. */
export function renamePatiently(from: string, to: string, platform = process.platform): void {
  for (const delayMs of platform === 'win32' ? RENAME_RETRY_DELAYS_MS : []) {
    try {
      return fs.renameSync(from, to)
    } catch (error) {
      if (!HELD_OPEN.includes(errorCode(error) ?? '')) throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delayMs)
    }
  }
  fs.renameSync(from, to)
}

/** Makes a rename survive a power cut. Windows cannot open a folder, and does not need to. */
function syncFolder(folder: string): void {
  if (process.platform === 'win32') return
  const descriptor = fs.openSync(folder, 'r')
  try {
    fs.fsyncSync(descriptor)
  } finally {
    fs.closeSync(descriptor)
  }
}

export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file)
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative)
}

/** Compares two absolute paths. On Windows it ignores case and the kind of slash. */
export function isSamePath(a: string, b: string, platform = process.platform): boolean {
  const paths = platform === 'win32' ? path.win32 : path.posix
  return paths.isAbsolute(a) && paths.isAbsolute(b) && paths.relative(a, b) === ''
}

/** Creates a folder that Git ignores, without an edit to any ignore file of the user's. */
export function makeIgnoredFolder(folder: string): void {
  makeFolder(folder)
  const ignoreFile = path.join(folder, '.gitignore')
  // A crash or a full disk may have left it empty.
  if (!fs.lstatSync(ignoreFile, { throwIfNoEntry: false })?.size)
    fs.writeFileSync(ignoreFile, '*\n')
}

/** Resolves links and corrects letter case. The file need not exist yet. */
export function realPath(file: string): string {
  const real = unlessMissing(() => fs.realpathSync.native(file))
  const parent = path.dirname(file)
  if (real !== undefined || parent === file) return real ?? file
  return path.join(realPath(parent), path.basename(file))
}

/** Differs whenever the file does. */
export function stampOfFile(file: string): string {
  const stat = unlessMissing(() => fs.statSync(file, { bigint: true }))
  return stat ? `${stat.ino}:${stat.size}:${stat.ctimeNs}` : `no ${file}`
}
