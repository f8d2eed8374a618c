import { boxOn } from '../../plan/markdown/boxes'
import { headingOn } from '../../plan/markdown/headings'
import { labelKey } from '../../plan/markdown/inline'
import { scanLines } from '../../plan/markdown/lines'
import type { Criterion, WorkState } from './backlog'
import { checksClaimedBy } from './commands'

const BULLET = /^(\s*)(?:[-*+•]|\d{1,3}[.)])\s+(.*)/
const CAPTION = /^\s*(?:\*\*[^*]{1,60}\*\*[:：]?|[^\s*-][^:：]{0,60}[:：])\s*$/
const CRITERIA = /^(?:acceptance(?:criteria)?|successcriteria|donewhen|验收(?:标准|条件)?)$/

/** A command is only inferred for open work: one that was true long ago would fail every new task. */
export function criterion(text: string, state: WorkState): Criterion {
  return { text, state, commands: state === 'open' ? checksClaimedBy(text) : [] }
}

/** One criterion for each box or outer bullet of a text, or else for each line. `state` is for those with no box. */
export function readCriteria(text: string, state: WorkState): Criterion[] {
  const lines = scanLines(`\n${text}`).lines.filter(({ content }) => content.trim() !== '')
  const hasList = lines.some((line) => boxOn(line) ?? BULLET.test(line.content))
  const found: { text: string; state: WorkState; indent: number }[] = []
  for (const line of lines) {
    const box = boxOn(line)
    const [, indent = '', bullet] = BULLET.exec(line.content) ?? []
    const last = found.at(-1)
    if (box) {
      // Backlog.md numbers its boxes.
      const own = box.text.replace(/^#\d+\s+/, '')
      found.push({ text: own, state: box.checked ? 'done' : 'open', indent: box.indent.length })
    } else if (bullet !== undefined && !(last && indent.length > last.indent + 1)) {
      found.push({ text: bullet, state, indent: indent.length })
    } else if (last && hasList && /^\s/.test(line.content)) {
      last.text += bullet === undefined ? ` ${line.content.trim()}` : `; ${bullet}`
    } else if (!headingOn(line) && !CAPTION.test(line.content)) {
      found.push({ text: line.content.trim(), state, indent: 0 })
    }
  }
  return found.map((each) => criterion(each.text, each.state))
}

/** Takes the section that is headed or captioned "Acceptance criteria" out of a text. */
export function splitCriteria(text: string): { criteria: string; rest: string } {
  const { lines } = scanLines(`\n${text}`)
  const start = lines.findIndex(
    ({ content }) => content.length < 80 && CRITERIA.test(labelKey(content)),
  )
  const first = lines[start]
  if (!first) return { criteria: '', rest: text }
  const level = headingOn(first)?.level
  const length = lines.slice(start + 1).findIndex((line) => {
    const heading = headingOn(line)
    if (level !== undefined) return heading !== null && heading.level <= level
    return (
      heading !== null || (/^\S/.test(line.content) && !BULLET.test(line.content) && !boxOn(line))
    )
  })
  const section = lines.splice(start, length === -1 ? lines.length : length + 1)
  const textOf = (some: typeof lines) =>
    some
      .slice(1)
      .map(({ raw }) => raw)
      .join('\n')
  // Code says more than an item can hold, so a section with any stays in the description too.
  const rest = section.some(({ fenced }) => fenced) ? text : textOf(lines)
  return { criteria: textOf(section), rest }
}

/** Adds commands that prove the whole issue to its last criterion, which is its title if it has no other. */
export function withCommands(
  criteria: Criterion[],
  whole: Criterion,
  commands: string[],
): Criterion[] {
  const all = criteria.length > 0 ? criteria : [whole]
  const known = new Set(all.flatMap((each) => each.commands))
  const last = all.findLast(({ state }) => state !== 'shelved')
  const added = [...new Set(commands)].filter((command) => !known.has(command))
  return all.map((each) =>
    each === last ? { ...each, commands: [...each.commands, ...added] } : each,
  )
}
