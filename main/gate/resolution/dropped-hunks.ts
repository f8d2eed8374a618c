import { diffArrays } from 'diff'

/** Words, Chinese characters and operators. Formatters change the rest: spaces, quotes, commas and brackets. */
const TOKEN = /\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}_])+|[^\s'"`,;()[\]{}]/gu
/** Beyond this many edits, a text counts as rewritten as a whole. */
const MAX_EDITS = 3000
/** How many of a side's lines are looked for in other places. */
const MAX_SOUGHT = 40
/** The share of its tokens that a line keeps when it is moved and adapted. */
const SIMILAR = 0.7

/** A file in a merge. One that is absent is empty. */
export interface MergeTexts {
  ancestor: string
  /** The side whose changes are looked for. */
  side: string
  other: string
  result: string
}

export interface DroppedHunk {
  /** What the side had there. */
  was: string
  now: string
  /** Whether the change was only moved, to these lines. */
  isAmong(lines: Line[]): boolean
}

export interface Line {
  tokens: string[]
  key: string
  /** As written, with the lines after it that have no token. */
  text: string
}

type Hunk = Record<keyof MergeTexts, Line[]>

/** Replaces the ancestor's items from `start` up to `end`. */
interface Edit<T> {
  start: number
  end: number
  added: T[]
}

/**
 * The places where both sides made a change, and the result has nothing of one side's. In a file that was deleted,
 * or reset to the other side, that side's changes elsewhere count too.
 */
export function findDroppedHunks(texts: MergeTexts): DroppedHunk[] {
  const file = mapHunk((name) => linesOf(texts[name]))
  const isReset = file.result.length === 0 || isSame(file.result, file.other)
  return hunksOf(file)
    .filter((hunk) => isReset || !isSame(hunk.ancestor, hunk.other))
    .filter((hunk) => isDropped(hunk) && !isDeletedNearby(hunk, file))
    .map((hunk) => ({
      was: textOf(hunk.side),
      now: textOf(hunk.result),
      isAmong: (lines) => isMovedTo(hunk, lines),
    }))
}

export function addedLines(before: string, after: string): Line[] {
  return without(linesOf(after), linesOf(before))
}

function isDropped(hunk: Hunk): boolean {
  const { ancestor, other, result } = hunk
  if (result.length === 0 || isSame(result, other) || isSame(result, ancestor))
    return !hasChangeOfSide(hunk)
  // An edit on top of the other side does not bring this one back. A new number may be the sum of both.
  const own = new Set([...ownTokens(hunk)].filter((token) => /[\p{L}\p{N}]/u.test(token)))
  const added = without(other, ancestor)
  return (
    [...own].some((token) => /\p{L}/u.test(token)) &&
    !tokensOf(result).some((token) => own.has(token)) &&
    without(added, result).length * 2 < added.length
  )
}

/** The other side may have made the same change, and more. */
function hasChangeOfSide({ ancestor, side, result }: Hunk): boolean {
  const before = tokensOf(ancestor)
  const after = tokensOf(result)
  const edits = editsOf(before, tokensOf(side), (token) => token)
  const removed = new Set(editsOf(before, after, (token) => token).flatMap(indexesOf))
  if (!edits.flatMap(indexesOf).every((index) => removed.has(index))) return false
  const lines = without(side, ancestor)
  if (lines.length > 0 && without(lines, result).length === 0) return true
  // The order of what was added within a line, as to a list, is of no account.
  const runs = edits.flatMap(({ added }) =>
    side.length > ancestor.length ? [added] : added.map((token) => [token]),
  )
  const [old, now] = [spaced(before), spaced(after)]
  return runs
    .filter((run) => run.length > 0)
    .map(spaced)
    .every((run) => now.split(run).length > old.split(run).length)
}

/** Among equal lines, two diffs may disagree on which one was deleted. */
function isDeletedNearby({ ancestor, side }: Hunk, file: Hunk): boolean {
  const removed = without(ancestor, side)
  return (
    removed.length > 0 &&
    without(side, ancestor).length === 0 &&
    without(removed, without(file.other, file.result)).length === 0
  )
}

function isMovedTo(hunk: Hunk, lines: Line[]): boolean {
  const own = ownTokens(hunk)
  const added = without(without(hunk.side, hunk.ancestor), hunk.other)
  const telling = added.filter(({ tokens }) => tokens.some((token) => own.has(token)))
  const sought = (telling.length > 0 ? telling : added).slice(0, MAX_SOUGHT)
  // A formatter may have wrapped a line anew.
  const whole = spaced(tokensOf(lines))
  const found = sought.filter(({ tokens }) => {
    if (whole.includes(spaced(tokens))) return true
    const marks = tokens.filter((token) => own.has(token))
    return lines.some(
      (line) => marks.some((mark) => line.tokens.includes(mark)) && isSimilar(tokens, line.tokens),
    )
  })
  return found.length > 0 && found.length * 2 >= sought.length
}

function isSimilar(first: string[], second: string[]): boolean {
  const [a, b] = [new Set(first), new Set(second)]
  const shared = [...a].filter((token) => b.has(token)).length
  return 2 * shared >= SIMILAR * (a.size + b.size)
}

/** What only this side has written. */
function ownTokens({ ancestor, side, other }: Hunk): Set<string> {
  const known = new Set(tokensOf([...ancestor, ...other]))
  return new Set(tokensOf(side).filter((token) => !known.has(token)))
}

/** The places that the side changed, each widened by the edits of the other versions that touch it. */
function hunksOf(file: Hunk): Hunk[] {
  const edits = (['side', 'other', 'result'] as const)
    .flatMap((name) =>
      editsOf(file.ancestor, file[name], ({ key }) => key).map((edit) => ({ ...edit, name })),
    )
    .sort((a, b) => a.start - b.start)
  const groups: { start: number; end: number; edits: typeof edits }[] = []
  for (const edit of edits) {
    const last = groups.at(-1)
    if (last && edit.start <= last.end) {
      last.end = Math.max(last.end, edit.end)
      last.edits.push(edit)
    } else groups.push({ start: edit.start, end: edit.end, edits: [edit] })
  }
  return groups
    .filter((group) => group.edits.some(({ name }) => name === 'side'))
    .map((group) =>
      mapHunk((name) => {
        const parts: Line[][] = []
        let next = group.start
        for (const { start, end, added } of group.edits.filter((edit) => edit.name === name)) {
          parts.push(file.ancestor.slice(next, start), added)
          next = end
        }
        return [...parts, file.ancestor.slice(next, group.end)].flat()
      }),
    )
}

function editsOf<T>(before: T[], after: T[], keyOf: (item: T) => string): Edit<T>[] {
  const changes = diffArrays(before.map(keyOf), after.map(keyOf), { maxEditLength: MAX_EDITS })
  if (!changes) return [{ start: 0, end: before.length, added: after }]
  const edits: Edit<T>[] = []
  let [old, now] = [0, 0]
  for (const { added, removed, count } of changes) {
    const [start, from] = [old, now]
    if (!added) old += count
    if (!removed) now += count
    if (!added && !removed) continue
    const previous = edits.at(-1)?.end === start ? edits.pop() : undefined
    const items = [...(previous?.added ?? []), ...after.slice(from, now)]
    edits.push({ start: previous?.start ?? start, end: old, added: items })
  }
  return edits
}

function indexesOf({ start, end }: Edit<string>): number[] {
  return Array.from({ length: end - start }, (_, offset) => start + offset)
}

function linesOf(text: string): Line[] {
  const lines: Line[] = []
  for (const line of text.split(/\r?\n/)) {
    const tokens = line.match(TOKEN)
    const last = lines.at(-1)
    if (tokens) lines.push({ tokens, key: tokens.join(' '), text: line })
    else if (last) last.text += `\n${line}`
  }
  return lines
}

/** Each of `others` takes away one equal line. */
function without(lines: Line[], others: Line[]): Line[] {
  const left = new Map<string, number>()
  for (const { key } of others) left.set(key, (left.get(key) ?? 0) + 1)
  return lines.filter(({ key }) => {
    const count = left.get(key) ?? 0
    left.set(key, count - 1)
    return count <= 0
  })
}

function mapHunk(read: (name: keyof Hunk) => Line[]): Hunk {
  return {
    ancestor: read('ancestor'),
    side: read('side'),
    other: read('other'),
    result: read('result'),
  }
}

function isSame(first: Line[], second: Line[]): boolean {
  return spaced(tokensOf(first)) === spaced(tokensOf(second))
}

function tokensOf(lines: Line[]): string[] {
  return lines.flatMap(({ tokens }) => tokens)
}

/** Each token has spaces of its own, so that a search finds only whole ones. */
function spaced(tokens: string[]): string {
  return tokens.map((token) => ` ${token} `).join('')
}

function textOf(lines: Line[]): string {
  return lines
    .map(({ text }) => text)
    .join('\n')
    .trimEnd()
}
