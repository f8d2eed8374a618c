import {
  isCurrentTitle,
  isPhaseColumn,
  isPhasesTitle,
  isPlanTitle,
  isStatusLabel,
  PHASE_WORDS,
  phaseNumber,
} from './labels'
import {
  labelledOn,
  withAncestors,
  listItems,
  outerItems,
  tablesOf,
  type ListItem,
  type Section,
} from './outline'
import { clausesOf, onlyStateIn, stateAfter, stateIn, stateOfMark, type State } from './state-words'

/** One place where a plan names a phase. The same phase may be in a table, a list and a heading. */
export interface Mention {
  /** Mentions with the same key are the same phase. */
  key: string
  form: 'heading' | 'item' | 'row'
  name: string
  /** The states given by status words or by its own checkbox, most reliable first. */
  stated: State[]
  /** The boxes under its heading, as ticked or not. */
  boxes: boolean[]
  /** It stands under a title such as "Phases". */
  isListed: boolean
}

/**
 * Finds numbered phases anywhere in the plan or, if there are none, the entries of a "Phases"
 * section.
 */
export function findMentions(all: Section[]): Mention[] {
  // "Current Phase" only points to one, unless the phases themselves stand under it.
  const pointers = all.filter((section) =>
    withAncestors(section).some(({ title }) => isCurrentTitle(title)),
  )
  const isPointer = new Set(pointers.length <= 2 ? pointers : [])
  const sections = all.filter((section) => !isPointer.has(section))
  const [phaseWord, stepWord] = PHASE_WORDS
  const ways = [
    () => numberedMentions(sections, phaseWord),
    () => listedMentions(sections, isPhasesTitle),
    () => sections.filter(hasPhaseTable).flatMap((each) => rowMentions(each, undefined, true)),
    () => numberedMentions(sections, stepWord),
  ]
  for (const way of ways) {
    const mentions = way()
    if (mentions.length > 0) return mentions
  }
  return boxedMentions(sections)
}

function numberedMentions(sections: Section[], word: RegExp): Mention[] {
  const numberOf = ({ title }: Section) => phaseNumber(title, word)
  // What stands under a phase is a part of it, even if it is numbered too. A file's title is no phase's heading.
  const isOnlyTitle = sections.filter(({ level }) => level === 1).length === 1
  const ownerOf = (section: Section) =>
    withAncestors(section).findLast((each) => numberOf(each) && !(isOnlyTitle && each.level === 1))
  const members = groupBy(sections, ownerOf)

  return sections.flatMap((section) => {
    const owner = ownerOf(section)
    if (owner)
      return owner === section
        ? headingMention(numberOf(section) ?? '', members.get(section) ?? [])
        : []
    const isListed = withAncestors(section).some(({ title }) => isPhasesTitle(title))
    const items = listItems(section).flatMap((item) => {
      const key = phaseNumber(item.text, word)
      return key ? { ...itemMention(key, item), isListed } : []
    })
    const keys = new Set(items.map(({ key }) => key))
    const outer = items.filter(
      ({ key }) => !key.includes('.') || !keys.has(key.split('.')[0] ?? ''),
    )
    return [...outer, ...rowMentions(section, word, isListed)]
  })
}

function listedMentions(sections: Section[], isTitle: (title: string) => boolean): Mention[] {
  const list = sections.find(({ title, level }) => level > 1 && isTitle(title))
  if (!list) return []
  const members = groupBy(sections, (section) =>
    withAncestors(section).find(({ parent }) => parent === list),
  )
  if (members.size > 0)
    return [...members.values()].map((parts, index) => headingMention(String(index), parts))
  const rows = rowMentions(list, undefined, true)
  return rows.length > 0
    ? rows
    : outerItems(list).map((item, index) => itemMention(String(index), item))
}

/**
 * If the plan never says "phase", its phases are the sections that have a status, or else its
 * checkboxes.
 */
function boxedMentions(sections: Section[]): Mention[] {
  const withStatus = sections.filter(
    (section) => section.level > 1 && statusOf(section) !== undefined,
  )
  if (withStatus.length > 1)
    return withStatus.map((section, index) => headingMention(String(index), [section]))
  return listedMentions(sections, isPlanTitle).filter(
    ({ stated, boxes }) => stated.length + boxes.length > 0,
  )
}

