import { readBlob } from '../../git/blobs'
import { changedFiles, SUBMODULE_MODE, type FileVersion } from '../../git/changed-files'
import type { Checkout } from '../../git/core'
import type { StagedMerge } from '../../git/merge'
import { SPEC_FOLDER } from '../../specs/paths'
import { isLockfile } from '../../worktrees/setup'
import { addedLines, findDroppedHunks, type DroppedHunk, type Line } from './dropped-hunks'

export interface MergeSide {
  commit: string
  name: string
  /** False for the job's own work in progress, which it may still take back. */
  isSettled: boolean
}

/** A merge in a job's work, as Git makes it before anyone resolves it. */
export interface WorkMerge extends StagedMerge {
  ours: MergeSide
  theirs: MergeSide
  /** Where the work stood when the next merge began. What came in with that one is not this one's doing. */
  until: string | undefined
}

export interface DroppedChange {
  side: MergeSide
  path: string
  was: string
  now: string
}

interface Versions {
  side: MergeSide
  path: string
  ancestor: FileVersion | null
  own: FileVersion | null
  other: FileVersion | null
  result: FileVersion | null
}

/** What either side of a merge had changed, and `head` has nothing of. */
export async function findDroppedChanges(
  repository: Checkout,
  merge: WorkMerge,
  head: string,
): Promise<DroppedChange[]> {
  const dropped = await droppedAt(repository, merge, head)
  if (dropped.length === 0 || !merge.until) return dropped
  const earlier = await droppedAt(repository, merge, merge.until)
  return dropped.filter(({ side, path }) =>
    earlier.some((each) => each.side === side && each.path === path),
  )
}

async function droppedAt(
  repository: Checkout,
  merge: WorkMerge,
  head: string,
): Promise<DroppedChange[]> {
  const { candidates, written } = await compare(repository, merge, head)
  const read = async (version: FileVersion | null) =>
    !version ? '' : version.mode === SUBMODULE_MODE ? '\0' : readBlob(repository, version.id)
  let newLines: Line[] | undefined
  const readNewLines = async () => {
    const lines: Line[][] = []
    for (const { before, after } of written) {
      const text = await read(after)
      if (!isBinary(text)) lines.push(addedLines(await read(before), text))
    }
    return lines.flat()
  }

  const dropped: DroppedChange[] = []
  for (const { side, path, ...versions } of candidates) {
    // A lockfile is made anew from one side, and an agent has no say in the plan's folder.
    if (isLockfile(path) || path.startsWith(`${SPEC_FOLDER}/`)) continue
    if ([versions.ancestor?.id, versions.result?.id].includes(versions.own?.id)) continue
    const [ancestor, own, other, result] = await Promise.all([
      read(versions.ancestor),
      read(versions.own),
      read(versions.other),
      read(versions.result),
    ])
    if ([ancestor, own, other, result].some(isBinary)) {
      const isKnown = [undefined, versions.ancestor?.id, versions.other?.id]
      const isMoved = written.some(({ after }) => after && after.id === versions.own?.id)
      if (isKnown.includes(versions.result?.id) && !isMoved)
        dropped.push({ side, path, was: '', now: '' })
      continue
    }
    const hunks: DroppedHunk[] = []
    for (const hunk of findDroppedHunks({ ancestor, side: own, other, result }))
      if (!hunk.isAmong((newLines ??= await readNewLines()))) hunks.push(hunk)
    const shown = (which: 'was' | 'now') => hunks.flatMap((hunk) => hunk[which] || []).join('\n⋯\n')
    if (hunks.length > 0) dropped.push({ side, path, was: shown('was'), now: shown('now') })
  }
  return dropped
}

/** The files in which a side may have been dropped, and those to which its lines may have moved. */
async function compare(repository: Checkout, merge: WorkMerge, head: string) {
  const { ours, theirs, stages } = merge
  const edited = await changedFiles(repository, { base: merge.tree, head })
  const editAt = new Map(edited.map((file) => [file.oldPath ?? file.path, file]))
  const candidates: Versions[] = []
  const written = edited
    .filter((file) => !stages.has(file.oldPath ?? file.path))
    .map((file) => ({ before: file.old, after: file.new }))

  for (const [side, opposite, [ownStage, otherStage]] of [
    [theirs, ours, ['theirs', 'ours']],
    [ours, theirs, ['ours', 'theirs']],
  ] as const) {
    if (edited.length + stages.size === 0) break
    const brought = await changedFiles(repository, { base: opposite.commit, head: merge.tree })
    const broughtAt = new Map(brought.map((file) => [file.path, file]))
    for (const [path, stage] of stages) {
      const edit = editAt.get(path)
      // A conflict without markers can stay as Git left it.
      const asMerged = broughtAt.get(path)?.new ?? stage[otherStage] ?? stage[ownStage]
      const result = edit ? edit.new : asMerged
      const { ancestor, [ownStage]: own, [otherStage]: other } = stage
      candidates.push({ side, path, ancestor, own, other, result })
      if (side === theirs) written.push({ before: ancestor, after: result })
    }
    if (!side.isSettled) continue
    // A file that merged cleanly counts only if it was deleted or reset as a whole.
    for (const { path, old, new: own } of brought) {
      const edit = editAt.get(path)
      if (edit && !stages.has(path) && (!edit.new || edit.new.id === old?.id))
        candidates.push({ side, path, ancestor: old, own, other: old, result: edit.new })
    }
  }
  return { candidates, written }
}

function isBinary(text: string): boolean {
  return text.includes('\0')
}
