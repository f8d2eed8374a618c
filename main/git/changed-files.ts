import { git, gitFields, gitLine, type Checkout } from './core'

export interface CommitRange {
  base: string
  head: string
}

export const SUBMODULE_MODE = '160000'

export interface FileVersion {
  id: string
  mode: string
}

export interface ChangedFile {
  path: string
  /** Set for a rename. */
  oldPath: string | null
  operation: 'added' | 'modified' | 'deleted' | 'renamed'
  /** Both 0 for a binary file. */
  added: number
  removed: number
  isBinary: boolean
  old: FileVersion | null
  new: FileVersion | null
}

const OPERATIONS: Record<string, ChangedFile['operation']> = {
  A: 'added',
  D: 'deleted',
  R: 'renamed',
}

/** The plumbing command, so that no setting of the user's changes what is shown. */
const DIFF = ['diff-tree', '-r', '--find-renames']
const LIST_FILES = [...DIFF, '--raw', '--numstat', '-z']

/** From where `head` left `branch`, up to `head`. */
export async function rangeSince(
  checkout: Checkout,
  branch: string,
  head: string,
): Promise<CommitRange> {
  return { base: await gitLine(checkout, ['merge-base', branch, head]), head }
}

/** The files that differ between two commits or trees, with the object on each side. */
export async function changedFiles(
  checkout: Checkout,
  { base, head }: CommitRange,
): Promise<ChangedFile[]> {
  const fields = (await gitFields(checkout, [...LIST_FILES, base, head])).reverse()
  const next = () => fields.pop() ?? ''
  const entries: ChangedFile[] = []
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

export async function readPatch(checkout: Checkout, { base, head }: CommitRange): Promise<string> {
  return (await git(checkout, ['-c', 'core.quotePath=false', ...DIFF, '--patch', base, head]))
    .stdout
}

export async function readFileAt(
  checkout: Checkout,
  commit: string,
  file: string,
): Promise<string | undefined> {
  const args = ['cat-file', 'blob', `${commit}:${file}`]
  const { exitCode, stdout } = await git(checkout, args, { accept: [128] })
  return exitCode === 0 ? stdout : undefined
}

/** Lets a pure function read a commit's files. It is called again until it asks for none that is not loaded. */
export async function withFilesOf<T>(
  checkout: Checkout,
  commit: string,
  compute: (readFile: (file: string) => string | undefined) => T,
): Promise<T> {
  const texts = new Map<string, string | undefined>()
  for (;;) {
    const wanted = new Set<string>()
    const result = compute((file) => {
      if (!texts.has(file)) wanted.add(file)
      return texts.get(file)
    })
    if (wanted.size === 0) return result
    for (const file of wanted) texts.set(file, await readFileAt(checkout, commit, file))
  }
}

function version(id = '', mode = ''): FileVersion | null {
  return Number(mode) === 0 ? null : { id, mode }
}
