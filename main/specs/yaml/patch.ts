import { isDeepStrictEqual } from 'node:util'
import {
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  parseDocument,
  type Document,
  type Pair,
  type YAMLMap,
} from 'yaml'
import { Findings } from '../findings'
import { applySplices, insertion, lineEndOf, type Splice } from '../splice'
import { parseYaml } from './parse'

type Scalar = string | number | boolean
type Value = Scalar | string[]

/** Keys to set, at any depth. Null removes a key. */
export interface Patch {
  [key: string]: Value | null | undefined | Patch
}

const STEP = '  '

/**
 * Patches the block map that is the whole text, or the one item of its list, and changes no other
 * byte. The text must end with a line end. Gives undefined for YAML that cannot be spliced.
 */
export function spliceYaml(text: string, patch: Patch, lineEnd: string): string | undefined {
  const document = parseDocument(text, { logLevel: 'silent' })
  const map = mapOf(document)
  if (!map || document.errors.length > 0) return undefined
  const splices = mapSplices(text, map, patch, lineEnd)
  if (!splices) return undefined
  const result = applySplices(text, splices)
  if (result === text) return text

  // YAML has many more forms than the splices know, so the result is checked and not trusted.
  const reread = parseDocument(result, { logLevel: 'silent' })
  patchNode(document, map, patch)
  const isRight = reread.errors.length === 0 && isDeepStrictEqual(reread.toJS(), document.toJS())
  return isRight ? result : undefined
}

/** Patches a parsed map of any style. Printing it keeps comments and order, but not spacing. */
export function patchNode(document: Document, map: YAMLMap, patch: Patch): void {
  for (const [key, value] of Object.entries(patch)) {
    if (value === undefined) continue
    const child = map.get(key, true)
    if (value === null) map.delete(key)
    else if (Array.isArray(value)) map.set(key, document.createNode(value))
    else if (isValue(value)) map.set(key, value)
    else if (isMap(child)) patchNode(document, child, value)
    else if (hasValues(value)) map.set(key, patchedEmptyMap(document, value))
  }
}

export function patchedEmptyMap(document: Document, patch: Patch): YAMLMap {
  const map = document.createNode({})
  patchNode(document, map, patch)
  return map
}

/** The lines of a new block map. */
export function formatMap(patch: Patch, indent = ''): string[] {
  return Object.entries(patch).flatMap(([key, value]) => {
    if (value === null || value === undefined) return []
    const label = `${indent}${formatScalar(key)}:`
    if (isValue(value)) return [`${label} ${formatValue(value)}`]
    return hasValues(value) ? [label, ...formatMap(value, indent + STEP)] : []
  })
}

/** Where the line after a node's last value starts. Comments further down are not the node's. */
export function lineAfter(text: string, node: unknown): number {
  return text.indexOf('\n', valueEnd(text, node)) + 1
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1
}

/** Removes a value such as `[]` or `null`, so that lines can be nested under its key. */
export function clearValue(text: string, pair: Pair): Splice {
  const start = text.indexOf(':', valueEnd(text, pair.key)) + 1
  return { start, end: Math.max(start, valueEnd(text, pair)), text: '' }
}

function mapOf({ contents }: Document): YAMLMap | undefined {
  const node = isSeq(contents) ? contents.items[0] : contents
  return isMap(node) ? node : undefined
}

function mapSplices(text: string, map: YAMLMap, patch: Patch, lineEnd: string): Splice[] | null {
  if (map.flow) return null
  const firstKey = startOf(map.items[0]?.key)
  const indent = ' '.repeat(firstKey - lineStart(text, firstKey))
  const linesAfter = (node: unknown, lines: string[]): Splice =>
    insertion(lineAfter(text, node), lines.map((line) => line + lineEnd).join(''))

  const splices: Splice[] = []
  const added: Patch = {}
  for (const [key, value] of Object.entries(patch)) {
    if (value === undefined) continue
    const pair = map.items.find((item) => isScalar(item.key) && item.key.value === key)
    if (!pair) {
      added[key] = value
    } else if (value === null) {
      splices.push(removal(text, pair))
    } else if (isValue(value)) {
      splices.push(...(additions(text, pair, value, lineEnd) ?? replacement(text, pair, value)))
    } else if (isMap(pair.value) && pair.value.items.length > 0) {
      const nested = mapSplices(text, pair.value, value, lineEnd)
      if (!nested) return null
      splices.push(...nested)
    } else if (hasValues(value)) {
      splices.push(clearValue(text, pair), linesAfter(pair, formatMap(value, indent + STEP)))
    }
  }
  return [...splices, linesAfter(map, formatMap(added, indent))]
}

