import { insertion, type Splice } from '../../splice'
import { withoutMarkup } from '../markdown/inline'
import type { Task } from '../model'
import { cellText, nameText, withoutBreaks } from '../one-line'
import { cellOf } from '../overview'
import { WORDS } from '../render'
import { writeNames, type Mention } from '../requirement-mentions'
import type { Section } from '../section'
import { withSection } from './sections'
import { isBlank, removal, type PlanSource } from './source'

/** Changes the name wherever the task has it: in its heading, its row, or both. */
export function setName(plan: PlanSource, task: Task, name: string): PlanSource {
  if (name === task.name) return plan
  const { row, section } = plan.task(task.id)
  const cells = (['name', 'task', 'summary'] as const).flatMap((column) => {
    const cell = cellOf(row, column)
    const holdsName = cell && task.name !== task.id && withoutMarkup(cell.text) === task.name
    return holdsName ? [{ ...cell, text: cellText(name) }] : []
  })
  const renamed = plan.with(cells)
  if (cells.length > 0 && !section?.name) return renamed
  const [source, own] = withSection(renamed, task.id)
  return source.with([headingName(own, nameText(name))])
}

function headingName({ heading }: Section, name: string): Splice {
  const { line, text, id } = heading
  const start = line.start + line.content.indexOf(text, line.content.indexOf('#') + heading.level)
  const end = start + text.length
  if (heading.name === '')
    return insertion(end, /[-—–－:：|｜·]$/.test(text) ? ` ${name}` : ` - ${name}`)
  const afterId = text.indexOf(id) + id.length
  const old = [nameText(heading.name), heading.name].find((each) => text.includes(each, afterId))
  if (old === undefined || !heading.setOff) {
    const decoration = /^[*`\]】]*/.exec(text.slice(afterId))?.[0] ?? ''
    return { start: start + afterId + decoration.length, end, text: ` - ${name}` }
  }
  const at = start + text.lastIndexOf(old)
  return { start: at, end: at + old.length, text: name }
}

export function setChoice(
  plan: PlanSource,
  task: Task,
  field: 'profile' | 'agent',
  name: string | null,
): PlanSource {
  if (name === task[field]) return plan
  const { row, section } = plan.task(task.id)
  const text = name === null ? '-' : cellText(name)
  const places = [cellOf(row, field), section?.fields[field]].filter((span) => !!span)
  if (places.length > 0) return plan.with(places.map((span) => ({ ...span, text })))
  return addField(plan, task.id, WORDS[plan.language][field], text)
}

/** Names that stay keep their places, and new ones join the first line or list that there is. */
export function setRequirements(plan: PlanSource, task: Task, names: string[]): PlanSource {
  const wanted = new Set(names.map(withoutBreaks).filter((name) => name !== ''))
  const present = new Set(task.requirements)
  const added = [...wanted].filter((name) => !present.has(name))
  const mentions = plan.task(task.id).section?.mentions ?? []
  const home = mentions.find(({ form }) => form === 'line' || form === 'bullet')

  const splices = mentions.flatMap((mention, index): Splice[] => {
    if (mention.form === 'label') {
      const isEmptied = wanted.size === 0 && mentions[index + 1]?.form === 'bullet'
      return isEmptied ? [removal(mention.line)] : []
    }
    const kept = mention.names.filter((name) => wanted.has(name))
    const joining = mention === home ? added : []
    if (kept.length === mention.names.length && joining.length === 0) return []
    return [rewriteMention(plan, mention, kept, joining)]
  })
  const source = plan.with(splices)
  if (home || added.length === 0) return source
  return addField(source, task.id, WORDS[plan.language].requirements, writeNames(added))
}

function rewriteMention(
  source: PlanSource,
  mention: Mention,
  kept: string[],
  added: string[],
): Splice {
  const { form, line, value, start } = mention
  if (kept.length + added.length === 0) {
    const end = line.start + line.content.trimEnd().length
    return form === 'clause' ? { start, end, text: '' } : removal(line)
  }
  if (form === 'bullet' && kept.length === mention.names.length) {
    const bullet = line.content.slice(0, value.start - line.start)
    const bullets = added.map((name) => bullet + writeNames([name]))
    return source.below(line, bullets)
  }
  const separator = /[,;，；、] ?/.exec(value.text.replace(/`[^`]*`/g, ''))?.[0]
  if (kept.length > 0 && kept.length === mention.names.length) {
    return insertion(value.end, (separator ?? ', ') + writeNames(added, separator))
  }
  return { ...value, text: writeNames([...kept, ...added], separator) }
}

function addField(plan: PlanSource, id: string, label: string, value: string): PlanSource {
  const [source, { heading, body }] = withSection(plan, id)
  const isSpaced = !body[0] || isBlank(body[0])
  return source.with([
    source.below(heading.line, [...(isSpaced ? [''] : []), `**${label}**: ${value}`]),
  ])
}
