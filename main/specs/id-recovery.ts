type Entries = Record<string, { name: string; path: string }>

const ID = /^\s*["']?(C-(\d{1,9})|A-\d{8}-\d{1,9})["']?:/
const PATH = /\bpath: *["']?(changes\/(archive\/)?([^/"',}\s]+))/
const NEXT = /^next_change_id: *(\d{1,9})/

/**
 * What can still be read, line by line, of an id map that is no longer YAML. The usual cause is a merge
 * of two branches that each added a change. Where both took one id, the first keeps it.
 */
export function recoverIdMap(text: string): {
  changes: Entries
  archive: Entries
  next_change_id: number
} {
  const changes: Entries = {}
  const archive: Entries = {}
  let next = 1
  let id: string | undefined
  for (const line of text.split('\n')) {
    const [, key, number = 0] = ID.exec(line) ?? []
    id = key ?? id
    next = Math.max(next, Number(number) + 1, Number(NEXT.exec(line)?.[1] ?? 0))

    const [, path, isArchived, folder] = PATH.exec(line) ?? []
    if (!id || !path || !folder) continue
    if (id.startsWith('C') && !isArchived) changes[id] ??= { name: folder, path }
    if (id.startsWith('A') && isArchived)
      archive[id] ??= { name: folder.replace(/^\d{4}-\d\d-\d\d-/, ''), path }
  }
  return { changes, archive, next_change_id: next }
}
