// Plans made of "Task N" or "Step N" headings, as Superpowers and Claude Code's plan mode write them.
import { msg } from '#contract/message'
import { quote } from '../../findings'
import { headingOn } from '../../plan/markdown/headings'
import { withoutMarkup } from '../../plan/markdown/inline'
import type { Line } from '../../plan/markdown/lines'
import { stateAfter, stateIn } from '../../planning/state-words'
import { isDeferredTitle, isMarkedDeferred } from '../deferred'
import { guessMessages } from '../guess-messages'
import { PARALLEL_MARK } from '../order'
import { stateOf, type Backlog, type Issue, type WorkState } from './backlog'
import { checksIn } from './commands'
import { criterion, withCommands } from './criteria'
import { readSteps, textOf } from './plan-steps'

const NUMBERED =
  /^[^\p{L}\p{N}]{0,8}(?:\[.\] )?(?:(?<task>task|任务)|step|步骤|第(?=.{1,4}步))\s*#?(?<number>[A-Z]?\d{1,4}(?:\.\d{1,3}){0,3}[a-z]?|[一二三四五六七八九十]{1,3})(?![A-Za-z\d])\s*步?[\s:：.、)–—-]*(?<title>.*)/iu
const VERIFICATION = /^[^\p{L}]*(?:(?:final|end-to-end) )?(?:verification|validation|验证)/iu
const DEPENDS =
  /^[\s>*-]*(?:depends on|dependenc(?:y|ies)|blocked by|prerequisites?|依赖)\**[:：](.*)/i
const DEPENDS_INLINE = /[(（](?:depends on|after|依赖)([^()（）]*)[)）]/i
const STATUS = /^[\s>*-]*(?:status|状态)\**[:：]\**(.*)/i
const STATUS_WITHIN = 8

export interface Section {
  kind: 'task' | 'deferred' | 'other'
  heading: string
  number: string
  title: string
  /** With its heading. */
  lines: Line[]
}

/** Splits a plan at its tasks. Where there are "Task" headings, "Step" headings are their parts. */
export function splitPlan(lines: Line[]): Section[] {
  const hasTasks = lines.some((line) => NUMBERED.exec(titleOn(line))?.groups?.task)
  const sections: Section[] = [{ kind: 'other', heading: '', number: '', title: '', lines: [] }]
  /** The level of the heading whose sub-headings start nothing. */
  let closedAt = Infinity
  for (const line of lines) {
    const level = headingOn(line)?.level
    if (level !== undefined) {
      const heading = titleOn(line)
      const { task, number = '', title = '' } = NUMBERED.exec(heading)?.groups ?? {}
      const isTask = number !== '' && (task !== undefined || !hasTasks)
      const last = sections.at(-1)
      // Writers slip in the level of a task's heading, but not in its number.
      const isNext =
        isTask && last?.kind === 'task' && /^\d+$/.test(number) && +number === +last.number + 1
      if (level <= closedAt || isNext) {
        const ordinary = isTask ? 'task' : 'other'
        const isDeferred = isTask
          ? isMarkedDeferred(heading)
          : level > 1 && isDeferredTitle(heading)
        const kind = isDeferred ? 'deferred' : ordinary
        sections.push({ kind, heading, number, title, lines: [] })
        closedAt =
          kind !== 'other' || (level > 1 && /\bexamples?\b|示例/i.test(heading)) ? level : Infinity
      }
    }
    sections.at(-1)?.lines.push(line)
  }
  return sections
}

function titleOn(line: Line): string {
  return withoutMarkup(headingOn(line)?.text.slice(0, 1000) ?? '').replace(/\s/g, ' ')
}

