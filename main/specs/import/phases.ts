// Reads what a list says about whole phases and user stories, such as "US2 can run beside US1".
import { withoutNotes } from '../plan/markdown/inline'
import { scanLines } from '../plan/markdown/lines'
import { isEntry, type Group, type TaskList } from './entries'
import { withoutImplied, type Lanes } from './order'
import { phaseOf, storyOf, type SourceTask } from './source-tasks'

/** Every pair of phases is compared. */
const MAX_PHASES = 100
const MAX_LINE = 1_000

const NUMBERS = String.raw`\d+(?:\.\d+)?(?:\s?(?:[-–,/&、和]|, and|and|to|through)\s?\d+(?:\.\d+)?(?![\d.]*\w))*\+?`
const REFERENCE = new RegExp(
  String.raw`(?:\bUS-?|\b(?:user )?stor(?:y|ies) |用户故事\s?)(?<story>${NUMBERS})|(?:\bphases? |阶段\s?|第\s?(?=[\d\s.、-]+阶段))(?<phase>${NUMBERS})|\b(?<task>T\d{2,6})`,
  'gi',
)
/** "US1–US4" is "US1–4". */
const REPEATED_WORD = /(\d)([-–]| to | through )(?:US-?|phase |(?:user )?story )(?=\d)/gi
const ABOUT_ORDER =
  /dependenc|execution order|parallel (?:opportunit|execution)|依赖|并行机会|执行顺序/i
