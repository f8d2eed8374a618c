import { msg, type Message } from '#contract/message'
import { withoutEscapeCodes } from '../../../system/escape-codes'
import { badInput, explained } from '../../../system/problem'
import { quote } from '../../findings'
import { MAX_TASKS, overLimit } from '../../limits'
import { headingOn } from '../../plan/markdown/headings'
import { scanLines } from '../../plan/markdown/lines'
import type { NewItem, NewTask } from '../../plan/render'
import { makeTaskId } from '../../plan/task-id'
import { findVerify } from '../../plan/verify'
import { whyUnsafe } from '../../safe-name'
import { languageOf, type Conversion } from '../conversion'
import { isDeferredTitle } from '../deferred'
import { guessMessages } from '../guess-messages'
import { shortName, withSuffixes } from '../naming'
import { orderByNeeds } from '../order'
import type { Backlog, Criterion, Issue } from './backlog'
import { withinCheckout } from './commands'
import { foldSubTasks } from './sub-tasks'

/** Turns each top-level issue that is not shelved into a task. */
export function convertBacklog(backlog: Backlog, file: string, projectName: string): Conversion {
  const all = foldSubTasks(backlog.issues)
  const issues = all.filter(({ state }) => state !== 'shelved')
  if (issues.length === 0) throw badInput({ file, ...explained('import.noTasks') })
  if (issues.length > MAX_TASKS)
    throw badInput({ file, ...overLimit('import.tooManyTasks', MAX_TASKS) })

  const ids = withSuffixes(issues.map(idOf))
  const indexes = new Map(issues.map(({ key }, index) => [key, index]))
  const order = orderByNeeds(
    issues.map(
      ({ needs }, index) =>
        new Set(needs.flatMap((key) => indexes.get(key) ?? []).filter((each) => each !== index)),
    ),
  )
  const tasks = issues.map((issue, index): NewTask => {
    const { wave = 0, needs = [] } = order.places[index] ?? {}
    const { title, state, criteria } = issue
    const name = shortName(title)
    return {
      id: ids[index] ?? '',
      name,
      wave,
      status: state === 'done' ? 'completed' : 'pending',
      dependencies: needs.map((needed) => ids[needed] ?? ''),
      requirements: issue.requirements ?? [],
      description: [name === title.trim() ? '' : title, briefOf(issue.description)].join('\n\n'),
      checklist: (criteria.length > 0 ? criteria : [{ text: title, state, commands: [] }]).map(
        (each) => itemOf(each, issue, projectName),
      ),
    }
  })

  const idsWhere = (test: (issue: Issue, index: number) => boolean): Message[] =>
    ids.filter((_, index) => issues[index] && test(issues[index], index))
  const guesses = guessMessages({
    shelved: all.flatMap(({ state, label, title }) =>
      state === 'shelved' ? quote(`${label ?? ''} ${title}`.trim()) : [],
    ),
    dependencyMissing: idsWhere(
      ({ state, needs }) => state === 'open' && needs.some((key) => !indexes.has(key)),
    ),
    dependencyCycle: order.inCycle.map((index) => ids[index] ?? ''),
    openUnderDone: idsWhere(
      ({ state, criteria }) => state === 'done' && criteria.some((each) => each.state === 'open'),
    ),
    doneUnderOpen: idsWhere(
      ({ state, criteria }) =>
        state === 'open' && criteria.length > 0 && criteria.every((each) => each.state !== 'open'),
    ),
    verifyIsRun: idsWhere(
      (_, index) => !!tasks[index]?.checklist.some(({ text }) => findVerify(text)),
    ),
    verifyLeavesCheckout: idsWhere(({ criteria }) =>
      criteria.some(({ commands }) =>
        commands.some((command) => !withinCheckout(command, projectName)),
      ),
    ),
  })
  return {
    format: backlog.format,
    name: backlog.name,
    language: languageOf(issues.map(({ title }) => title)),
    tasks,
    overview: backlog.overview,
    tags: backlog.tags,
    guesses: [msg(`import.readAs.${backlog.format}`), ...backlog.guesses, ...guesses],
  }
}

/** An id such as `US-001` is kept, and a number is kept at the start of one. */
function idOf({ label = '', title }: Issue, index: number): string {
  if (/^\d{1,6}$/.test(label)) return makeTaskId(Number(label), shortName(title))
  return /^\p{L}/u.test(label) && !whyUnsafe(label)
    ? label
    : makeTaskId(index + 1, shortName(title))
}

function itemOf({ text, state, commands }: Criterion, issue: Issue, projectName: string): NewItem {
  const own = findVerify(text)?.command ?? ''
  const spans = [...new Set(commands)]
    .flatMap((command) => withinCheckout(command, projectName) ?? [])
    .filter((command) => !own.includes(command))
    .map((command) => (command.includes('`') ? `\`\` ${command} \`\`` : `\`${command}\``))
  return {
    text: spans.length > 0 ? `${text} (verify: ${spans.join(', ')})` : text,
    checked: state === 'done',
    // Nobody will tick what a finished task left open, and it would hold the change's score down.
    skipped: state === 'shelved' || (state === 'open' && issue.state === 'done'),
  }
}

/** Without its sections of deferred work, and with its headings as captions, since a brief has none of its own. */
function briefOf(description: string): string {
  let deferredAt = Infinity
  const lines = scanLines(`\n${withoutEscapeCodes(description)}`).lines.flatMap((line) => {
    const heading = headingOn(line)
    if (heading && heading.level <= deferredAt)
      // "Out of scope" in a task's own text tells its agent where to stop, so it stays.
      deferredAt =
        isDeferredTitle(heading.text) && !/scope|goal|范围/i.test(heading.text)
          ? heading.level
          : Infinity
    if (deferredAt !== Infinity || /^-{3,}\s*$/.test(line.content)) return []
    return heading ? `**${heading.text.replaceAll('**', '')}**` : line.raw
  })
  return lines.join('\n')
}
