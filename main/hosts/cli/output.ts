import colors from 'picocolors'
import { englishJson, inEnglish } from '#contract/messages/render'
import type { Problem } from '#contract/problem'
import { displayWidth } from '../../system/display-width'
import { describeProblem } from '../../system/problem'
import { plainText } from '../../system/text'

export const EXIT = { done: 0, failed: 1, badInput: 2, interrupted: 130 } as const

export const CLEAR_SCREEN = '\x1b[H\x1b[2J'

const hasColour = (stream: NodeJS.WriteStream) =>
  stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb'

export const paint = colors.createColors(hasColour(process.stdout))
export const paintError = colors.createColors(hasColour(process.stderr))

export function print(line = ''): void {
  process.stdout.write(`${line}\n`)
}

/** Prints to stderr, for anything that is not the command's result. */
export function printToStderr(line = ''): void {
  process.stderr.write(`${line}\n`)
}

export function printJson(value: unknown): void {
  print(englishJson(value, 2))
}

/** Prints a command's result, for a program or for a person. */
export function report(options: { json?: boolean }, value: unknown, ...lines: string[]): void {
  if (options.json) printJson(value)
  else for (const line of lines) print(line)
}

export function printProblems(problems: Problem[], level: 'error' | 'warning' = 'error'): void {
  const label = level === 'error' ? paintError.red('error') : paintError.yellow('warning')
  for (const problem of problems) {
    printToStderr(`${label}: ${plainText(describeProblem({ ...problem, remedy: undefined }))}`)
    if (problem.remedy) printToStderr(`  ${plainText(inEnglish(problem.remedy))}`)
  }
}

export function exitCodeOf(problems: Problem[]): number {
  return problems.every(({ code }) => code === 'bad_input' || code === 'environment')
    ? EXIT.badInput
    : EXIT.failed
}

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
