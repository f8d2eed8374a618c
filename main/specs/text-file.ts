import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import { errorCode } from '../system/error-code'
import { withEscapeCodesOf, withoutEscapeCodes } from '../system/escape-codes'
import { isInside, realPath, unlessMissing, writeFileAtomic } from '../system/files'
import { badInput, explained, isDiskFault } from '../system/problem'
import { decode, encode, type DecodedText, type Encoding } from './encoding'
import { MAX_FILE_BYTES, MAX_FILE_MEGABYTES } from './limits'
import { projectPath, writableFolderOf } from './paths'

export type { DecodedText, Encoding }

/** Reads UTF-8, or UTF-16 that starts with a BOM. The text has no BOM and no escape codes, and keeps its line ends. */
export function readTextFile(root: string, file: string): DecodedText | undefined {
  const name = projectPath(root, file)
  const bytes = explainingFailure(name, 'read', () =>
    unlessMissing(() => readBytes(path.resolve(root, file), name)),
  )
  return bytes && decodeFile(name, bytes)
}

/** Decodes a file's bytes, or says why they are not text. */
export function decodeFile(name: string, bytes: Buffer): DecodedText {
  const decoded = decode(bytes)
  if (decoded) return { ...decoded, text: withoutEscapeCodes(decoded.text) }
  throw badInput({ file: name, line: firstUnreadableLine(bytes), ...explained('file.notUtf8') })
}

/**
 * Replaces a spec or a file of `.cc-spec/` atomically. Pass the encoding that it was read in. A run's
 * automatic updates make no folder, so that one which a branch switch has removed stays removed.
 */
export function writeTextFile(
  root: string,
  file: string,
  text: string,
  encoding?: Encoding,
  options = { makesFolder: true },
): void {
  const name = projectPath(root, file)
  explainingFailure(name, 'written', () => {
    const target = writeTarget(root, file)
    const bytes = encode(withEscapeCodesOf(writtenText(target), text), encoding)
    if (bytes.length > MAX_FILE_BYTES) throw tooLarge(name)
    writeFileAtomic(target, bytes, options)
  })
}

/** A file's text with its escape codes, or nothing if it holds no text that could have been read. */
function writtenText(file: string): string {
  const stats = fs.statSync(file, { throwIfNoEntry: false })
  const isReadable = stats?.isFile() && stats.size <= MAX_FILE_BYTES
  return (isReadable && decode(fs.readFileSync(file))?.text) || ''
}

/**
 * Reports are never read back, so the size limit does not apply. A report on 5,000 tasks exceeds
 * it.
 */
export function writeReport(root: string, file: string, text: string): void {
  explainingFailure(projectPath(root, file), 'written', () =>
    writeFileAtomic(writeTarget(root, file), text),
  )
}

/** Gives a file of `.cc-spec/` another name in the same folder. */
export function renameFile(root: string, file: string, renamed: string): void {
  explainingFailure(projectPath(root, file), 'written', () =>
    fs.renameSync(file, writeTarget(root, renamed)),
  )
}

function readBytes(file: string, name: string): Buffer {
  const stats = fs.statSync(file)
  if (!stats.isFile()) {
    throw badInput({ file: name, ...explained('file.notAFile') })
  }
  if (stats.size > MAX_FILE_BYTES) throw tooLarge(name)
  return fs.readFileSync(file)
}

export function tooLarge(name: string): Error {
  return badInput({ file: name, ...explained('file.tooLarge', { megabytes: MAX_FILE_MEGABYTES }) })
}

function firstUnreadableLine(bytes: Buffer): number {
  const [readable = ''] = bytes.toString().split(/[\0\ufffd]/, 1)
  return readable.split('\n').length
}

/** A repository can hold links, and opening one must not let it overwrite the user's other files. */
function writeTarget(root: string, file: string): string {
  const folder = writableFolderOf(root, file)
  const realFolder = realPath(path.join(root, folder))
  const target = realPath(path.resolve(root, file))
  if (isInside(realPath(root), realFolder) && isInside(realFolder, target)) return target
  throw badInput({
    file: projectPath(root, file),
    message: msg('file.linksOut', { folder, target }),
    remedy: msg('file.replaceLink'),
  })
}

function explainingFailure<T>(name: string, verb: 'read' | 'written', operation: () => T): T {
  try {
    return operation()
  } catch (error) {
    const code = errorCode(error)
    if (code === undefined) throw error
    // A disk fault is rethrown unwrapped, so that a run can recognize it and wait for the disk.
    if (verb === 'written' && isDiskFault(error))
      throw Object.assign(error as Error, { path: name })
    throw badInput({
      file: name,
      message: msg(`file.cannotBe.${verb}`, { code }),
      remedy: msg('file.checkPermissions'),
    })
  }
}
