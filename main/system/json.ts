import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { msg, type Message } from '#contract/message'
import type { Problem } from '#contract/problem'
import { unlessMissing, writeFileAtomic } from './files'
import { badInput, explained, ProblemError } from './problem'

/** Undefined where the text is not JSON of that shape. */
export function parseJson<T>(text: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(text.replace(/^\uFEFF/, '')))
  } catch {
    return undefined
  }
}

/** A state file that cannot be read, and has no backup that can. */
export class DamagedFile extends ProblemError {}

const versionSchema = z.object({ version: z.number() })

/** The damaged files that this process has restored. The engine reports them to the user. */
export const recoveries: Problem[] = []

/** Undefined where the file is missing. A damaged file comes back from its backup, and is never taken for an empty one. */
export function readJsonFile<T>(
  file: string,
  schema: z.ZodType<T>,
  { newest = 1 }: { newest?: number } = {},
): T | undefined {
  const text = readText(file)
  if (text === undefined) return undefined
  const value = parseJson(text, schema)
  if (value !== undefined) return value
  if ((parseJson(text, versionSchema)?.version ?? 0) > newest) {
    throw badInput({ file, ...explained('state.tooNew') })
  }

  const backup = readText(backupOf(file)) ?? ''
  const saved = parseJson(backup, schema)
  if (saved === undefined) {
    throw new DamagedFile({ code: 'bad_input', file, ...explained('state.damaged') })
  }
  setAsideDamaged(file, msg('state.backup'))
  writeFileAtomic(file, backup)
  return saved
}

/**
 * The backup holds the same text, so recovering from it loses nothing. Only the main file is
 * flushed to disk.
 */
export function writeJsonFile(file: string, value: unknown, { durable = true } = {}): void {
  const text = `${JSON.stringify(value, null, 2)}\n`
  writeFileAtomic(file, text, { durable })
  const backup = backupOf(file)
  const before = fs.lstatSync(backup, { throwIfNoEntry: false })
  if (!before?.isFile()) return writeFileAtomic(backup, text, { durable: false })
  // The backup is overwritten in place, because ext4 flushes a file that replaces another, which is
  // slow. Padding with spaces keeps it valid JSON until it is truncated.
  const size = Buffer.byteLength(text)
  fs.writeFileSync(backup, text + ' '.repeat(Math.max(0, before.size - size)), { flag: 'r+' })
  if (before.size > size) fs.truncateSync(backup, size)
}

export function deleteJsonFile(file: string): void {
  for (const each of [file, backupOf(file)]) fs.rmSync(each, { force: true })
}

/** Keeps a copy of a damaged file that is about to be replaced. */
export function setAsideDamaged(file: string, source: Message): void {
  const copy = `${file}.damaged`
  fs.copyFileSync(file, copy)
  recoveries.push({
    code: 'environment',
    file,
    ...explained('state.recovered', { source, copy: path.basename(copy) }),
  })
}

function backupOf(file: string): string {
  return `${file}.bak`
}

function readText(file: string): string | undefined {
  return unlessMissing(() => fs.readFileSync(file, 'utf8'))
}
