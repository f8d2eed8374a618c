import { isDeepStrictEqual } from 'node:util'
import { diffArrays } from 'diff'

/** Past this, two texts have little in common, and comparing them would take long. */
const MAX_EDITS = 2000

/** Lines of the base from `start` up to `end`, and what replaces them. */
interface Hunk {
  start: number
  end: number
  lines: string[]
}

/** Applies two edits of one list: what either added is in it, and what either removed is not. */
export function mergeLists(base: string[], ours: string[], theirs: string[]): string[] {
  const [had, kept] = [new Set(base), new Set(ours)]
  const remaining = theirs.filter((entry) => kept.has(entry) || !had.has(entry))
  return [...new Set([...remaining, ...ours.filter((entry) => !had.has(entry))])]
}

/** Applies two edits of one value. Undefined where each made something else of it. */
export function mergeValues<Value>(base: Value, ours: Value, theirs: Value): Value | undefined {
  if (isDeepStrictEqual(ours, base)) return theirs
  return isDeepStrictEqual(theirs, base) || isDeepStrictEqual(theirs, ours) ? ours : undefined
}

/**
 * Applies two edits of one text. Undefined where they collide, by changing or adding to the same
 * lines. With `keepsAdditions`, as suits a checklist, lines that are only added collide with nothing.
 */
export function mergeEdits(
  base: string,
  ours: string,
  theirs: string,
  { keepsAdditions = false } = {},
): string | undefined {
  if (theirs === base || theirs === ours) return ours
  if (ours === base) return theirs
  const lines = linesOf(base)
  const [first, second] = [hunksOf(lines, linesOf(ours)), hunksOf(lines, linesOf(theirs))]
  if (!first || !second) return undefined

  const merged: string[][] = []
  let previous: Hunk | undefined
  for (const hunk of [...first, ...second].sort((a, b) => a.start - b.start || a.end - b.end)) {
    const isSamePlace = hunk.start === previous?.start && hunk.end === previous.end
    if (isSamePlace && hunk.lines.join('') === previous?.lines.join('')) continue
    if (isSamePlace || hunk.start < (previous?.end ?? 0)) {
      if (!keepsAdditions || hunk.start !== hunk.end) return undefined
      merged.push(hunk.lines)
      continue
    }
    merged.push(lines.slice(previous?.end ?? 0, hunk.start), hunk.lines)
    previous = hunk
  }
  return joinLines([...merged, lines.slice(previous?.end ?? 0)].flat())
}

/**
 * A line that was last in one version may lack a line end, and needs one if lines now follow it.
 */
function joinLines(lines: string[]): string {
  const lacksEnd = (line: string, index: number) => index < lines.length - 1 && !line.endsWith('\n')
  return lines.map((line, index) => (lacksEnd(line, index) ? `${line}\n` : line)).join('')
}

function hunksOf(base: string[], edited: string[]): Hunk[] | undefined {
  const parts = diffArrays(base, edited, { maxEditLength: MAX_EDITS })
  if (!parts) return undefined
  const hunks: Hunk[] = []
  let at = 0
  for (const { added, removed, value } of parts) {
    const start = at
    if (!added) at += value.length
    if (!added && !removed) continue
    // A replacement comes as a removal and then an addition, which are one hunk.
    const previous = hunks.at(-1)
    const hunk = previous?.end === start ? previous : { start, end: at, lines: [] }
    if (hunk !== previous) hunks.push(hunk)
    hunk.end = at
    if (added) hunk.lines = value
  }
  return hunks
}

function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? []
}
