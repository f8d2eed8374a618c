import { scanLines, trimBlankLines } from '../plan/markdown/lines'
import { readMentions, requirementsIn } from '../plan/requirement-mentions'
import { isEntry, type Entry, type Group } from './entries'
import { isTop, type SourceTask } from './source-tasks'

/** Limits the total text that is added by copying phase introductions into their tasks. */
const MAX_REPEATED = 500_000
const MAX_CAPTION = 80
/** Such as "Validates: Requirements 1.2, 3.1" or "(Req 4)". */
const NUMBERED_REQUIREMENTS =
  /(?:\b(?:requirements?|req)|需求)[\s:：*]{1,4}(\d[\d.]{0,12}(?:\s?[,，、]\s?\d[\d.]{0,12}){0,50})/gi

/** Each task's description: what its phase says, its boxes' details, and the notes next to it. */
export function describeTasks(sourceTasks: SourceTask[]): string[] {
  let repeated = 0
  return sourceTasks.map((sourceTask) => {
    const own = new Set(sourceTask.nodes)
    const context = phasesOf(sourceTask)
      .filter((group) => !own.has(group) && repeated < MAX_REPEATED)
      .map((group) => groupText(group, sourceTask))
    repeated += context.join('').length
    const texts = sourceTask.nodes.map((node) =>
      isEntry(node) ? entryText(node, sourceTask) : groupText(node, sourceTask),
    )
    return [...context, ...texts].filter((text) => text !== '').join('\n\n')
  })
}

export function requirementsOf({ entries, nodes }: SourceTask): string[] {
  const intros = nodes.flatMap((node) =>
    !isEntry(node) && node.hasBoxes && !isTop(node) ? node.intro : [],
  )
  const { lines } = scanLines(['', ...intros, ...entries.flatMap(linesOf)].join('\n'))
  const mentions = readMentions(lines)
  const read = new Set(mentions.map(({ line }) => line))
  const numbers = lines
    .filter((line) => !read.has(line))
    .flatMap(({ content }) => [...content.matchAll(NUMBERED_REQUIREMENTS)])
    .flatMap(([, list = '']) => list.match(/\d+(?:\.\d+)*/g) ?? [])
  return [...new Set([...requirementsIn(mentions), ...numbers])]
}

function linesOf({ text, details }: Entry): string[] {
  return [`- [ ] ${text}`, ...details]
}

function phasesOf({ group }: SourceTask): Group[] {
  const phases: Group[] = []
  for (let above: Group | undefined = group; above; above = above.parent) {
    if (!isTop(above)) phases.unshift(above)
  }
  return phases
}

function groupText(group: Group, sourceTask: SourceTask): string {
  const intro = trimBlankLines(group.intro).join('\n')
  const namesTheTask = !sourceTask.lead && group === sourceTask.group
  const hasCaption = group.title !== '' && !namesTheTask && !(isTop(group) && intro === '')
  return [hasCaption ? caption(group.title) : '', intro].filter((text) => text !== '').join('\n\n')
}

function entryText(entry: Entry, { lead }: SourceTask): string {
  const details = trimBlankLines(entry.details).join('\n')
  if (details === '' || entry === lead) return details
  const letters = [...entry.text]
  const short =
    letters.length > MAX_CAPTION ? `${letters.slice(0, MAX_CAPTION).join('')}…` : entry.text
  return `${caption(short)}\n\n${details}`
}

function caption(text: string): string {
  return `**${text.replaceAll('**', '').trim()}**`
}
