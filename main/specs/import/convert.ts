import { joined, msg } from '#contract/message'
import { badInput, ProblemError } from '../../system/problem'
import { Findings } from '../findings'
import { MAX_TASKS, overLimit } from '../limits'
import { blockName, scanLines, type Line, type MarkdownLines } from '../plan/markdown/lines'
import type { Language, NewItem, NewTask } from '../plan/render'
import { languageOf, type Conversion } from './conversion'
import { describeTasks, requirementsOf } from './description'
import { detectFormat, readTaskList, type Entry, type TaskList } from './entries'
import { listGuesses, type Reading } from './guesses'
import { idsOf, nameOf } from './naming'
import { orderByNeeds, orderTasks, parallelGroupOf } from './order'
import { readLanes } from './phases'
import { groupIntoTasks, type SourceTask } from './source-tasks'
import { readStated } from './stated'
import { needsByGraph } from './wave-graph'

/** Each task costs an agent and a gate, so from this many on it is worth offering to group them. */
const MANY_TASKS = 20
const OPTIONAL = { en: ' (optional)', zh: '（可选）' }

/** Turns a spec-kit, Kiro or OpenSpec task list into tasks. Every box becomes exactly one item. */
export function convertTaskList(
  text: string,
  file: string,
  { group }: { group?: boolean | undefined } = {},
): Conversion {
  const markdown = scanLines(text)
  const list = readTaskList(markdown.lines)
  if (list.entries.length === 0) throw noBoxes(markdown, file)
  const format = detectFormat(list, file)
  const all = groupIntoTasks(list, format, group)
  const overflow = all[MAX_TASKS]?.entries[0]
  if (overflow)
    throw new Findings(file).fatal(overflow.line, overLimit('import.tooManyTasks', MAX_TASKS))
  // Deferred boxes come last, so that no task waits for them.
  const current = all.filter((each) => !each.group.deferredBy)
  const sourceTasks = [...current, ...all.filter((each) => each.group.deferredBy)]

  const language = languageOf(list.entries.map((entry) => entry.text))
  const ids = idsOf(sourceTasks)
  const ordering = readOrder(markdown.lines, list, current)
  const { places } = ordering.order
  const lastWave = places.reduce((last, { wave }) => Math.max(last, wave), 0)
  const descriptions = describeTasks(sourceTasks)
  const tasks = sourceTasks.map((sourceTask, index): NewTask => {
    const { wave = lastWave, needs = [] } = places[index] ?? {}
    const checklist = sourceTask.entries.map((entry) => itemOf(entry, language))
    return {
      id: ids[index] ?? '',
      name: nameOf(sourceTask),
      wave,
      status: checklist.every(({ checked, skipped }) => checked || skipped)
        ? 'completed'
        : 'pending',
      dependencies: needs.map((needed) => ids[needed] ?? ''),
      requirements: requirementsOf(sourceTask),
      description: descriptions[index],
      checklist,
    }
  })
  const guesses = listGuesses({ markdown, list, format, sourceTasks, ids, ...ordering })
  const grouped = tasks.length >= MANY_TASKS ? groupIntoTasks(list, format, true).length : Infinity
  return {
    format,
    language,
    tasks,
    guesses,
    groupedTasks: 2 * grouped <= tasks.length ? grouped : undefined,
  }
}

function readOrder(
  lines: Line[],
  list: TaskList,
  sourceTasks: SourceTask[],
): Pick<Reading, 'stated' | 'order' | 'orderedBy'> {
  const stated = readStated(list, sourceTasks)
  const byGraph = needsByGraph(lines, sourceTasks)
  if (byGraph) {
    const needs = byGraph.map(
      (needed, index) => new Set([...needed, ...(stated.needs[index] ?? [])]),
    )
    return { stated, order: orderByNeeds(needs), orderedBy: 'graph' }
  }
  const lanes = readLanes(list, sourceTasks)
  const order = orderTasks(stated.needs, sourceTasks.map(parallelGroupOf), lanes)
  return { stated, order, orderedBy: lanes && 'phases' }
}

function itemOf({ text, state, optional, group }: Entry, language: Language): NewItem {
  const item = { text: optional ? text + OPTIONAL[language] : text, checked: state === 'done' }
  return group.deferredBy && !item.checked ? { ...item, skipped: true } : item
}

function noBoxes({ unclosed }: MarkdownLines, file: string): ProblemError {
  const cause = unclosed ? [msg('import.unclosedHere', { block: blockName(unclosed) })] : []
  return badInput({
    file,
    line: unclosed?.line ?? 1,
    message: joined([msg('import.noBoxes'), ...cause], 'sentences'),
    remedy: msg('import.writeBoxes'),
  })
}
