import type { IBuffer } from '@xterm/xterm'

const LINES_COMPARED = 5

/** Where a reader was: the top line's number, and the text from there on. */
export interface ScrollPlace {
  line: number
  text: string
}

type Lines = Pick<IBuffer, 'getLine' | 'length'>

function textAt(buffer: Lines, line: number): string {
  const lineAt = (_: unknown, row: number) => buffer.getLine(line + row)?.translateToString(true)
  return Array.from({ length: LINES_COMPARED }, lineAt).join('\n')
}

export function placeAt(buffer: Lines, line: number): ScrollPlace {
  return { line, text: textAt(buffer, line) }
}

/** A full scrollback drops a line for each new one, so the text may have moved up since. */
export function findPlace(buffer: Lines, { line, text }: ScrollPlace): number {
  for (let candidate = Math.min(line, buffer.length); candidate >= 0; candidate--) {
    if (textAt(buffer, candidate) === text) return candidate
  }
  return line
}
