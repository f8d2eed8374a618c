interface Named {
  path: string
}

export interface TreeRow<File> {
  /** A folder's ends in a slash. */
  path: string
  label: string
  depth: number
  file?: File
}

const collator = new Intl.Collator(undefined, { numeric: true })

/** Folders before files, each by name, as a file manager has them. */
export function inTreeOrder<File extends Named>(files: File[]): File[] {
  const split = files.map((file) => ({ file, parts: file.path.split('/') }))
  return split.sort((a, b) => compareParts(a.parts, b.parts)).map(({ file }) => file)
}

function compareParts(a: string[], b: string[]): number {
  const index = a.findIndex(
    (part, at) => part !== b[at] || at === a.length - 1 || at === b.length - 1,
  )
  const [one = '', other = ''] = [a[index], b[index]]
  const isFile = (parts: string[]) => Number(index === parts.length - 1)
  return isFile(a) - isFile(b) || collator.compare(one, other) || (one < other ? -1 : 1)
}

/** The rows of files that are in tree order. A folder that holds only a folder shares its row. */
export function treeRows<File extends Named>(
  files: File[],
  folded: ReadonlySet<string>,
  { prefix, depth } = { prefix: '', depth: 0 },
): TreeRow<File>[] {
  const folders = new Map<string, File[]>()
  const own: TreeRow<File>[] = []
  for (const file of files) {
    const { path } = file
    const folder = path.slice(0, path.indexOf('/', prefix.length) + 1)
    if (folder === '') own.push({ path, label: path.slice(prefix.length), depth, file })
    else if (folders.has(folder)) folders.get(folder)?.push(file)
    else folders.set(folder, [file])
  }
  const nested = [...folders.values()].flatMap((inside) => {
    const path = sharedFolder(inside)
    const row = { path, label: path.slice(prefix.length, -1), depth }
    return folded.has(path)
      ? row
      : [row, ...treeRows(inside, folded, { prefix: path, depth: depth + 1 })]
  })
  return [...nested, ...own]
}

function sharedFolder(files: Named[]): string {
  const parentOf = (path: string) => path.slice(0, path.slice(0, -1).lastIndexOf('/') + 1)
  let folder = parentOf(files[0]?.path ?? '')
  while (!files.every(({ path }) => path.startsWith(folder))) folder = parentOf(folder)
  return folder
}
