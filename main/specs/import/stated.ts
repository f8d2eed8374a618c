import { MAX_DEPENDENCIES } from '../limits'
import { scanLines } from '../plan/markdown/lines'
import { isEntry, type TaskList } from './entries'
import type { SourceTask } from './source-tasks'

export interface Stated {
  /** By the index of each task, the indexes of those that the list says it needs. */
  needs: Set<number>[]
  /** Names that are given as dependencies but match no task in the list. */
  unknown: Set<string>
}

const REFERENCE = String.raw`(?:tasks?\s?|任务\s?)?(?:[A-Z]{1,4}-?\d{1,6}[a-z]?(?:\.\d{1,3})?|\d{1,4}(?:\.\d{1,4}){0,5})(?![A-Za-z\d])`
const RANGE_SIGN = String.raw`\s?(?:[-–—~至到]|\.{2,3}|to |through )\s?`
const JOINER = String.raw`(?:\s?\([^()]{0,80}\))?(?:\s?[,，、+&/和与]\s?(?:and )?| and |${RANGE_SIGN})`
const LIST = `${REFERENCE}(?:${JOINER}${REFERENCE}){0,200}`
const DEPENDS = String.raw`\bdepends?(?: on)?|\bdependenc(?:y|ies)|\bdeps|\bblocked by|\bprerequisites?|依赖于?|前置(?:任务|条件)?`
/**
 * These words also precede versions and amounts, so a bare number after them is not read as a task.
 */
const FOLLOWS = String.raw`\b(?:after|requires?|needs?)`
const WAITS = String.raw`(?:can|may|must|should) [a-z ]{0,40}(?:once|after)`
const PRECEDES = String.raw`blocks?|(?:must (?:be )?(?:completed?|done|finish) )?before|阻塞|先于`

const OWN = new RegExp(
  String.raw`(?:(?:${DEPENDS})[\s:：]{0,3}|${FOLLOWS}[\s:：]{1,3}(?=\D))(${LIST})`,
  'gi',
)
const OWN_BLOCKS = new RegExp(String.raw`\bblocks[\s:：]{1,3}(?=\D)(${LIST})`, 'gi')
/**
 * A sentence that starts with task numbers and states their dependencies, as in "T004 blocks T007".
 */
const SENTENCE = new RegExp(
  String.raw`^[\s-]{0,12}(?:\[P\] )?(?:[^:：\d[]{1,80}[:：] ?)?(?:[\p{L} ]{1,30}[(（])?(?<subjects>${LIST})[)）]?(?: \([^()]{0,80}\))?\s?` +
    String.raw`(?:(?<precedes>${PRECEDES})|${DEPENDS}|${FOLLOWS}|${WAITS})[\s:：]{0,3}(?:[\p{L} ]{1,30}[(（])?(?<objects>${LIST})`,
  'iu',
)
const PARTS = new RegExp(
  String.raw`\([^()]*\)|(?<range>${RANGE_SIGN})?(?<reference>${REFERENCE})`,
  'gi',
)

/** Finds phrases such as "depends on T003" in the tasks, and "T004 blocks T007" anywhere. */
export function readStated(list: TaskList, sourceTasks: SourceTask[]): Stated {
  const stated: Stated = { needs: sourceTasks.map(() => new Set()), unknown: new Set() }
  const resolve = referenceResolver(sourceTasks, stated.unknown)
  // Expanding ranges can take quadratic space. Past this budget, the order of the list is used
  // instead.
  let budget = MAX_DEPENDENCIES / 4
  const link = (dependents: number[], needed: number[]): void => {
    budget -= (dependents.length + 1) * (needed.length + 1)
    if (budget < 0) return
    for (const dependent of dependents) {
      for (const index of needed) if (index !== dependent) stated.needs[dependent]?.add(index)
    }
  }

  const prose = list.nodes.flatMap((node) => (isEntry(node) ? node.details : node.intro))
  for (const line of sentencesOf(prose)) {
    const { subjects, objects, precedes } = SENTENCE.exec(line)?.groups ?? {}
    if (subjects === undefined || objects === undefined || budget < 0) continue
    if (precedes) link(resolve(objects), resolve(subjects))
    else link(resolve(subjects), resolve(objects))
  }
  for (const [index, { lead, group, entries }] of sourceTasks.entries()) {
    const texts = entries.flatMap(({ text, details }) => [`- [ ] ${text}`, ...details])
    const intro = lead ? [] : [`- ${group.title}`, ...group.intro]
    for (const line of sentencesOf([...intro, ...texts]).filter((each) => !SENTENCE.test(each))) {
      for (const [, references = ''] of line.matchAll(OWN)) {
        if (budget >= 0) link([index], resolve(references))
      }
      for (const [, references = ''] of line.matchAll(OWN_BLOCKS)) {
        if (budget >= 0) link(resolve(references), [index])
      }
    }
  }
  return stated
}

function sentencesOf(lines: string[]): string[] {
  return scanLines(['', ...lines].join('\n')).lines.flatMap(({ content }) =>
    content.replace(/[*`_]/g, '').split(/[.;] |[。；]/),
  )
}

function referenceResolver(
  sourceTasks: SourceTask[],
  unknown: Set<string>,
): (references: string) => number[] {
  const indexes = new Map<string, number | null>()
  for (const [index, { label, entries }] of sourceTasks.entries()) {
    // If numbering restarts under each heading, a number is ambiguous and identifies no task.
    for (const key of new Set([label, ...entries.map((entry) => entry.label)].map(keyOf))) {
      if (key !== '') indexes.set(key, indexes.has(key) ? null : index)
    }
  }
  const prefixes = new Set([...indexes.keys()].map(prefixOf))

  return (references) => {
    const found = new Set<number>()
    let previous: number | undefined
    for (const { groups } of references.matchAll(PARTS)) {
      if (groups?.reference === undefined) continue
      const key = keyOf(groups.reference)
      const index = indexes.get(key) ?? undefined
      if (index === undefined) {
        if (prefixes.has(prefixOf(key))) unknown.add(groups.reference)
      } else {
        const first = groups.range && previous !== undefined ? Math.min(previous, index) : index
        for (let each = first; each <= index; each++) found.add(each)
      }
      previous = index
    }
    return [...found]
  }
}

function keyOf(reference = ''): string {
  return reference
    .toLowerCase()
    .replace(/^(?:tasks?|任务)\s?/, '')
    .replace(/^([a-z]*)-?0+(?=\d)/, '$1')
}

function prefixOf(key: string): string {
  return key.replace(/[^a-z].*/, '')
}
