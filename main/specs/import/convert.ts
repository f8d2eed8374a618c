import { joined, msg, type Message } from '#contract/message'
import { badInput, mappingProblems, ProblemError } from '../../system/problem'
import { Findings } from '../findings'
import { MAX_TASKS, overLimit } from '../limits'
import { assertWithinLimits } from '../plan/layout'
import { isChinese } from '../plan/markdown/inline'
import { blockName, scanLines, type MarkdownLines } from '../plan/markdown/lines'
import { parsePlan } from '../plan/parse'
import { renderPlan, type Language, type NewItem, type NewTask } from '../plan/render'
import { describeTasks, requirementsOf } from './description'
import { readTaskList, type Entry } from './entries'
import { detectFormat, type ListFormat } from './format'
import { listGuesses } from './guesses'
import { idsOf, nameOf } from './naming'
import { orderTasks } from './order'
import { parallelGroupOf, readWaveGraph } from './parallel'
import { groupIntoTasks } from './source-tasks'
import { readStated } from './stated'

export interface Conversion {
  format: ListFormat
  language: Language
  tasks: NewTask[]
  /** Sentences that describe what the import had to assume. */
  guesses: Message[]
}

const OPTIONAL = { en: ' (optional)', zh: '（可选）' }

/** Turns a spec-kit, Kiro or OpenSpec task list into tasks. Every box becomes exactly one item. */
export function convertTaskList(text: string, file: string): Conversion {
  const findings = new Findings(file)
  assertWithinLimits(text, findings)
  const markdown = scanLines(text)
  const list = readTaskList(markdown.lines)
  if (list.entries.length === 0) throw noBoxes(markdown, file)
  const format = detectFormat(list, file)
  const sourceTasks = groupIntoTasks(list, format)
  const overflow = sourceTasks[MAX_TASKS]?.entries[0]
  if (overflow) throw findings.fatal(overflow.line, overLimit('import.tooManyTasks', MAX_TASKS))

  const language = languageOf(list.entries)
  const ids = idsOf(sourceTasks)
  const stated = readStated(list, sourceTasks)
  const graph = readWaveGraph(markdown.lines)
  const order = orderTasks(
    stated.needs,
    sourceTasks.map((sourceTask) => parallelGroupOf(sourceTask, graph)),
  )
  const descriptions = describeTasks(sourceTasks)
  const tasks = sourceTasks.map((sourceTask, index): NewTask => {
    const { wave = 0, needs = [] } = order.places[index] ?? {}
    return {
      id: ids[index] ?? '',
      name: nameOf(sourceTask),
      wave,
      status: sourceTask.entries.every(({ state }) => state === 'done') ? 'completed' : 'pending',
      dependencies: needs.map((needed) => ids[needed] ?? ''),
      requirements: requirementsOf(sourceTask),
      description: descriptions[index],
      checklist: sourceTask.entries.map((entry) => itemOf(entry, language)),
    }
  })
  assertFitsInPlan(tasks, language, file)
  const guesses = listGuesses({ markdown, list, format, sourceTasks, ids, stated, graph, order })
  return { format, language, tasks, guesses }
}

function itemOf({ text, state, optional }: Entry, language: Language): NewItem {
  return { text: optional ? text + OPTIONAL[language] : text, checked: state === 'done' }
}

/** Japanese shares its characters with Chinese, but has kana too. */
function languageOf(entries: Entry[]): Language {
  const chinese = entries.filter(({ text }) => isChinese(text) && !/[\u3040-\u30ff]/.test(text))
  return 2 * chinese.length >= entries.length ? 'zh' : 'en'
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

/** A list that is just below a size limit can convert to a plan that exceeds it. */
function assertFitsInPlan(tasks: NewTask[], language: Language, file: string): void {
  mappingProblems(
    () => parsePlan(renderPlan({ change: 'import', language, tasks }), file),
    (problem) => ({
      ...problem,
      line: 1,
      message: msg('import.doesNotFit', { problem: problem.message }),
    }),
  )
}
