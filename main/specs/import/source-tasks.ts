import {
  hasId,
  hasWholeNumber,
  isEntry,
  type Entry,
  type Group,
  type ListFormat,
  type TaskList,
} from './entries'

/** The checkboxes of the source list that become one task. */
export interface SourceTask {
  /** The checkbox that gives the task its name. If undefined, the task is named after its group. */
  lead: Entry | undefined
  group: Group
  title: string
  /** Its number in the source list, such as `T007` or `2`. */
  label: string | undefined
  entries: Entry[]
  /** Its boxes, its sub-headings, and the sections without boxes that stand next to it. */
  nodes: (Group | Entry)[]
}

const HEADING_LABEL =
  /^(?:(?:task|step|任务|步骤)\s*)?(T?\d{1,4}(?:\.\d{1,4})*)(?:[.．、:：)）]|\s|$)/i

const PHASE_LABEL = /^(?:phase\s*(?:[\d.]+|N\b)|阶段\s*[\d.]+|第\s*\d+\s*阶段)/i

/** Groups the list's checkboxes into tasks, in the order of the list. `byStory` makes one of each phase or story. */
export function groupIntoTasks(
  { nodes }: TaskList,
  format: ListFormat,
  byStory = false,
): SourceTask[] {
  const sourceTasks: SourceTask[] = []
  const owners = new Map<Entry, SourceTask>()
  const shared = new Map<Group, SourceTask>()
  let waiting: Group[] = []

  const start = (sourceTask: Omit<SourceTask, 'entries' | 'nodes'>): SourceTask => {
    const started = { ...sourceTask, entries: [], nodes: [] }
    sourceTasks.push(started)
    return started
  }
  const ownerOf = (entry: Entry): SourceTask => {
    const parent = entry.parent && owners.get(entry.parent)
    if (parent) return parent
    const whole = entry.group.deferredBy ?? (byStory ? phaseOf(entry.group) : undefined)
    const group = whole ?? taskGroup(entry.group)
    const last = sourceTasks.at(-1)
    const story = byStory && isTop(group) ? storyOf(entry) : undefined
    if (story) {
      if (last?.title === `US${story}` && last.group === group) return last
      return start({ lead: undefined, group, title: `US${story}`, label: undefined })
    }
    if (last && isSiblingWithoutHeading(entry, last)) return last
    if ((!whole || isTop(whole)) && standsAlone(entry, format)) {
      return start({ lead: entry, group: entry.group, title: entry.text, label: entry.label })
    }
    // Only the latest task can be extended. Adding to an earlier one would reorder the checkboxes.
    if (last && last === shared.get(group)) return last
    const label = headingLabel(group)
    const sourceTask = start({ lead: undefined, group, title: group.title, label })
    shared.set(group, sourceTask)
    return sourceTask
  }

  for (const node of nodes) {
    if (!isEntry(node)) {
      const last = sourceTasks.at(-1)
      if (node.deferredBy && !node.hasBoxes) continue
      if (!node.hasBoxes && last) last.nodes.push(node)
      else waiting.push(node)
      continue
    }
    const sourceTask = ownerOf(node)
    owners.set(node, sourceTask)
    sourceTask.entries.push(node)
    for (const each of [...waiting, node]) sourceTask.nodes.push(each)
    waiting = []
  }
  return sourceTasks
}

export function withoutHeadingLabel(title: string): string {
  return title.replace(HEADING_LABEL, '').replace(PHASE_LABEL, '')
}

/** The outermost heading above a group, the title of the file aside. */
export function phaseOf(group: Group): Group {
  let phase = group
  while (phase.parent && !isTop(phase.parent) && !isTitle(phase.parent, phase)) phase = phase.parent
  return phase
}

/** A title may have a number in it, as in "Tasks: OAuth 2". */
function isTitle({ level, title }: Group, below: Group): boolean {
  return (level === 1 || PHASE_LABEL.test(below.title)) && !PHASE_LABEL.test(title)
}

/** The 2 of spec-kit's tag `[US2]`. */
export function storyOf({ text }: Entry): string | undefined {
  return /\[US-?(\d+)\]/i.exec(text)?.[1]
}

/** The top of the file and its title say nothing about which boxes belong together. */
export function isTop({ level, title }: Group): boolean {
  return (
    level === 0 ||
    (level === 1 && !/\d/.test(title)) ||
    /^(?:tasks|任务|任务列表|任务清单)$/i.test(title)
  )
}

function standsAlone(entry: Entry, format: ListFormat): boolean {
  if (format === 'spec-kit' && hasId(entry)) return true
  return isTop(entry.group) || (format === 'kiro' && hasWholeNumber(entry))
}

/** `2.1` and `2.2` form one task even if the list has no heading or checkbox for `2`. */
function isSiblingWithoutHeading({ label, group }: Entry, last: SourceTask): boolean {
  const major = (number = ''): string | undefined => /^(\d+)\./.exec(number)?.[1]
  const own = major(label)
  return isTop(group) && last.group === group && own !== undefined && own === major(last.label)
}

/** A plain heading below a numbered one, such as "Acceptance", is a part of that task. */
function taskGroup(group: Group): Group {
  let above: Group | undefined = group
  while (above && above.level > 1 && headingLabel(above) === undefined) above = above.parent
  return above && above.level > 1 ? above : group
}

function headingLabel({ title }: Group): string | undefined {
  return HEADING_LABEL.exec(title)?.[1]
}
