import {
  isMap,
  isScalar,
  isSeq,
  parseDocument,
  visit,
  YAMLSeq,
  type Document,
  type Pair,
  type YAMLMap,
} from 'yaml'
import { applySplices, insertion, lineEndOf } from './splice'
import type { ParsedYaml } from './yaml/parse'
import {
  clearValue,
  formatMap,
  lineAfter,
  lineStart,
  patchedEmptyMap,
  patchNode,
  spliceYaml,
  type Patch,
} from './yaml/patch'

export type TaskPatch = { id: string } & Patch

/**
 * A `status.yaml` split into pieces, so that an update parses only the piece that it changes. With
 * thousands of tasks, parsing the whole file takes most of a second.
 */
export interface StatusPieces {
  /** The file without the entries of its `tasks` list. */
  outline: string
  entries: { id: string; text: string }[]
  /** What stands before an entry's first key, such as `  - `. */
  dash: string
  lineEnd: string
  endsWithLineEnd: boolean
}

/** Undefined for a file in flow style or with aliases, whose pieces would not stand alone. */
export function cutStatus(written: string, yaml: ParsedYaml): StatusPieces | undefined {
  const { document } = yaml
  if (yaml.hasAliases || !isMap(document.contents) || document.contents.flow) return undefined
  if (/\r(?!\n)/.test(written)) return undefined
  const lineEnd = lineEndOf(written)
  const endsWithLineEnd = written.endsWith('\n')
  const text = endsWithLineEnd ? written : written + lineEnd
  const pair = tasksPair(document)
  const list = pair?.value
  if (!isSeq(list) || list.items.length === 0) {
    return { outline: text, entries: [], dash: '  - ', lineEnd, endsWithLineEnd }
  }
  if (list.flow || !list.items.every(isMap)) return undefined

  const start = lineAfter(text, pair?.key)
  let end = start
  const entries = list.items.map((item) => {
    const entry = { id: idOf(item), text: text.slice(end, lineAfter(text, item)) }
    end += entry.text.length
    return entry
  })
  const firstDash = list.range?.[0] ?? 0
  const dash = `${' '.repeat(firstDash - lineStart(text, firstDash))}- `
  const outline = text.slice(0, start) + text.slice(end)
  return { outline, entries, dash, lineEnd, endsWithLineEnd }
}

/** Undefined if a piece cannot be spliced. */
export function patchPieces(
  pieces: StatusPieces,
  patch: Patch,
  tasks: TaskPatch[],
): StatusPieces | undefined {
  const { lineEnd, dash } = pieces
  const outline = spliceYaml(pieces.outline, patch, lineEnd)
  if (outline === undefined) return undefined
  const entries = [...pieces.entries]
  const places = new Map(entries.map(({ id }, index) => [id, index]))

  for (const { id, ...fields } of tasks) {
    const place = places.get(id) ?? entries.length
    const entry = entries[place]
    const text = entry
      ? spliceYaml(entry.text, fields, lineEnd)
      : formatEntry({ id, ...fields }, dash, lineEnd)
    if (text === undefined) return undefined
    entries[place] = { id, text }
    places.set(id, place)
  }
  return { ...pieces, outline, entries }
}

export function joinPieces({ outline, entries, lineEnd, endsWithLineEnd }: StatusPieces): string {
  const list = entries.map(({ text }) => text).join('')
  const text = list === '' ? outline : withTasks(outline, list, lineEnd)
  return endsWithLineEnd ? text : text.replace(/\r?\n$/, '')
}

/** For a file that cannot be spliced. Its comments, order and keys survive, but not its spacing. */
export function reprintStatus(
  written: string,
  { document }: ParsedYaml,
  patch: Patch,
  tasks: TaskPatch[],
): string {
  // With aliases written out, an edit in one place cannot show up in another.
  visit(document, { Alias: (_, alias) => document.createNode<unknown>(alias.toJS(document)) })
  const root = isMap(document.contents) ? document.contents : patchedEmptyMap(document, {})
  document.contents = root
  patchNode(document, root, patch)

  const existing = root.get('tasks', true)
  const list: YAMLSeq = isSeq(existing) ? existing : new YAMLSeq()
  const entries = new Map<string, YAMLMap>()
  for (const item of list.items) if (isMap(item)) entries.set(idOf(item), item)
  for (const { id, ...fields } of tasks) {
    const entry = entries.get(id) ?? patchedEmptyMap(document, { id })
    if (!entries.has(id)) list.items.push(entry)
    entries.set(id, entry)
    patchNode(document, entry, fields)
  }
  if (tasks.length > 0) root.set('tasks', list)
  return document.toString({ lineWidth: 0 }).replace(/\r?\n/g, lineEndOf(written))
}

function withTasks(outline: string, list: string, lineEnd: string): string {
  const document = parseDocument(outline, { logLevel: 'silent' })
  const pair = tasksPair(document)
  if (pair) {
    const splices = [clearValue(outline, pair), insertion(lineAfter(outline, pair), list)]
    return applySplices(outline, splices)
  }
  const indent = /^ */.exec(outline.slice(lineStart(outline, document.contents?.range[0] ?? 0)))
  const block = `${indent?.[0] ?? ''}tasks:${lineEnd}${list}`
  return applySplices(outline, [insertion(lineAfter(outline, document.contents), block)])
}

function formatEntry(fields: Patch, dash: string, lineEnd: string): string {
  const indent = ' '.repeat(dash.length)
  const lines = formatMap(fields).map((line, index) => (index === 0 ? dash : indent) + line)
  return lines.join(lineEnd) + lineEnd
}

function tasksPair({ contents }: Document): Pair | undefined {
  if (!isMap(contents)) return undefined
  return contents.items.find(({ key }) => isScalar(key) && key.value === 'tasks')
}

/** As written, since YAML takes an id such as `01` for the number 1. */
function idOf(entry: unknown): string {
  const id = isMap(entry) ? entry.get('id', true) : undefined
  return isScalar(id) ? (id.source ?? String(id.value)) : ''
}