export function readHeadedPlan(sections: Section[]): Backlog {
  const tasks = sections.filter(({ kind }) => kind === 'task')
  const issues = tasks.map(issueOf)
  const unknown = linkTasks(tasks, issues)
  const others = sections.filter(({ kind }) => kind === 'other')
  const last = issues.findLast(({ state }) => state !== 'shelved')
  if (last?.state === 'open') {
    const verification = others.filter(({ heading }) => VERIFICATION.test(heading))
    const commands = verification.flatMap(({ lines }) => checksIn(textOf(lines)))
    last.criteria = withCommands(last.criteria, criterion(last.title, 'open'), commands)
  }
  return {
    format: 'plan',
    name: undefined,
    issues,
    overview: textOf(others.flatMap(({ lines }) => lines))
      // Superpowers opens each plan by telling the agent to carry out all of it.
      .replace(/^> \*\*For (?:agentic workers|Claude)\b.*\n?/m, ''),
    guesses: [
      ...(issues.length > 1 ? [msg('import.orderOfHeadings')] : []),
      ...guessMessages({
        dependencyUnknown: unknown,
        deferredLeftOut: sections.flatMap(({ kind, heading }) =>
          kind === 'deferred' ? quote(heading) : [],
        ),
      }),
    ],
  }
}

function issueOf(section: Section, index: number): Issue {
  const { heading, number, lines } = section
  const { name, state: marked } = stateAfter(section.title)
  // Further down, such a line is more likely a part of something that the task is to write.
  const status = lines
    .slice(0, STATUS_WITHIN)
    .map(({ content }) => STATUS.exec(content)?.[1])
    .find(Boolean)
  const isMarked = marked === 'complete' || /^(?:✅|\[x\])|✅$/i.test(heading)
  const isDone = isMarked || stateIn(status ?? '') === 'complete'
  const stated: WorkState = isDone ? 'done' : stateOf(status?.split(/[(（,–—]/)[0])
  const title = name.replace(PARALLEL_MARK, '').replace(DEPENDS_INLINE, '').trim() || heading
  const { criteria, description } = readSteps(lines.slice(1), title, stated)
  const state = criteria.every((each) => each.state === 'done') ? 'done' : stated
  return {
    key: String(index),
    label: /^\d+$/.test(number) ? number : undefined,
    title,
    state,
    description,
    criteria,
    needs: [],
  }
}

/** A task follows the one before it, unless it says what it needs. Gives the numbers that name no task. */
function linkTasks(tasks: Section[], issues: Issue[]): string[] {
  const keys = new Map<string, string>()
  // Where numbering restarts, a number means the latest task that has it.
  for (const [index, { number }] of [...tasks.entries()].reverse()) keys.set(number, String(index))
  const unknown = new Set<string>()
  /** The tasks that nothing waits for yet. */
  const ends = new Set<string>()
  let shared: string[] | undefined

  for (const [index, task] of tasks.entries()) {
    const issue = issues[index]
    if (!issue || issue.state === 'shelved') continue
    keys.set(task.number, issue.key)
    const named = statedNeeds(task)
    const isParallel = PARALLEL_MARK.test(task.heading)
    for (const number of named ?? []) if (!keys.has(number)) unknown.add(number)
    issue.needs =
      named?.flatMap((number) => keys.get(number) ?? []) ??
      (isParallel && shared ? shared : [...ends])
    shared = isParallel ? (shared ?? issue.needs) : undefined
    for (const key of issue.needs) ends.delete(key)
    ends.add(issue.key)
  }
  return [...unknown]
}

/** Undefined unless the task names other tasks, or says "none". "Dependencies: zod 4" names a library. */
function statedNeeds({ heading, lines }: Section): string[] | undefined {
  const said = [DEPENDS_INLINE.exec(heading), ...lines.map(({ content }) => DEPENDS.exec(content))]
  const text =
    said
      .find(Boolean)?.[1]
      ?.replace(/[*`]|\([^()]*\)/g, '')
      .trim()
      .slice(0, 500) ?? ''
  if (/^(?:none|nothing|n\/a|无|[-–—]$)/i.test(text)) return []
  if (!/^#?\d|(?:tasks?|steps?|任务|步骤)\s*#?\d/i.test(text)) return undefined
  const numbers = text.matchAll(
    /(\d{1,3})\s*(?:[-–—~]|to|through)\s*(?:task |step )?(\d{1,3})|[A-Z]?\d+(?:\.\d+)*[a-z]?/gi,
  )
  return [...numbers].flatMap(([one, from, to]) =>
    from && to ? Array.from({ length: +to - +from + 1 }, (_, step) => String(+from + step)) : one,
  )
}