const OWN_NEEDS = /^\W*(?:depends on|dependenc(?:y|ies)|prerequisites?|依赖|前置)/i
const SHARED = /foundation|set-?up|polish|cross-cutting|基础|完善/i
const PARALLEL = /parallel|concurrent|alongside|simultaneous|independent(?!ly)|并行|独立(?!测试)/i
const NOT_PARALLEL =
  /(?:\bnot|n't|cannot|\bnever)\b[\w ]{0,20}(?:parallel|independent)|(?:不能|不可|无法)并行/i
const OPTIONAL =
  /\bmay (?:integrate|reuse|use)|\b(?:no|not|without) (?:\w+ )?depend|\bbest if|\bor sequential|无.{0,6}依赖|不依赖|可能/i
const REQUIRED = /\b(?:depends?|after|once|requires?|needs?)\b|依赖|需要/i
const CLAUSE_END = /\s[-–—]\s|[;；，。()（）]|\.\s|,?\s(?:but|though|while)\s/

interface Phase {
  group: Group
  number: string | undefined
  stories: string[]
  labels: Set<string | undefined>
  /** The list says what it needs, so it need not wait for the other stories. */
  isFree: boolean
  needs: Set<number>
  beside: Set<number>
}

/** Which phases wait for which. Undefined unless the list lets some of them run side by side. */
export function readLanes(list: TaskList, sourceTasks: SourceTask[]): Lanes | undefined {
  const phases: Phase[] = []
  const laneOf = sourceTasks.map((sourceTask) => {
    const group = phaseOf(sourceTask.group)
    if (phases.at(-1)?.group !== group) phases.push(newPhase(group))
    for (const { label } of sourceTask.entries) phases.at(-1)?.labels.add(label)
    return phases.length - 1
  })
  if (phases.length > MAX_PHASES) return undefined
  for (const [lane, phase] of phases.entries()) {
    const tags = sourceTasks
      .filter((_, index) => laneOf[index] === lane)
      .flatMap(({ entries }) => entries.map(storyOf))
    const [tag] = tags
    if (
      phase.stories.length === 0 &&
      tag &&
      tags.every((each) => each === tag) &&
      !SHARED.test(phase.group.title)
    )
      phase.stories = [tag]
  }

  for (const group of list.nodes.flatMap((node) => (isEntry(node) ? [] : node))) {
    const own = phases.findIndex((phase) => phase.group === group)
    const isAboutOrder =
      !group.hasBoxes &&
      [group, group.parent].some((each) => each && each.level > 1 && ABOUT_ORDER.test(each.title))
    for (const { raw, fenced } of scanLines(['', ...group.intro].join('\n')).lines) {
      const line = raw.slice(0, MAX_LINE).replace(/[*`_]/g, '')
      if (own !== -1 && OWN_NEEDS.test(line)) readStatement([own], line, phases)
      else if (isAboutOrder) readLine(line, fenced, phases)
    }
  }

  const needs = phases.map((phase, lane) => {
    const waitsFor = (other: Phase, index: number) =>
      phase.needs.has(index) ||
      !(phase.beside.has(index) || (phase.isFree && isStory(phase) && isStory(other)))
    return new Set(
      phases.slice(0, lane).flatMap((other, index) => (waitsFor(other, index) ? index : [])),
    )
  })
  const isSequential = needs.every((needed, lane) => lane === 0 || needed.has(lane - 1))
  return isSequential ? undefined : { laneOf, needs: withoutImplied(needs) }
}

function newPhase(group: Group): Phase {
  const references = [...group.title.matchAll(REFERENCE)].map(({ groups }) => groups ?? {})
  const stories = references.flatMap(({ story }) => (story ? expand(story) : []))
  return {
    group,
    number: references.find(({ phase }) => phase)?.phase?.match(/[\d.]+/)?.[0],
    stories: SHARED.test(group.title.split(/\bUS-?\d|story|故事/i, 1).join('')) ? [] : stories,
    labels: new Set(),
    isFree: false,
    needs: new Set(),
    beside: new Set(),
  }
}

const isStory = ({ stories }: Phase) => stories.length > 0

function readLine(line: string, isDrawing: boolean, phases: Phase[]): void {
  const links = line.split(/→|-+>|─+[>▶►]/).map((part) => lanesIn(part, phases))
  if (
    links.filter((lanes) => lanes.length > 0).length > (isDrawing ? 1 : 2) &&
    !OPTIONAL.test(line)
  ) {
    let previous: number[] = []
    for (const lanes of links.filter((each) => each.length > 0)) {
      order(previous, lanes, phases)
      previous = lanes
    }
    return
  }
  if (isDrawing) return

  const verb = line.search(
    /[:：→]|->|\b(?:can|may|must|should|is|are|has|have|depends?|requires?|needs?|blocks?|blocked|independent|builds?|extends?|follows?)\b|依赖|可以?|完成/i,
  )
  const [subject, rest] = verb === -1 ? ['', line] : [line.slice(0, verb), line.slice(verb)]
  // A line that starts with tasks is about those, whichever story it goes on to name.
  if (/\bT\d{2}/.test(withoutNotes(subject)) || /\b(?:tests|models|tasks)\b|任务/i.test(subject))
    return
  const subjects = lanesIn(subject, phases)
  const isGeneral =
    /\bstories\b(?! \d)|(?:所有|各|不同)的?(?:用户)?故事/i.test(line) &&
    lanesIn(line, phases).every((lane) => subjects.includes(lane) || !phases[lane]?.stories.length)
  if (isGeneral && PARALLEL.test(line) && !NOT_PARALLEL.test(line) && !/within|内/i.test(line))
    for (const phase of phases) phase.isFree = true
  readStatement(subjects, rest, phases)
}

/** Any other phase that a statement names is ordered with its subject, unless the clause says otherwise. */
function readStatement(subjects: number[], statement: string, phases: Phase[]): void {
  const [only] = subjects.length === 1 ? subjects.map((lane) => phases[lane]) : []
  if (
    only &&
    /depend|blocked|start|after|once|requires?|none|independent|→|->|依赖|开始|无/i.test(statement)
  )
    only.isFree = true
  if (
    only &&
    /\ball (?:\w+ ){0,2}stories|(?:previous|earlier|preceding) stor|所有.{0,4}故事/i.test(
      statement,
    ) &&
    !OPTIONAL.test(statement)
  )
    order(
      [...phases.keys()].filter((lane) => lane < (subjects[0] ?? 0)),
      subjects,
      phases,
    )

  for (const [place, clause] of statement.split(CLAUSE_END).entries()) {
    if (OPTIONAL.test(clause)) continue
    const parallel = NOT_PARALLEL.test(clause) ? -1 : clause.search(PARALLEL)
    if (parallel === -1) {
      order(subjects, lanesIn(clause, phases), phases)
      if (NOT_PARALLEL.test(clause)) order(subjects, subjects, phases)
      continue
    }
    // As in "depends on US1 and can run in parallel with US3", or "in parallel with US3 after US1".
    const required = clause.search(REQUIRED)
    const end = required < parallel ? parallel : clause.length
    const needed = required === -1 ? '' : clause.slice(required, end)
    order(subjects, lanesIn(needed, phases), phases)
    const others = lanesIn(clause.replace(needed, ' '), phases, { withTasks: false })
    // "Tests can run in parallel" is about the tasks inside each phase.
    const together =
      place === 0 && !/\b(?:tests|tasks)\b|任务/i.test(clause) ? [...subjects, ...others] : others
    for (const lane of [...subjects, ...others])
      for (const other of subjects.includes(lane) ? together : subjects)
        phases[lane]?.beside.add(other)
  }
}

/** Of two phases that depend on each other in either direction, the later one in the list waits. */
function order(some: number[], others: number[], phases: Phase[]): void {
  for (const one of some) {
    for (const other of others)
      if (one !== other) phases[Math.max(one, other)]?.needs.add(Math.min(one, other))
  }
}

function lanesIn(text: string, phases: Phase[], { withTasks } = { withTasks: true }): number[] {
  const lanes = [...text.replace(REPEATED_WORD, '$1$2').matchAll(REFERENCE)].flatMap(
    ({ groups: { story, phase, task } = {} }) => {
      const numbers = expand(story ?? phase ?? '')
      const isMeant = ({ stories, number = '', labels }: Phase) => {
        if (task) return withTasks && labels.has(task)
        return (story ? stories : [number]).some((each) => numbers.includes(each))
      }
      return phases.flatMap((each, lane) => (isMeant(each) ? lane : []))
    },
  )
  return [...new Set(lanes)]
}

/** "3-5, 7" gives 3, 4, 5 and 7. "3+" names no phase in particular. */
function expand(numbers: string): string[] {
  if (numbers.endsWith('+')) return []
  return [...numbers.matchAll(/(\d{1,2})\s?(?:[-–]|to|through)\s?(\d{1,2})|[\d.]+/g)].flatMap(
    ([one, from, to]) =>
      from && to ? Array.from({ length: +to - +from + 1 }, (_, step) => String(+from + step)) : one,
  )
}
