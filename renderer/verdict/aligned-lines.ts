import { diffArrays, diffWordsWithSpace } from 'diff'

export interface Line {
  isChanged: boolean
  /** In a changed line that has a counterpart, the words that differ are marked. */
  parts: { text: string; isMarked: boolean }[]
}

/** A side is missing where the other one has more lines. */
export interface Row {
  before?: Line
  after?: Line
}

const linesOf = (text: string) => (text === '' ? [] : text.split(/\r?\n/))

function wholeLine(text: string | undefined, isChanged: boolean): Line | undefined {
  return text === undefined ? undefined : { isChanged, parts: [{ text, isMarked: false }] }
}

function changedRow(before: string | undefined, after: string | undefined): Row {
  if (before === undefined || after === undefined)
    return { before: wholeLine(before, true), after: wholeLine(after, true) }

  const words = diffWordsWithSpace(before, after)
  const without = (other: 'added' | 'removed'): Line => ({
    isChanged: true,
    parts: words
      .filter((word) => !word[other])
      .map(({ value, added, removed }) => ({ text: value, isMarked: added || removed })),
  })
  return { before: without('added'), after: without('removed') }
}

/** Two texts as rows, so that a line stands beside the one that replaced it. */
export function alignLines(before: string, after: string): Row[] {
  const changes = diffArrays(linesOf(before), linesOf(after))
  return changes.flatMap(({ value, added, removed }, index): Row[] => {
    if (!added && !removed)
      return value.map((text) => ({
        before: wholeLine(text, false),
        after: wholeLine(text, false),
      }))
    if (added && changes[index - 1]?.removed) return []

    const next = changes[index + 1]
    const gone = removed ? value : []
    const come = added ? value : next?.added ? next.value : []
    const length = Math.max(gone.length, come.length)
    return Array.from({ length }, (_, row) => changedRow(gone[row], come[row]))
  })
}
