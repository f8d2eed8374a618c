import { badInput, explained } from '../../../system/problem'
import { Findings, quote } from '../../findings'
import { MAX_WAVE } from '../../limits'
import { applySplices, type Splice } from '../../splice'
import { readLayout, type TaskLayout } from '../layout'
import { labelKey } from '../markdown/inline'
import { scanLines } from '../markdown/lines'
import { cellOf, type Table } from '../overview'
import { rewriteWaveText } from '../wave-text'

export interface Move {
  task: string
  wave: number
  /** The task to insert it before. If null or not in that wave, the task goes last. */
  before: string | null
}

/** Changes a task's wave and the place of its row. Its section stays where it is. */
export function moveTask(text: string, file: string, move: Move): string {
  const findings = new Findings(file)
  const tasks = readLayout(text, findings)
  findings.throwIfProblems()
  const task = tasks.find(({ id }) => id === move.task)
  if (!task) {
    throw badInput({ file, ...explained('plan.noTask', { task: quote(move.task) }) })
  }
  if (!Number.isInteger(move.wave) || move.wave < 0 || move.wave > MAX_WAVE) {
    throw badInput({ file, ...explained('edit.noSuchWave', { wave: move.wave, max: MAX_WAVE }) })
  }
  if (isInPlace(task, tasks, move)) return text

  const renumbered = applySplices(text, waveSplices(task, move.wave))
  const target = targetLine(task, tasks, move)
  return moveLine(renumbered, task.row.line.number, target)
}

function isInPlace(task: TaskLayout, tasks: TaskLayout[], { wave, before }: Move): boolean {
  if (task.wave !== wave) return false
  const peers = tasks.filter((other) => other.wave === wave)
  return before === task.id || before === (peers[peers.indexOf(task) + 1]?.id ?? null)
}

export function waveSplices({ row, section }: TaskLayout, wave: number): Splice[] {
  return [cellOf(row, 'wave'), section?.fields.wave].flatMap((span) =>
    span ? [{ ...span, text: rewriteWaveText(span.text, wave) }] : [],
  )
}

/** The number of the line that the row is to stand above. */
function targetLine(task: TaskLayout, tasks: TaskLayout[], { wave, before }: Move): number {
  const tables = new Set(tasks.map(({ row }) => row.table))
  const ownColumns = columnsKey(task.row.table)
  const fitting = new Set([...tables].filter((table) => columnsKey(table) === ownColumns))
  const others = tasks.filter((other) => other !== task && fitting.has(other.row.table))

  const next = others.find((other) => other.id === before && other.wave === wave)
  if (next) return next.row.line.number
  const previous =
    others.findLast((other) => other.wave === wave) ?? others.findLast((other) => other.wave < wave)
  return previous ? previous.row.line.number + 1 : (others[0] ?? task).row.line.number
}

/** A row can only move to a table that has the same columns. */
function columnsKey({ header }: Table): string {
  return header.cells.map(({ text }) => labelKey(text)).join('|')
}

function moveLine(text: string, from: number, above: number): string {
  const { lines } = scanLines(text)
  const last = lines.at(-1)
  const moved = lines.splice(from - 1, 1)
  lines.splice(above > from ? above - 2 : above - 1, 0, ...moved)

  // A file that lacked a final line end still lacks one.
  const newLast = lines.at(-1)
  if (last?.lineEnd === '' && newLast && newLast !== last) {
    last.lineEnd = newLast.lineEnd
    newLast.lineEnd = ''
  }
  return lines.map(({ raw, lineEnd }) => raw + lineEnd).join('')
}
