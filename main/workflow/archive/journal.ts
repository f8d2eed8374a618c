import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { recordArchived } from '../../specs/ids'
import { archiveFolder, changeFolder } from '../../specs/paths'
import { readTextFile, writeTextFile } from '../../specs/text-file'
import { deleteJsonFile, readJsonFile, writeJsonFile } from '../../system/json'
import type { ProjectStore } from '../../system/project-store'

const journalSchema = z.object({
  version: z.literal(1),
  change: z.string(),
  id: z.string(),
  /** Its name in the archive. */
  folder: z.string(),
  specs: z.array(z.object({ path: z.string(), before: z.string().nullable(), after: z.string() })),
})
export type Journal = z.infer<typeof journalSchema>

const journalFile = (store: ProjectStore) => store.file('archive-journal.json')

/** Saves what an archive is about to do, before it writes anything. */
export function openJournal(store: ProjectStore, journal: Omit<Journal, 'version'>): void {
  writeJsonFile(journalFile(store), { version: 1, ...journal })
}

/**
 * Completes or rolls back an archive after it succeeded, failed or was killed. Moving the folder is
 * the commit point: before it the specs are restored, and after it the remaining steps are
 * finished.
 */
export function settleJournal(store: ProjectStore): void {
  const journal = readJsonFile(journalFile(store), journalSchema)
  if (!journal) return
  const { root } = store
  const { change, id, folder } = journal
  if (
    fs.existsSync(path.join(archiveFolder(root), folder)) &&
    !fs.existsSync(changeFolder(root, change))
  ) {
    recordArchived(root, { id, name: change, folder })
  } else {
    for (const spec of journal.specs) restore(root, spec)
  }
  deleteJsonFile(journalFile(store))
}

/** A spec that the user has edited since the archive began is left alone. */
function restore(root: string, { path: file, before, after }: Journal['specs'][number]): void {
  const current = readTextFile(root, file)
  if (current?.text !== after) return
  if (before === null) fs.rmSync(path.join(root, file))
  else writeTextFile(root, file, before, current.encoding)
}
