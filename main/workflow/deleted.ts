import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { msg } from '#contract/message'
import type { DeletedEntry } from '#contract/workflow'
import { assertChangeName, listChanges } from '../specs/changes'
import { firstFree } from '../specs/name-from'
import { changeFolder, projectPath, SPEC_FOLDER } from '../specs/paths'
import { staysInOwnFolder } from '../system/create-file'
import { makeIgnoredFolder, renamePatiently, unlessMissing } from '../system/files'
import { parseJson, writeJsonFile } from '../system/json'
import { badInput, explained, refusal } from '../system/problem'
import { documentFile, freeName } from './documents'

const RECORD = 'entry.json'
const CONTENT = 'content'

const recordSchema = z.object({
  version: z.literal(1),
  kind: z.enum(['change', 'document']),
  name: z.string(),
  deletedAt: z.string(),
})

/** Moves a change's folder to the trash. Its branch and its worktrees stay. */
export function deleteChange(root: string, change: string): DeletedEntry {
  const folder = changeFolder(root, change)
  assertInside(root, path.dirname(folder))
  return moveToTrash(root, folder, { kind: 'change', name: change })
}

export function deleteDocument(root: string, name: string): DeletedEntry {
  const file = documentFile(root, name)
  if (!fs.existsSync(file)) throw refusal(msg('document.gone', { path: name }))
  return moveToTrash(root, file, { kind: 'document', name: projectPath(root, file) })
}

/** Newest first. */
export function listDeleted(root: string): DeletedEntry[] {
  const folder = trashFolder(root)
  if (!staysInOwnFolder(root, SPEC_FOLDER, folder)) return []
  const entries = unlessMissing(() => fs.readdirSync(folder, { withFileTypes: true })) ?? []
  return entries
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name: id }) => {
      const text = unlessMissing(() => fs.readFileSync(path.join(folder, id, RECORD), 'utf8'))
      const record = parseJson(text ?? '', recordSchema)
      // A crash may have come between the record and the move.
      const isWhole = fs.lstatSync(path.join(folder, id, CONTENT), { throwIfNoEntry: false })
      if (!record || !isWhole) return []
      return { id, kind: record.kind, name: record.name, deletedAt: record.deletedAt }
    })
    .sort((a, b) => b.deletedAt.localeCompare(a.deletedAt))
}

/** Gives the name that it has now, which is another if its own has been used again. */
export function restoreDeleted(root: string, id: string): string {
  const { kind, name } = findEntry(root, id)
  const place = kind === 'change' ? placeOfChange(root, name) : placeOfDocument(root, name)
  fs.mkdirSync(path.dirname(place), { recursive: true })
  renamePatiently(path.join(trashFolder(root), id, CONTENT), place)
  fs.rmSync(path.join(trashFolder(root), id), { recursive: true })
  return kind === 'change' ? path.basename(place) : projectPath(root, place)
}

export function purgeDeleted(root: string, id: string): void {
  fs.rmSync(path.join(trashFolder(root), findEntry(root, id).id), { recursive: true })
}

/** It is on the project's own file system, so a folder keeps the identity by which its change is known. */
function trashFolder(root: string): string {
  return path.join(root, SPEC_FOLDER, '.trash')
}

function moveToTrash(
  root: string,
  source: string,
  what: Pick<DeletedEntry, 'kind' | 'name'>,
): DeletedEntry {
  const folder = trashFolder(root)
  assertInside(root, path.join(folder, '.gitignore'))
  makeIgnoredFolder(folder)
  const id = randomUUID()
  const record = { ...what, deletedAt: new Date().toISOString() }
  writeJsonFile(path.join(folder, id, RECORD), { version: 1, ...record })
  renamePatiently(source, path.join(folder, id, CONTENT))
  return { id, ...record }
}

function findEntry(root: string, id: string): DeletedEntry {
  const entry = listDeleted(root).find((each) => each.id === id)
  if (!entry) throw refusal(msg('deleted.gone'))
  return entry
}

/** The record is a file of the project, so the place that it names is checked like any other input. */
function placeOfChange(root: string, name: string): string {
  assertChangeName(name)
  const taken = new Set(listChanges(root).map((each) => each.toLowerCase()))
  const folder = changeFolder(
    root,
    firstFree(name, (each) => !taken.has(each.toLowerCase())),
  )
  assertInside(root, folder)
  return folder
}

function placeOfDocument(root: string, name: string): string {
  const file = documentFile(root, name)
  return fs.existsSync(file) ? freeName(file) : file
}

function assertInside(root: string, file: string): void {
  if (!staysInOwnFolder(root, SPEC_FOLDER, file))
    throw badInput({ file: projectPath(root, file), ...explained('deleted.leadsOut') })
}
