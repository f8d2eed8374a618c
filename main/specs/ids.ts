import path from 'node:path'
import { z } from 'zod'
import { unlessProblem } from '../system/problem'
import { Findings } from './findings'
import { recoverIdMap } from './id-recovery'
import { projectPath, SPEC_FOLDER } from './paths'
import { readTextFile, renameFile, writeTextFile } from './text-file'
import { parseYaml } from './yaml/parse'
import { patchYaml, type Patch } from './yaml/patch'

const entries = z
  .record(z.string(), z.object({ name: z.coerce.string().optional(), path: z.string().optional() }))
  .default({})
const idMapSchema = z.object({
  changes: entries,
  archive: entries,
  next_change_id: z.coerce.number().int().catch(1),
})
type IdMap = z.infer<typeof idMapSchema>

const NEW_MAP = "version: '1.0'\n"

export const CHANGE_ID = /^C-(\d+)$/i

export function formatChangeId(number: number): string {
  return `C-${String(number).padStart(3, '0')}`
}

export function specId(capability: string): string {
  return `S-${capability}`
}

/** Each change's id, by its name. One that is not in the map yet gets the next number, so none is ever renumbered. */
export function changeIds(root: string, changes: string[]): Map<string, string> {
  const map = readIdMap(root)
  const recorded = new Map(
    Object.entries(map.changes).map(([id, entry]) => [
      entry.name ?? path.posix.basename(entry.path ?? ''),
      id,
    ]),
  )
  let next = nextNumber(map)
  return new Map(changes.map((name) => [name, recorded.get(name) ?? formatChangeId(next++)]))
}

/** Each archive folder's id: `A-`, its day, and a count within that day. */
export function archiveIds(
  root: string,
  folders: { folder: string; date: string | null }[],
): Map<string, string> {
  const { archive } = readIdMap(root)
  const recorded = new Map(
    Object.entries(archive).map(([id, entry]) => [path.posix.basename(entry.path ?? ''), id]),
  )
  const taken = new Set(Object.keys(archive))
  const counts = new Map<string, number>()
  const fresh = (date: string | null) => {
    const day = date?.replaceAll('-', '') ?? '00000000'
    for (;;) {
      counts.set(day, (counts.get(day) ?? 0) + 1)
      const id = `A-${day}-${String(counts.get(day)).padStart(3, '0')}`
      if (!taken.has(id)) return id
    }
  }
  return new Map(folders.map(({ folder, date }) => [folder, recorded.get(folder) ?? fresh(date)]))
}

/** Saves the ids that `changeIds` returns, so that changes added later cannot shift them. */
export function recordChangeIds(root: string, changes: string[]): Map<string, string> {
  const map = readIdMap(root)
  const ids = changeIds(root, changes)
  const added = [...ids].filter(([, id]) => !(id in map.changes))
  const created = new Date().toISOString()
  const entries = added.map(
    ([name, id]) => [id, { name, path: `changes/${name}`, created }] as const,
  )
  patchIdMap(root, {
    changes: Object.fromEntries(entries),
    next_change_id: nextNumber(map) + added.length,
  })
  return ids
}

/** The id goes with the change. That of a deleted change which had the new name is retired. */
export function recordRenamed(root: string, from: string, name: string): void {
  const map = readIdMap(root)
  const changes = Object.entries(map.changes).flatMap(([id, entry]) => {
    const recorded = entry.name ?? path.posix.basename(entry.path ?? '')
    if (recorded !== from && recorded !== name) return []
    return [[id, recorded === from ? { name, path: `changes/${name}` } : null] as const]
  })
  patchIdMap(root, { changes: Object.fromEntries(changes), next_change_id: nextNumber(map) })
}

/** An archived change's id is retired, and never given to another. */
export function recordArchived(
  root: string,
  entry: { id: string; name: string; folder: string },
): void {
  const { id, name, folder } = entry
  const map = readIdMap(root)
  const retired = Object.entries(map.changes).filter(([, change]) => change.name === name)
  patchIdMap(root, {
    changes: Object.fromEntries(retired.map(([changeId]) => [changeId, null])),
    archive: { [id]: { name, path: `changes/archive/${folder}` } },
    next_change_id: nextNumber(map),
  })
}

function nextNumber({ changes, next_change_id: next }: IdMap): number {
  return Object.keys(changes).reduce(
    (most, id) => Math.max(most, Number(CHANGE_ID.exec(id)?.[1] ?? 0) + 1),
    next,
  )
}

function idMapFile(root: string): string {
  return path.join(root, SPEC_FOLDER, 'id-map.yaml')
}

/** Ids are a convenience, so a broken map must neither stop a command nor renumber anything. */
function readIdMap(root: string): IdMap {
  return parseIdMap(root) ?? recoverIdMap(unlessProblem(() => readMapText(root)) ?? '')
}

function readMapText(root: string): string {
  return readTextFile(root, idMapFile(root))?.text ?? ''
}

function parseIdMap(root: string): IdMap | undefined {
  const findings = new Findings(projectPath(root, idMapFile(root)))
  return unlessProblem(
    () => idMapSchema.safeParse(parseYaml(readMapText(root), findings).value ?? {}).data,
  )
}

function patchIdMap(root: string, patch: Patch): void {
  const file = idMapFile(root)
  const name = projectPath(root, file)
  if (!parseIdMap(root)) {
    const salvaged = readIdMap(root)
    renameFile(root, file, `${file}.broken-${Date.now()}`)
    writeTextFile(root, file, patchYaml(NEW_MAP, salvaged, name))
  }
  const { text = NEW_MAP, encoding } = readTextFile(root, file) ?? {}
  const updated = patchYaml(text, patch, name)
  if (updated !== text) writeTextFile(root, file, updated, encoding)
}
