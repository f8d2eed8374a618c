import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { z } from 'zod'
import type { LockHolder } from '#contract/task'
import { locksFolder, projectPath, SPEC_FOLDER } from '../specs/paths'
import { staysInOwnFolder } from '../system/create-file'
import { unlessMissing } from '../system/files'
import { parseJson } from '../system/json'
import { badInput, explained } from '../system/problem'
import { isRunning, processIdentitySchema } from '../system/processes/process-identity'
import { SwapRecord } from '../system/swap-record'

export const RELEASED = '{"version":1,"released":true}'
const SUFFIX = '.lock'

/** cc-spec's lock, plus what tells a live holder from a dead one. */
const lockSchema = z.object({
  task_id: z.string(),
  agent_id: z.string(),
  started_at: z.string(),
  timeout_minutes: z.number().default(30),
  hostname: z.string().default(''),
  renewed_at: z.string().optional(),
  process: processIdentitySchema.optional(),
})
export type LockInfo = z.infer<typeof lockSchema>

/** `record` decides, `copy` is for people to read, and `legacy` is where cc-spec keeps its own. */
export function lockFiles(root: string, change: string, task: string) {
  const locks = locksFolder(root)
  return {
    record: new SwapRecord(path.join(locks, change, `.${task}`)),
    copy: path.join(locks, change, task + SUFFIX),
    legacy: path.join(locks, task + SUFFIX),
  }
}
export type LockFiles = ReturnType<typeof lockFiles>

/** A repository can commit links among the locks, which must not lead our writes or removals elsewhere. */
export function assertNoLinks(root: string, { record }: LockFiles): void {
  const hasLink = () =>
    unlessMissing(() => fs.readdirSync(record.folder, { withFileTypes: true }))?.some((entry) =>
      entry.isSymbolicLink(),
    )
  const folders = [locksFolder(root), path.dirname(record.folder), record.folder]
  if (folders.every((folder) => staysInOwnFolder(root, SPEC_FOLDER, folder)) && !hasLink()) return
  throw badInput({
    file: projectPath(root, record.folder),
    ...explained('lock.link', { folder: SPEC_FOLDER }),
  })
}

export function parseLock(text: string | undefined): LockInfo | undefined {
  return text === undefined ? undefined : parseJson(text, lockSchema)
}

export function holderOf(lock: LockInfo): LockHolder {
  return { agent: lock.agent_id, host: lock.hostname, since: lock.started_at }
}

/** Undefined for a holder on another machine. */
export function isHolderRunning({ process, hostname }: LockInfo): boolean | undefined {
  return process && hostname === os.hostname() ? isRunning(process) : undefined
}

/** cc-spec never renews, so only the date can tell. */
export function liveLegacyLock({ legacy }: LockFiles): LockInfo | undefined {
  const lock = readLock(legacy)
  return lock && !isPastItsDate(lock) ? lock : undefined
}

/** Who has the lock of each of these tasks, as far as one look can tell. */
export function localHolders(
  root: string,
  change: string,
  include: (task: string) => boolean,
): Map<string, LockHolder> {
  const holders = new Map<string, LockHolder>()
  for (const task of lockedTasks(root, change).filter(include)) {
    const files = lockFiles(root, change, task)
    const lock = liveLegacyLock(files) ?? readLock(files.copy)
    if (lock && isHolderRunning(lock) !== false) holders.set(task, holderOf(lock))
  }
  return holders
}

/** Frees the locks of dead processes, and removes those of cc-spec that have expired. */
export function removeStaleLocks(root: string, change: string): void {
  for (const task of lockedTasks(root, change)) {
    const files = lockFiles(root, change, task)
    assertNoLinks(root, files)
    const { record, copy, legacy } = files
    const legacyLock = readLock(legacy)
    if (legacyLock && isPastItsDate(legacyLock)) fs.rmSync(legacy, { force: true })

    const { version, text } = record.read()
    const lock = parseLock(text)
    if (!lock || isHolderRunning(lock) !== false) continue
    fs.rmSync(copy, { force: true })
    record.swap(version, RELEASED)
  }
}

function lockedTasks(root: string, change: string): string[] {
  const locks = locksFolder(root)
  const names = [locks, path.join(locks, change)].flatMap(
    (folder) => unlessUnreadable(() => fs.readdirSync(folder)) ?? [],
  )
  const tasks = names.filter((name) => name.endsWith(SUFFIX))
  return [...new Set(tasks.map((name) => name.slice(0, -SUFFIX.length)))]
}

function readLock(file: string): LockInfo | undefined {
  // A link could lead to a device that never ends.
  const read = () => (fs.lstatSync(file).isFile() ? fs.readFileSync(file, 'utf8') : undefined)
  return parseLock(unlessUnreadable(read))
}

/** A stray file among the locks must not break a view. Taking the lock reports what is wrong. */
function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}

function isPastItsDate(lock: LockInfo): boolean {
  const age = Date.now() - Date.parse(lock.renewed_at ?? lock.started_at)
  return !(age < lock.timeout_minutes * 60_000)
}
