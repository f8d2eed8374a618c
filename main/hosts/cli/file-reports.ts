import { structuredPatch } from 'diff'
import { inEnglish } from '#contract/messages/render'
import type { Result } from '#contract/requests'
import { plainText } from '../../system/text'
import { paint, print, printProblems } from './output'

const VERBS = { created: 'Created', updated: 'Updated', unchanged: 'Unchanged', kept: 'Kept' }

export function printWritten({ files, warnings }: Result<'update.apply'>): void {
  for (const { path, outcome, note } of files)
    print(plainText(`${VERBS[outcome].padEnd(9)} ${path}${note ? `  (${inEnglish(note)})` : ''}`))
  printProblems(warnings, 'warning')
}

/** The lines that a file would gain and lose, for a person to approve. */
export function describeEdit(name: string, before: string | null, after: string): string {
  const [old, next] = [plainText(before ?? ''), plainText(after)]
  const hunks = structuredPatch('', '', old, next, '', '', {
    context: 2,
    maxEditLength: 5000,
  })?.hunks
  const lines =
    hunks?.flatMap((hunk) => ['…', ...hunk.lines]).slice(1) ??
    next.split('\n').map((line) => `+${line}`)
  const coloured = lines.map((line) =>
    line.startsWith('+') ? paint.green(line) : line.startsWith('-') ? paint.red(line) : line,
  )
  return [paint.bold(`${plainText(name)}${before === null ? ' (new)' : ''}`), ...coloured, ''].join(
    '\n',
  )
}
