import fs from 'node:fs'
import path from 'node:path'
import { KEPT_COPY, type Document, type Library } from '#contract/workflow'
import { unlessMissing } from '../system/files'
import { unlessProblem } from '../system/problem'
import { listRequirements } from './deltas/outline'
import { describeDocument, listDocuments, walkFolder } from './documents'
import { archiveIds, specId } from './ids'
import { archiveFolder, projectPath, specFolders } from './paths'
import { readTextFile } from './text-file'

/** `2026-02-01-drop-rss` for a change, and `quick-20260201-101500-fix` for a quick delta. */
const ARCHIVE_NAME = /^(?:(\d{4})-(\d\d)-(\d\d)-|quick-(\d{4})(\d\d)(\d\d)-\d{6}-)(.+)$/

/** The Markdown files of the project's specs, by their paths inside a specs folder. */
export function specFiles(root: string): Map<string, string> {
  const files = specFolders(root).flatMap((folder) =>
    walkFolder(folder).files.map((name) => [name, path.join(folder, name)] as const),
  )
  return new Map(files.reverse())
}

export function specDocuments(root: string): Document[] {
  return [...specFiles(root)]
    .filter(([name]) => /\/spec\.md$/i.test(name))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([name, file]) => describeDocument(root, file, path.posix.dirname(name), 'spec') ?? [])
}

/** Edits of living specs that collided with another edit. */
export function keptCopies(root: string): Document[] {
  return [...specFiles(root)]
    .filter(([name]) => KEPT_COPY.test(name))
    .flatMap(([name, file]) => describeDocument(root, file, path.basename(name), 'other') ?? [])
}

export function listSpecs(root: string): Library['specs'] {
  const copies = keptCopies(root)
  return specDocuments(root).map((document) => ({
    id: specId(document.name),
    document,
    copies: copies.filter((copy) => copy.path.replace(KEPT_COPY, '') === document.path),
    requirements: requirementsIn(root, document),
  }))
}

export function archivedFolders(
  root: string,
): { folder: string; name: string; date: string | null }[] {
  const entries =
    unlessMissing(() => fs.readdirSync(archiveFolder(root), { withFileTypes: true })) ?? []
  const folders = entries
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
    .map(({ name }) => name)
  return folders.sort().map((folder) => {
    const parts = ARCHIVE_NAME.exec(folder)?.slice(1).filter(Boolean)
    return { folder, name: parts?.[3] ?? folder, date: parts?.slice(0, 3).join('-') ?? null }
  })
}

export function listArchive(root: string): Library['archive'] {
  const folders = archivedFolders(root)
  const ids = archiveIds(root, folders)
  const entries = folders.map(({ folder, name, date }) => {
    const fullPath = path.join(archiveFolder(root), folder)
    return {
      id: ids.get(folder) ?? '',
      name,
      date,
      path: projectPath(root, fullPath),
      documents: listDocuments(root, fullPath),
    }
  })
  return entries.sort((a, b) => b.id.localeCompare(a.id))
}

/** One unreadable spec must not hide the others. Its error is shown when it is opened. */
function requirementsIn(root: string, document: Document): string[] {
  const text = unlessProblem(() => readTextFile(root, document.path)?.text)
  return listRequirements(text ?? '').map(({ name }) => name)
}
