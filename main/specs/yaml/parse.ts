import {
  Composer,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
  type CST,
  type Document,
  type Pair,
  type YAMLMap,
} from 'yaml'
import { msg, type Message } from '#contract/message'
import { errorMessage, explained } from '../../system/problem'
import { quote, type Findings } from '../findings'
import { MAX_YAML_ALIASED_VALUES, MAX_YAML_ALIASES, MAX_YAML_DEPTH } from '../limits'

export interface ParsedYaml {
  document: Document
  /** Without the keys that have no value, which count as absent. */
  value: unknown
  hasAliases: boolean
  /** The line of a key, or of the nearest key above it that is written. */
  lineOf(path: PropertyKey[]): number
}

type LineAt = (offset: number) => number

/** Causes that are hard to see in an editor, and that the library's messages do not name. */
const COMMON_MISTAKES: [RegExp, Message][] = [
  [/^ *\t/, msg('yaml.indentWithSpaces')],
  [/^\s*```/, msg('yaml.removeFence')],
  [/[\u00a0\u3000]/, msg('yaml.replaceSpaces')],
  [/^[^:]*：/, msg('yaml.asciiColon')],
]
const GENERAL_REMEDY = msg('yaml.checkSyntax')

/** Parses a file that a person wrote, or throws its problems. */
export function parseYaml(text: string, findings: Findings): ParsedYaml {
  const counter = new LineCounter()
  // An error at the very end belongs to the last line that has text.
  const lastOffset = Math.max(text.trimEnd().length - 1, 0)
  const lineAt: LineAt = (offset) => counter.linePos(Math.min(offset, lastOffset)).line

  // The library's own check of repeated keys takes quadratic time.
  const composer = new Composer({ merge: true, uniqueKeys: false, logLevel: 'silent' })
  const [document, ...others] = composer.compose(tokenize(text, counter, findings), true)
  if (!document) throw new Error('The YAML composer returned no document.')
  reportSyntax(text, document, lineAt, findings)
  const second = others.find(({ contents }) => !isScalar(contents) || contents.value !== null)
  if (second) {
    findings.problem(lineAt(second.range[0]), explained('yaml.secondDocument'))
  }
  findings.throwIfProblems()

  const aliases = checkNodes(document, lineAt, findings)
  findings.throwIfProblems()
  return {
    document,
    value: withoutNulls(toValue(document, findings)) ?? {},
    hasAliases: aliases > 0,
    lineOf: (path) => lineAt(offsetOf(document, path)),
  }
}

/** Drives the parser by hand, to stop at absurd nesting before it exhausts time or the stack. */
function tokenize(text: string, counter: LineCounter, findings: Findings): CST.Token[] {
  const parser = new Parser(counter.addNewLine)
  const tokens: CST.Token[] = []
  counter.addNewLine(0)
  // The library does not take a lone CR for a line end.
  for (const lexeme of new Lexer().lex(text.replace(/\r(?!\n)/g, '\n'))) {
    tokens.push(...parser.next(lexeme))
    if (tokens.at(-1)?.type === 'error') break
    if (parser.stack.length > MAX_YAML_DEPTH) {
      throw findings.fatal(
        counter.linePos(parser.offset).line,
        explained('yaml.tooDeep', { limit: MAX_YAML_DEPTH }),
      )
    }
  }
  return [...tokens, ...parser.end()]
}

/** Reports only the first error, since later ones are mostly caused by it. */
function reportSyntax(text: string, document: Document, lineAt: LineAt, findings: Findings): void {
  const [error] = document.errors
  if (!error) return
  const line = lineAt(error.pos[0])
  const written = text.split(/\r\n|\n|\r/, line).at(-1) ?? ''
  findings.problem(
    line,
    msg('yaml.invalid', { why: error.message.slice(0, 200).replace(/\.$/, '') }),
    COMMON_MISTAKES.find(([slip]) => slip.test(written))?.[1] ?? GENERAL_REMEDY,
  )
}

/** Reports repeated keys and aliases that stand for too much. Returns the number of aliases. */
function checkNodes(document: Document, lineAt: LineAt, findings: Findings): number {
  const anchoredSizes = new Map<string, number>()
  let aliases = 0
  let aliasedValues = 0

  function sizeOf(node: unknown): number {
    if (!isNode(node)) return 0
    if (isAlias(node)) return sizeOfAlias(node.source, lineAt(node.range?.[0] ?? 0))
    // An alias inside its own anchor would expand for ever.
    if (node.anchor) anchoredSizes.set(node.anchor, Infinity)
    if (isMap(node)) reportRepeatedKeys(node, lineAt, findings)
    const children = isMap(node) ? node.items.flatMap(({ key, value }) => [key, value]) : []
    const size = (isSeq(node) ? node.items : children).reduce<number>(
      (sum, child) => sum + sizeOf(child),
      1,
    )
    if (node.anchor) anchoredSizes.set(node.anchor, size)
    return size
  }

  function sizeOfAlias(name: string, line: number): number {
    const size = anchoredSizes.get(name)
    if (size === undefined) {
      throw findings.fatal(line, explained('yaml.noAnchor', { alias: quote(`*${name}`) }))
    }
    aliases++
    aliasedValues += size
    if (aliases > MAX_YAML_ALIASES || aliasedValues > MAX_YAML_ALIASED_VALUES) {
      throw findings.fatal(line, explained('yaml.aliasesTooLarge'))
    }
    return size
  }

  sizeOf(document.contents)
  return aliases
}

function reportRepeatedKeys(map: YAMLMap, lineAt: LineAt, findings: Findings): void {
  const offsets = new Map<string, number>()
  for (const { key } of map.items) {
    if (!isScalar(key) || typeof key.value === 'symbol') continue
    const name = String(key.value)
    const offset = key.range?.[0] ?? 0
    const earlier = offsets.get(name)
    if (earlier === undefined) {
      offsets.set(name, offset)
    } else {
      const message = msg('yaml.duplicateKey', { name: quote(name), line: lineAt(earlier) })
      findings.problem(lineAt(offset), message, msg('file.keepOne'))
    }
  }
}

function toValue(document: Document, findings: Findings): unknown {
  try {
    return document.toJS({ maxAliasCount: -1 })
  } catch (error) {
    const message = msg('yaml.invalid', { why: errorMessage(error) })
    throw findings.fatal(1, message, msg('yaml.checkMergesAndTags'))
  }
}

function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.filter((item) => item !== null).map(withoutNulls)
  if (value === null || typeof value !== 'object' || value instanceof Date) return value
  const entries = Object.entries(value).filter(([, child]) => child !== null)
  return Object.fromEntries(entries.map(([key, child]) => [key, withoutNulls(child)]))
}

function offsetOf(document: Document, path: PropertyKey[]): number {
  let node: unknown = document.contents
  let offset = isNode(node) ? (node.range?.[0] ?? 0) : 0
  for (const step of path) {
    if (!isCollection(node)) break
    const pair = isMap(node) ? pairsByKey(node).get(String(step)) : undefined
    const marker = isSeq(node) ? node.items[Number(step)] : pair?.key
    if (!isNode(marker)) break
    offset = marker.range?.[0] ?? offset
    node = pair ? pair.value : marker
  }
  return offset
}

/** A key may be a whole list or map, which the library cannot always turn into text. */
export function keyText(key: unknown): string {
  return isCollection(key) ? '?' : String(key)
}

const pairIndexes = new WeakMap<YAMLMap, Map<string, Pair>>()

/**
 * Cached, so that locating a problem on each key of a long map does not search the map each time.
 */
function pairsByKey(map: YAMLMap): Map<string, Pair> {
  const index = pairIndexes.get(map) ?? new Map(map.items.map((pair) => [keyText(pair.key), pair]))
  pairIndexes.set(map, index)
  return index
}
