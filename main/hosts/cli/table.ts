import { displayWidth } from '../../system/display-width'
import { paint, print } from './output'

export function printTable(header: string[], rows: string[][]): void {
  print(formatTable(header, rows).join('\n'))
}

/** Aligned columns under a dim header. Wide characters and colours are measured as they show. */
export function formatTable(header: string[], rows: string[][]): string[] {
  const widths = header.map((title, column) =>
    rows.reduce((most, row) => Math.max(most, displayWidth(row[column] ?? '')), title.length),
  )
  const format = (row: string[]) => {
    const cells = row.map(
      (cell, column) => cell + ' '.repeat((widths[column] ?? 0) - displayWidth(cell)),
    )
    return cells.join('  ').trimEnd()
  }
  return [paint.dim(format(header)), ...rows.map(format)]
}
