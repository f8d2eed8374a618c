import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { msg } from '#contract/message'
import { archivedFolders } from '../../specs/library'
import type { Status } from '../../specs/status'
import { unlessMissing } from '../../system/files'
import { DamagedFile, readJsonFile, setAsideDamaged, writeJsonFile } from '../../system/json'
import type { ProjectStore } from '../../system/project-store'
import { changeBranch } from '../branches'

const FILE = 'change.json'
/** Release 0.1.0 had no record. It named the archive's entry in this file, and used the change's name as its key. */
const ARCHIVED_MARK = '.archived'

const recordSchema = z.object({
  version: z.literal(1),
  /** Its folder's name, when that was last seen. */
  name: z.string(),
  branch: z.string(),
  /** Names its branch and its locks on a remote. */
  remoteName: z.string(),
  /** Whether those two are known to hold no other change's work. */
  isClaimed: z.boolean(),
  /** The user's branch and commit that it started from. Null before its first run. */
  origin: z.object({ branch: z.string().nullable(), commit: z.string() }).nullable(),
  /** Two ways to know its folder under another name: by the file system, and by its `status.yaml`. */
  folderId: z.string().nullable(),
  signature: z.string().nullable(),
  /** The archive's entries of this name that are older than it, and so are not this change. */
  earlierArchives: z.array(z.string()),
  /** Git shows that its plan was deleted, so the one in its folder is another change's. */
  isReplaced: z.boolean(),
  /** False from the start of a run until `tasks.md` has all its results. */
  isReported: z.boolean(),
})
export type ChangeRecord = z.infer<typeof recordSchema>

/** What separates a name from the number of a later change with that name. No name can contain it. */
const GENERATION = '@'

export function keyFor(name: string, generation: number | string): string {
  return generation === 1 ? name : `${name}${GENERATION}${generation}`
}

/** How requests name a change whose own name belongs to a later one. */
export function pastNameOf(key: string): string {
  return key.includes(GENERATION) ? key : `${key}${GENERATION}1`
}

export function newChangeRecord(root: string, name: string, key: string): ChangeRecord {
  return {
    version: 1,
    name,
    branch: changeBranch(name),
    remoteName: key,
    isClaimed: false,
    origin: null,
    folderId: null,
    signature: null,
    earlierArchives: archivesNamed(archivedFolders(root), name),
    isReplaced: false,
    isReported: false,
  }
}

/** By key. A record that is lost is made again from its key, as one that was never written is. */
export function readChangeRecords(store: ProjectStore): Map<string, ChangeRecord> {
  const keys = unlessMissing(() => fs.readdirSync(store.file('tasks'))) ?? []
  const read = (key: string): ChangeRecord => {
    const file = (name: string) => path.join(store.groupState(key), name)
    try {
      const saved = readJsonFile(file(FILE), recordSchema)
      if (saved) return saved
    } catch (error) {
      if (!(error instanceof DamagedFile)) throw error
      setAsideDamaged(file(FILE), msg('state.fromName'))
    }
    const record = newChangeRecord(store.root, key.split(GENERATION)[0] ?? key, key)
    const entry = unlessMissing(() => fs.readFileSync(file(ARCHIVED_MARK), 'utf8'))
    return { ...record, earlierArchives: record.earlierArchives.filter((each) => each !== entry) }
  }
  return new Map(keys.filter((key) => !/^[@.]/.test(key)).map((key) => [key, read(key)]))
}

export function writeChangeRecord(store: ProjectStore, key: string, record: ChangeRecord): void {
  writeJsonFile(path.join(store.groupState(key), FILE), record)
}

export type Archives = ReturnType<typeof archivedFolders>

/** Oldest first. A second entry on one day has the time after its name. */
export function archivesNamed(archives: Archives, name: string): string[] {
  const isNamed = (each: string) => each === name || each.replace(/-\d{6}$/, '') === name
  return archives.filter((entry) => isNamed(entry.name)).map(({ folder }) => folder)
}

export function archiveEntryOf(record: ChangeRecord, archives: Archives): string | undefined {
  return archivesNamed(archives, record.name).find(
    (entry) => !record.earlierArchives.includes(entry),
  )
}

/** It survives a rename. Inode numbers are reused, so without a time of birth there is none. */
export function folderIdOf(folder: string): string | null {
  const stat = unlessMissing(() => fs.statSync(folder, { bigint: true }))
  return stat?.birthtimeNs ? `${stat.ino}:${stat.birthtimeNs}` : null
}

export function signatureOf({ changeName, createdAt }: Status): string | null {
  return createdAt && `${changeName ?? ''} ${createdAt}`
}
