import { msg, type Message } from '#contract/message'
import { quote } from '../findings'
import { boxOn } from '../plan/markdown/boxes'
import { blockName, type Line, type MarkdownLines } from '../plan/markdown/lines'
import { findVerify } from '../plan/verify'
import { isEntry, type Entry, type ListFormat, type TaskList } from './entries'
import { guessMessages } from './guess-messages'
import { isParallel, type Order } from './order'
import type { SourceTask } from './source-tasks'
import type { Stated } from './stated'

export interface Reading {
  markdown: MarkdownLines
  list: TaskList
  format: ListFormat
  sourceTasks: SourceTask[]
  ids: string[]
  stated: Stated
  /** What the order follows, besides the list's own order and marks. */
  orderedBy: 'graph' | 'phases' | undefined
  order: Order
}

/** Describes each assumption that the import made, for the user to review. */
export function listGuesses(reading: Reading): Message[] {
  const { markdown, list, format, sourceTasks, ids, stated, orderedBy, order } = reading
  const { lines, unclosed } = markdown
  const tasksWhere = (test: (task: SourceTask) => boolean) =>
    named(sourceTasks.flatMap((task, index) => (test(task) ? index : [])))
  const named = (indexes: number[]) => indexes.map((index) => ids[index] ?? '')
  const boxesWhere = (test: (entry: Entry) => boolean) =>
    list.entries.filter(test).map(({ line }) => msg('unit.line', { line }))
  const notes = list.nodes.flatMap((node) =>
    isEntry(node) || node.hasBoxes || node.deferredBy ? [] : quote(node.title),
  )
  const deferred = list.nodes.flatMap((node) =>
    !isEntry(node) && node.deferredBy === node ? node : [],
  )
  const byList = sourceTasks.some(isParallel) ? 'import.orderByMarks' : 'import.orderSequential'
  const rule = orderedBy ? (`import.orderBy.${orderedBy}` as const) : byList
  return [
    msg(`import.readAs.${format}`),
    ...guessMessages({
      headingBecameTask: tasksWhere(({ lead }) => !lead),
      boxBecameTask: tasksWhere(({ lead, entries }) => !!lead && entries.length > 1),
      idsMade: ids.filter((id) => /^\d/.test(id)),
      idRepeated: ids.filter((id) => id.includes('_')),
      sectionWithoutBoxes: notes,
      deferredLeftOut: deferred.flatMap(({ hasBoxes, title }) => (hasBoxes ? [] : quote(title))),
      deferredSkipped: deferred.flatMap(({ hasBoxes, title }) => (hasBoxes ? quote(title) : [])),
    }),
    ...(sourceTasks.length > 1 ? [msg(rule)] : []),
    ...guessMessages({
      dependenciesRead: ids.filter((_, index) => stated.needs[index]?.size),
      dependencyUnknown: [...stated.unknown],
      dependencyLater: named(order.postponed),
      dependencyCycle: named(order.inCycle),
      largeParallelStep: named(order.thinned),
      markedBox: boxesWhere(({ state }) => state === 'other'),
      optionalBox: boxesWhere(({ optional }) => optional),
      openUnderTicked: boxesWhere(
        ({ state, parent }) => state !== 'done' && parent?.state === 'done',
      ),
      verifyIsRun: boxesWhere(({ text }) => findVerify(text) !== null),
      hiddenBox: lines.filter(hidesBox).map(({ number }) => msg('unit.line', { line: number })),
    }),
    ...(unclosed
      ? [msg('import.unclosedOnLine', { block: blockName(unclosed), line: unclosed.line })]
      : []),
  ]
}

/** Whether the line has a checkbox inside a quotation, a comment or a heading. */
function hidesBox(line: Line): boolean {
  const unquoted = { content: line.raw.replace(/^\s*(?:>[\s>]*|<!--|#+)/, ''), start: 0 }
  return !line.fenced && !boxOn(line) && boxOn(unquoted) !== null
}
