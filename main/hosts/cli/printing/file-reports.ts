import { structuredPatch } from 'diff'
import { inEnglish } from '#contract/messages/render'
import type { Result } from '#contract/requests'
import { plainText } from '../../../system/text'
import { paint, print, printProblems } from '../output'

const VERBS = {
  created: 'Created',
  updated: 'Updated',
  unchanged: 'Unchanged',
  removed: 'Removed',
  kept: 'Kept',
}

export function printWritten({ files, warnings }: Result<'update.apply'>): void {
  for (const { path, outcome, note } of files)
    print(plainText(`${VERBS[outcome].padEnd(9)} ${path}${note ? `  (${inEnglish(note)})` : ''}`))
  printProblems(warnings, 'warning')
}

/** The lines that a file would gain and lose, for a person to approve. */
export function describeEdit(name: string, before: string | null, after: string): string {
  const [old, next] = [plainText(before ?? ''), plainText(after)]
  const patch = structuredPatch('', '', old, next, '', '', { context: 2, maxEditLength: 5000 })
  const lines =
    patch?.hunks.flatMap((hunk) => ['…', ...hunk.lines]).slice(1) ??
    next.split('\n').map((line) => `+${line}`)
  const title = paint.bold(`${plainText(name)}${before === null ? ' (new)' : ''}`)
  return [title, ...lines.map(paintDiffLine), ''].join('\n')
}

export function paintDiffLine(line: string): string {
  const colour = { '+': paint.green, '-': paint.red, '@': paint.cyan }[line.charAt(0)]
  const text = plainText(line.replaceAll('\r', ''))
  return colour?.(text) ?? text
}
