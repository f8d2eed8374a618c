import { computeNewLineNumber, computeOldLineNumber, type ChangeData } from 'react-diff-view'
import type { Lines } from '#contract/delivery'

type Range = Omit<Lines, 'path'>

/** -1 where the row is not on that side. */
function numberOn(side: Lines['side'], row: ChangeData): number {
  return side === 'old' ? computeOldLineNumber(row) : computeNewLineNumber(row)
}

/** The lines from one row to another. They are counted in the new file, unless both ends were removed. */
export function rangeBetween(rows: ChangeData[], from: number, to: number): Range {
  const chosen = rows.slice(Math.min(from, to), Math.max(from, to) + 1)
  const side = [chosen[0], chosen.at(-1)].every((row) => row?.type === 'delete') ? 'old' : 'new'
  const numbers = chosen.map((row) => numberOn(side, row)).filter((number) => number > 0)
  return { side, first: numbers[0] ?? 1, last: numbers.at(-1) ?? 1 }
}

export function rowsIn(rows: ChangeData[], { side, first, last }: Range): ChangeData[] {
  return rows.filter((row) => numberOn(side, row) >= first && numberOn(side, row) <= last)
}

/** The row that a comment hangs under, if it is on show. */
export function lastRowOf(rows: ChangeData[], { side, last }: Range): ChangeData | undefined {
  return rows.find((row) => numberOn(side, row) === last)
}
