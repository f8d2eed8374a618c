import { msg, type Message } from '#contract/message'
import type { MessageKey } from '#contract/messages/keys'
import { someOf } from '../../system/text'
import { quote } from '../findings'
import { boxOn } from '../plan/markdown/boxes'
import { blockName, type MarkdownLines } from '../plan/markdown/lines'
import { findVerify } from '../plan/verify'
import type { SourceTask } from './source-tasks'
import { isEntry, type Entry, type TaskList } from './entries'
import type { ListFormat } from './format'
import type { Order } from './order'
import { isParallel, type WaveGraph } from './parallel'
import type { Stated } from './stated'

export interface Reading {
  markdown: MarkdownLines
  list: TaskList
  format: ListFormat
  sourceTasks: SourceTask[]
  ids: string[]
  stated: Stated
  graph: WaveGraph
  order: Order
}

type GuessKey = Extract<MessageKey, `import.guess.${string}`>

const MAX_NAMED = 8
const GRAPH_RULE = msg('import.orderByGraph')

/** Describes each assumption that the import made, for the user to review. */
export function listGuesses(reading: Reading): Message[] {
  return [
    msg(`import.readAs.${reading.format}`),
    ...aboutTasks(reading),
    ...aboutOrder(reading),
    ...aboutBoxes(reading),
    ...aboutHiddenText(reading),
  ]
}

function aboutTasks({ sourceTasks, ids, list }: Reading): Message[] {
  const idsWhere = (test: (sourceTask: SourceTask, id: string) => boolean): string[] =>
    ids.filter((id, index) => sourceTasks[index] && test(sourceTasks[index], id))
  const notes = list.nodes.flatMap((node) =>
    isEntry(node) || node.hasBoxes ? [] : [quote(node.title)],
  )
  return [
    ...about(
      'import.guess.headingBecameTask',
      idsWhere(({ lead }) => !lead),
    ),
    ...about(
      'import.guess.boxBecameTask',
      idsWhere(({ lead, entries }) => !!lead && entries.length > 1),
    ),
    ...about(
      'import.guess.idsMade',
      idsWhere((_, id) => /^\d/.test(id)),
    ),
    ...about(
      'import.guess.idRepeated',
      idsWhere((_, id) => id.includes('_')),
    ),
    ...about('import.guess.sectionWithoutBoxes', notes),
  ]
}

function aboutOrder({ sourceTasks, ids, stated, graph, order }: Reading): Message[] {
  const named = (indexes: number[]): string[] => indexes.map((index) => ids[index] ?? '')
  const rule = sourceTasks.some(isParallel)
    ? msg('import.orderByMarks')
    : msg('import.orderSequential')
  return [
    ...(sourceTasks.length > 1
      ? [graph.size > 0 && !sourceTasks.some(isParallel) ? GRAPH_RULE : rule]
      : []),
    ...about(
      'import.guess.dependenciesRead',
      ids.filter((_, index) => stated.needs[index]?.size),
    ),
    ...about('import.guess.dependencyUnknown', [...stated.unknown]),
    ...about('import.guess.dependencyLater', named(order.postponed)),
    ...about('import.guess.dependencyCycle', named(order.inCycle)),
    ...about('import.guess.largeParallelStep', named(order.thinned)),
  ]
}

function aboutBoxes({ list }: Reading): Message[] {
  const linesWhere = (test: (entry: Entry) => boolean): Message[] =>
    list.entries.filter(test).map(({ line }) => msg('unit.line', { line }))
  return [
    ...about(
      'import.guess.markedBox',
      linesWhere(({ state }) => state === 'other'),
    ),
    ...about(
      'import.guess.optionalBox',
      linesWhere(({ optional }) => optional),
    ),
    ...about(
      'import.guess.openUnderTicked',
      linesWhere(({ state, parent }) => state !== 'done' && parent?.state === 'done'),
    ),
    ...about(
      'import.guess.verifyIsRun',
      linesWhere(({ text }) => findVerify(text) !== null),
    ),
  ]
}

function aboutHiddenText({ markdown: { lines, unclosed } }: Reading): Message[] {
  const hidden = lines.filter((line) => {
    const unquoted = { content: line.raw.replace(/^\s*(?:>[\s>]*|<!--|#+)/, ''), start: 0 }
    return !line.fenced && !boxOn(line) && boxOn(unquoted) !== null
  })
  const places = hidden.map(({ number }) => msg('unit.line', { line: number }))
  return [
    ...about('import.guess.hiddenBox', places),
    ...(unclosed
      ? [msg('import.unclosedOnLine', { block: blockName(unclosed), line: unclosed.line })]
      : []),
  ]
}

/** Returns no message if there are no subjects. */
function about(key: GuessKey, subjects: Message[]): Message[] {
  return subjects.length === 0 ? [] : [msg(key, { subjects: someOf(subjects, MAX_NAMED) })]
}
