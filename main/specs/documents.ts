import fs from 'node:fs'
import path from 'node:path'
import type { Document } from '#contract/workflow'
import { unlessMissing } from '../system/files'
import { projectPath } from './paths'

export const MAX_DEPTH = 8

const KINDS: Record<string, Document['kind']> = {
  'proposal.md': 'proposal',
  'mini-proposal.md': 'proposal',
  'plan.md': 'plan',
  'design.md': 'plan',
  'tasks.md': 'tasks',
  'checklist-result.md': 'report',
}
const ORDER: Document['kind'][] = ['proposal', 'plan', 'tasks', 'delta', 'spec', 'other', 'report']

interface FolderContents {
  files: string[]
  folders: string[]
  links: string[]
}

/** A folder's Markdown files and subfolders, by their paths inside it. Links are not followed. */
export function walkFolder(folder: string, subfolder = '', depth = 0): FolderContents {
  const entries =
    unlessMissing(() => fs.readdirSync(path.join(folder, subfolder), { withFileTypes: true })) ?? []
  const found: FolderContents = { files: [], folders: [], links: [] }
  for (const entry of entries.filter(({ name }) => !name.startsWith('.'))) {
    const name = path.posix.join(subfolder, entry.name)
    if (entry.isFile() && /\.md$/i.test(name)) found.files.push(name)
    if (entry.isSymbolicLink()) found.links.push(name)
    if (!entry.isDirectory() || depth >= MAX_DEPTH) continue
    const nested = walkFolder(folder, name, depth + 1)
    found.files.push(...nested.files)
    found.folders.push(name, ...nested.folders)
    found.links.push(...nested.links)
  }
  return found
}

/** The capability of a delta at `specs/<capability>/spec.md` in its change, at any depth. */
export function capabilityOfDelta(name: string): string | undefined {
  return /^specs\/(.+)\/spec\.md$/i.exec(name)?.[1]
}

/** The documents of a change or an archive entry, in reading order. */
export function listDocuments(root: string, folder: string): Document[] {
  const documents = walkFolder(folder).files.flatMap((name) => {
    const kind = capabilityOfDelta(name) ? 'delta' : (KINDS[name.toLowerCase()] ?? 'other')
    return describeDocument(root, path.join(folder, name), name, kind) ?? []
  })
  return documents.sort(
    (a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind) || a.name.localeCompare(b.name),
  )
}

export function describeDocument(
  root: string,
  file: string,
  name: string,
  kind: Document['kind'],
): Document | undefined {
  const stat = unlessMissing(() => fs.statSync(file, { bigint: true }))
  const stamp = `${stat?.ino}:${stat?.size}:${stat?.ctimeNs}`
  return stat && { path: projectPath(root, file), name, kind, stamp }
}
