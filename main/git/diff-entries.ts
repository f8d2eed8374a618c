import type { ChangedFile, CommitRange } from './changed-files'
import { git, nulSeparated, type Checkout } from './core'

export const SUBMODULE_MODE = '160000'

export interface FileVersion {
  id: string
  mode: string
}

export interface DiffEntry extends ChangedFile {
  old: FileVersion | null
  new: FileVersion | null
  isBinary: boolean
}

const OPERATIONS: Record<string, ChangedFile['operation']> = {
  A: 'added',
  D: 'deleted',
  R: 'renamed',
}

/** The files that differ between two commits or trees, with the object on each side. */
export async function diffEntries(
  checkout: Checkout,
  { base, head }: CommitRange,
): Promise<DiffEntry[]> {
  const args = ['diff-tree', '-r', '--find-renames', '--raw', '--numstat', '-z', base, head]
  const fields = nulSeparated((await git(checkout, args)).stdout).reverse()
  const next = () => fields.pop() ?? ''
  const entries: DiffEntry[] = []
  // First come every file's objects, and then, in the same order, every file's counts.
  while (fields.at(-1)?.startsWith(':')) {
    const [oldMode, newMode, oldId, newId, status = ''] = next().slice(1).split(' ')
    const operation = OPERATIONS[status.charAt(0)] ?? 'modified'
    const oldPath = operation === 'renamed' ? next() : null
    const sides = { old: version(oldId, oldMode), new: version(newId, newMode) }
    const counts = { added: 0, removed: 0, isBinary: false }
    entries.push({ path: next(), oldPath, operation, ...sides, ...counts })
  }
  for (const entry of entries) {
    const [added, removed] = next().split('\t')
    entry.isBinary = added === '-'
    entry.added = Number(added) || 0
    entry.removed = Number(removed) || 0
    // A rename's counts are followed by its two paths.
    if (entry.oldPath) fields.length -= 2
  }
  return entries
}

function version(id = '', mode = ''): FileVersion | null {
  return Number(mode) === 0 ? null : { id, mode }
}