/** A list that only grows gets its new items at its end, in its own style. */
function additions(text: string, pair: Pair, value: Value, lineEnd: string): Splice[] | undefined {
  const list = pair.value
  if (!Array.isArray(value) || !isSeq(list) || list.items.length === 0) return undefined
  if (!list.items.every((item, index) => isScalar(item) && item.value === value[index]))
    return undefined
  const added = value.slice(list.items.length).map(formatScalar)
  const last = list.items.at(-1)
  if (list.flow) return [insertion(valueEnd(text, last), added.map((item) => `, ${item}`).join(''))]
  const dash = text.slice(lineStart(text, startOf(last)), startOf(last))
  return [insertion(lineAfter(text, last), added.map((item) => dash + item + lineEnd).join(''))]
}

function replacement(text: string, pair: Pair, value: Value): Splice[] {
  const old = pair.value
  if (isScalar(old) && old.value === value) return []
  const written = formatValue(value)
  if (isScalar(old) && !isEmpty(old)) {
    return [{ start: startOf(old), end: valueEnd(text, old), text: written }]
  }
  return [{ ...clearValue(text, pair), text: ` ${written}` }]
}

/** The whole line goes, unless it also holds a list's dash or a comment. */
function removal(text: string, pair: Pair): Splice {
  const start = startOf(pair.key)
  const end = Math.max(clearValue(text, pair).end, start)
  const line = { start: lineStart(text, start), end: lineAfter(text, pair), text: '' }
  const after = text.slice(end, line.end)
  if (after.trim() !== '') return { start, end: end + after.indexOf('#'), text: '' }
  return text.slice(line.start, start).trim() === '' ? line : { start, end, text: '' }
}

function startOf(node: unknown): number {
  return isNode(node) ? (node.range?.[0] ?? 0) : 0
}

function isEmpty(node: unknown): boolean {
  return !isNode(node) || node.range?.[0] === node.range?.[1]
}

function valueEnd(text: string, node: unknown): number {
  if (isPair(node)) return valueEnd(text, isEmpty(node.value) ? node.key : node.value)
  if (isCollection(node) && !node.flow) return valueEnd(text, node.items.at(-1))
  let end = isNode(node) ? (node.range?.[1] ?? 0) : 0
  // A block scalar's range takes in the line ends after it.
  while (/\s/.test(text.charAt(end - 1))) end--
  return end
}

function hasValues(patch: Patch): boolean {
  return formatMap(patch).length > 0
}

function isValue(value: Value | Patch): value is Value {
  return typeof value !== 'object' || Array.isArray(value)
}

function formatValue(value: Value): string {
  return Array.isArray(value) ? `[${value.map(formatScalar).join(', ')}]` : formatScalar(value)
}

/** Only plain words go without quotes, so that no version of YAML reads another type. */
function formatScalar(value: Scalar): string {
  if (typeof value !== 'string') return String(value)
  const isWord =
    /^[a-z][a-zA-Z_-]*$/.test(value) && !/^(true|false|null|yes|no|on|off|y|n)$/i.test(value)
  return isWord ? value : JSON.stringify(value)
}

/** Sets keys in a whole file. It splices where it can, and else prints the file anew with its comments and order. */
export function patchYaml(written: string, patch: Patch, file: string): string {
  const lineEnd = lineEndOf(written)
  const text = written === '' || written.endsWith('\n') ? written : written + lineEnd
  const { document } = parseYaml(text, new Findings(file))
  if (!isMap(document.contents)) return text + formatMap(patch).join(lineEnd) + lineEnd

  const spliced = spliceYaml(text, patch, lineEnd)
  if (spliced !== undefined) return spliced
  patchNode(document, document.contents, patch)
  return document.toString({ lineWidth: 0 }).replace(/\r?\n/g, lineEnd)
}
