import { listSome } from '../../system/text'
import { quote } from '../findings'
import { boxOn } from '../plan/boxes'
import type { MarkdownLines } from '../plan/lines'
import { findVerify } from '../plan/verify'
import type { Draft } from './drafts'
import { isEntry, type Entry, type TaskList } from './entries'
import type { ListFormat } from './format'
import type { Order } from './order'
import { isParallel, type WaveGraph } from './parallel'
import type { Stated } from './stated'

export interface Reading {
  markdown: MarkdownLines
  list: TaskList
  format: ListFormat
  drafts: Draft[]
  ids: string[]
  stated: Stated
  graph: WaveGraph
  order: Order
}

const MAX_NAMED = 8
const GRAPH_RULE =
  'Tasks run in the order of the list, except that neighbours whose sub-tasks are all in one wave of its graph run together.'
const FORMAT_NAMES = { 'spec-kit': 'a spec-kit', kiro: 'a Kiro', openspec: 'an OpenSpec' }

/** What the list did not say, and what was made of it, in sentences for the person who imports it. */
export function listGuesses(reading: Reading): string[] {
  return [
    `The file was read as ${FORMAT_NAMES[reading.format]} task list.`,
    ...aboutTasks(reading),
    ...aboutOrder(reading),
    ...aboutBoxes(reading),
    ...aboutHiddenText(reading),
  ]
}

function aboutTasks({ drafts, ids, list }: Reading): string[] {
  const idsWhere = (test: (draft: Draft, id: string) => boolean): string[] =>
    ids.filter((id, index) => drafts[index] && test(drafts[index], id))
  const notes = list.nodes.flatMap((node) =>
    isEntry(node) || node.hasBoxes ? [] : [quote(node.title)],
  )
  return [
    ...about(
      'The boxes under one heading became one task',
      idsWhere(({ lead }) => !lead),
    ),
    ...about(
      'A box and those below it became one task',
      idsWhere(({ lead, entries }) => !!lead && entries.length > 1),
    ),
    ...about(
      "Ids were made from the tasks' places and names",
      idsWhere((_, id) => /^\d/.test(id)),
    ),
    ...about(
      'An id that the list repeats was given a suffix',
      idsWhere((_, id) => id.includes('_')),
    ),
    ...about(
      'A section without boxes is no task, and is in the description of the task next to it',
      notes,
    ),
  ]
}

function aboutOrder({ drafts, ids, stated, graph, order }: Reading): string[] {
  const named = (indexes: number[]): string[] => indexes.map((index) => ids[index] ?? '')
  const rule = drafts.some(isParallel)
    ? 'Tasks run in the order of the list, except that neighbours marked as parallel under one heading run together.'
    : 'No task is marked as parallel, so each waits for the one before it. Remove the dependencies that are not real, and arrange the plan.'
  return [
    ...(drafts.length > 1 ? [graph.size > 0 && !drafts.some(isParallel) ? GRAPH_RULE : rule] : []),
    ...about(
      'Dependencies were read from the text for',
      ids.filter((_, index) => stated.needs[index]?.size),
    ),
    ...about('A dependency that names no single task of the list was left out', [
      ...stated.unknown,
    ]),
    ...about('A task that is said to need a later one runs after it', named(order.postponed)),
    ...about(
      'The stated dependencies form a cycle, so those on later tasks were left out for',
      named(order.inCycle),
    ),
    ...about(
      'After a very large parallel step, only the wave makes a task wait for all of it',
      named(order.thinned),
    ),
  ]
}

function aboutBoxes({ list }: Reading): string[] {
  const linesWhere = (test: (entry: Entry) => boolean): string[] =>
    list.entries.filter(test).map(({ line }) => `line ${line}`)
  return [
    ...about(
      'A box with a mark such as "-" or "~" counts as open, not as skipped',
      linesWhere(({ state }) => state === 'other'),
    ),
    ...about(
      'A box that a star makes optional is scored like any other, until you skip it',
      linesWhere(({ optional }) => optional),
    ),
    ...about(
      'A box is open although its parent is ticked, so its task is not completed',
      linesWhere(({ state, parent }) => state !== 'done' && parent?.state === 'done'),
    ),
    ...about(
      'What follows "verify:" will be run as a command, so check it',
      linesWhere(({ text }) => findVerify(text) !== null),
    ),
  ]
}

function aboutHiddenText({ markdown: { lines, unclosed } }: Reading): string[] {
  const hidden = lines.filter((line) => {
    const unquoted = { content: line.raw.replace(/^\s*(?:>[\s>]*|<!--|#+)/, ''), start: 0 }
    return !line.fenced && !boxOn(line) && boxOn(unquoted) !== null
  })
  const places = hidden.map(({ number }) => `line ${number}`)
  return [
    ...about('A box in a comment, a quotation or a heading is not an item', places),
    ...(unclosed
      ? [
          `The ${unclosed.kind} on line ${unclosed.line} is never closed, so no box below it was read.`,
        ]
      : []),
  ]
}

/** No sentence, if there is nothing that it holds for. */
function about(statement: string, subjects: string[]): string[] {
  return subjects.length === 0 ? [] : [`${statement}: ${listSome(subjects, MAX_NAMED)}.`]
}