/** `parts` are the heading's own section and those nested in it. */
function headingMention(key: string, parts: Section[]): Mention {
  const [own, ...nested] = parts
  const { name, state } = stateAfter(own?.title ?? '')
  const nestedStates = nested.flatMap((part) => statusOf(part) ?? [])
  // A single status below a sub-heading belongs to the phase. Several statuses belong to its parts.
  const fromParts =
    nestedStates.length === 1 || nestedStates.every((each) => each === nestedStates[0])
      ? nestedStates[0]
      : 'in_progress'
  const marks = parts
    .flatMap(listItems)
    .flatMap(({ mark }) =>
      mark !== undefined && mark.length <= 1 ? (stateOfMark(mark) ?? []) : [],
    )
  return {
    key,
    form: 'heading',
    name,
    stated: [own && statusOf(own), state, fromParts]
      .filter((each) => each !== undefined)
      .slice(0, state ? 2 : 1),
    boxes: marks.map((mark) => mark === 'complete'),
    isListed: own !== undefined && withAncestors(own).some(({ title }) => isPhasesTitle(title)),
  }
}

function itemMention(key: string, { mark, text }: ListItem): Mention {
  const { name, state } = stateAfter(text)
  const marked = mark === undefined ? undefined : stateOfMark(mark)
  // A ticked box means done, whatever follows it. For an open box, a status word may give a more
  // exact state.
  const stated =
    marked === 'pending' && state === 'in_progress'
      ? state
      : (marked ?? state ?? stateAfterColon(text))
  return { key, form: 'item', name, stated: stated ? [stated] : [], boxes: [], isListed: true }
}

/** The first colon that a status follows. A later one belongs to a remark, as in "done, next: pending". */
function stateAfterColon(text: string): State | undefined {
  const values = text.split(/[:：]/).slice(1)
  const stated = values.map((value) => onlyStateIn(clausesOf(value)[0] ?? '')).find(Boolean)
  const value = /[:：]\s*([^:：]{1,15})$/.exec(text)?.[1]
  return (
    stated ?? (value && !/\s\p{L}+\s/u.test(value) ? stateAfter(`x (${value})`).state : undefined)
  )
}

/** Rows of tables with a status column. With no `word`, every row is a phase. */
function rowMentions(section: Section, word: RegExp | undefined, isListed: boolean): Mention[] {
  return tablesOf(section).flatMap(({ header, rows }) => {
    const status = header.findIndex(isStatusLabel)
    const phase = header.findIndex(isPhaseColumn)
    if (status === -1) return []
    const names = rows.map(
      (cells) =>
        cells[phase] ?? cells.find((cell, index) => index !== status && /\p{L}/u.test(cell)) ?? '',
    )
    const keyOf = (name: string) =>
      word &&
      (phaseNumber(name, word) ??
        (phase === -1 ? undefined : /^\d+(\.\d+)*[a-z]?\b/i.exec(name)?.[0].toLowerCase()))
    return rows.flatMap((cells, index) => {
      const name = names[index] ?? ''
      const key = word ? keyOf(name) : name
      const state = stateIn(cells[status] ?? '')
      const title = /^[\d.]+$/.test(name) ? `${name} ${cells[phase + 1] ?? ''}` : name
      const stated = state ? [state] : []
      return key ? { key, form: 'row' as const, name: title, stated, boxes: [], isListed } : []
    })
  })
}

function hasPhaseTable(section: Section): boolean {
  return tablesOf(section).some(({ header }) => header.some(isPhaseColumn))
}

function statusOf({ lines, title }: Section): State | undefined {
  const values = lines
    .flatMap((line) => labelledOn(line) ?? [])
    .filter(({ label }) => isStatusLabel(label))
  const [label = '', value = ''] = title.split(/[:：]/)
  return isStatusLabel(label)
    ? stateIn(value || (lines.find(({ content }) => content.trim())?.content ?? ''))
    : values.map(({ value }) => stateIn(value)).find(Boolean)
}

function groupBy(
  sections: Section[],
  ownerOf: (section: Section) => Section | undefined,
): Map<Section, Section[]> {
  const groups = new Map<Section, Section[]>()
  for (const section of sections) {
    const owner = ownerOf(section)
    if (!owner) continue
    const group = groups.get(owner) ?? []
    group.push(section)
    groups.set(owner, group)
  }
  return groups
}
