import { msg } from '#contract/message'
import { quote, type Findings } from '../findings'
import { MAX_FILE_BYTES, MAX_PLAN_LINES, MAX_WAVE, overLimit } from '../limits'
import { tooLarge } from '../text-file'
import { idKey } from './markdown/inline'
import { blockName, scanLines } from './markdown/lines'
import { cellOf, readOverview, type TaskRow } from './overview'
import type { Section } from './section'
import { readSections } from './sections'
import { readWaveText } from './wave-text'

/** Where a task is written. Reading and editing share it, so they cannot disagree. */
export interface TaskLayout {
  id: string
  wave: number
  row: TaskRow
  section: Section | undefined
}

export function readLayout(text: string, findings: Findings): TaskLayout[] {
  assertWithinLimits(text, findings)
  const { lines, unclosed } = scanLines(text)
  if (unclosed) {
    findings.problem(
      unclosed.line,
      msg('plan.unclosed', { block: blockName(unclosed) }),
      msg('markdown.closeBlock', { closer: quote(unclosed.closer) }),
    )
  }
  const rows = readOverview(lines, findings)
  const sections = readSections(lines, (id) => rows.has(idKey(id)), findings)
  return [...rows].map(([key, row]) => ({
    id: row.id,
    wave: waveOf(row, findings),
    row,
    section: sections.get(key),
  }))
}

/**
 * The table's cell takes precedence. A field in the task's section is used only if the table lacks
 * that column.
 */
export function valueOf(
  { row, section }: TaskLayout,
  name: 'status' | 'dependencies',
): { text: string; line: number } {
  const field = row.table.columns[name] === undefined ? section?.fields[name] : undefined
  return field ?? { text: cellOf(row, name)?.text ?? '', line: row.line.number }
}

export function assertWithinLimits(text: string, findings: Findings): void {
  if (text.length > MAX_FILE_BYTES) throw tooLarge(findings.file)
  if (text.length <= MAX_PLAN_LINES) return
  const [, overflow] = text.split(/\r\n|\n|\r/, MAX_PLAN_LINES + 2).slice(MAX_PLAN_LINES)
  if (overflow === undefined) return
  throw findings.fatal(MAX_PLAN_LINES + 1, overLimit('plan.tooManyLines', MAX_PLAN_LINES))
}

function waveOf(row: TaskRow, findings: Findings): number {
  const text = cellOf(row, 'wave')?.text ?? ''
  const wave = readWaveText(text)
  if (wave !== null) return wave
  findings.problem(
    row.line.number,
    text === ''
      ? msg('plan.noWave', { task: quote(row.id) })
      : msg('plan.badWave', { task: quote(row.id), text: quote(text) }),
    msg('plan.badWave.remedy', { max: MAX_WAVE }),
  )
  return 0
}
