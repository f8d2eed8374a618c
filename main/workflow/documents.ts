import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import type { Result } from '#contract/requests'
import type { FileReport } from '#contract/workflow'
import { firstFree } from '../specs/name-from'
import { projectPath, writableFolderOf } from '../specs/paths'
import { lineEndOf } from '../specs/splice'
import { readTextFile, writeTextFile } from '../specs/text-file'
import { mergeEdits } from '../specs/three-way'
import { staysInOwnFolder } from '../system/create-file'
import { badInput } from '../system/problem'

const withLf = (text: string) => text.replace(/\r\n?/g, '\n')

/** With LF line ends. Undefined if it does not exist. */
export function readDocument(root: string, name: string): string | undefined {
  const text = readTextFile(root, documentFile(root, name))?.text
  return text === undefined ? undefined : withLf(text)
}

/** Saves an edit that started from `base`. Whatever happened to the file meanwhile, neither edit is lost. */
export function saveDocument(
  root: string,
  name: string,
  base: string,
  text: string,
): Result<'document.write'> {
  const file = documentFile(root, name)
  const onDisk = readTextFile(root, file)
  const current = onDisk ? withLf(onDisk.text) : base
  const merged = mergeEdits(base, text, current)
  if (merged === undefined) {
    const copy = freeName(file)
    writeTextFile(root, copy, text)
    return { outcome: 'collided', text: current, keptIn: projectPath(root, copy) }
  }
  if (merged !== current || !onDisk)
    writeTextFile(root, file, withLineEndsOf(onDisk?.text ?? '', merged), onDisk?.encoding)
  return { outcome: merged === text ? 'saved' : 'merged', text: merged, keptIn: null }
}

/** Never overwrites. */
export function createDocument(root: string, file: string, text: string): FileReport {
  const exists = fs.lstatSync(file, { throwIfNoEntry: false }) !== undefined
  if (!exists) writeTextFile(root, file, text)
  return { path: projectPath(root, file), outcome: exists ? 'kept' : 'created' }
}

/** `proposal.yours.md`, or `proposal.yours-2.md` if that is taken. */
export function freeName(file: string): string {
  const { dir, name, ext } = path.parse(file)
  return firstFree(path.join(dir, `${name}.yours`), (stem) => !fs.existsSync(stem + ext)) + ext
}

/**
 * Unchanged lines keep their line ends, even in a file that mixes them. New lines get the file's
 * first line end.
 */
function withLineEndsOf(original: string, text: string): string {
  const usual = lineEndOf(original)
  const ends = new Map(
    [...original.matchAll(/([^\r\n]*)(\r\n?|\n)/g)].map(([, line, end]) => [line, end]),
  )
  return text.replace(
    /([^\n]*)\n/g,
    (_whole, line: string) => line + (line === '' ? usual : (ends.get(line) ?? usual)),
  )
}

/**
 * The name comes from a client, so it must be a Markdown file whose real path is inside
 * `.cc-spec/` or OpenSpec's specs.
 */
export function documentFile(root: string, name: string): string {
  const file = path.resolve(root, name)
  const folder = writableFolderOf(root, file)
  const hasFolder = fs.existsSync(path.join(root, folder))
  if (/\.md$/i.test(file) && hasFolder && staysInOwnFolder(root, folder, file)) return file
  throw badInput({
    file: name,
    message: msg('file.notADocument', { folder }),
    remedy: msg('file.openInEditor'),
  })
}
