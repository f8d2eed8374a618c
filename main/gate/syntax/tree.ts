import type { TreeCursor } from 'web-tree-sitter'
import { parserFor } from './grammars'
import type { Language } from './languages'

/** Longer or deeper than this, a file was generated or minified. */
const MAX_LENGTH = 2_000_000
const MAX_DEPTH = 500

/** A copy of a tree-sitter node. It needs no freeing, and finds its parent without a search from the root. */
export class SyntaxNode {
  readonly type: string
  readonly isNamed: boolean
  /** Its role in its parent, such as `condition`. */
  readonly role: string | null
  readonly start: number
  readonly end: number
  /** Counted from 1. */
  readonly line: number
  readonly endLine: number
  readonly children: SyntaxNode[] = []

  constructor(
    cursor: TreeCursor,
    readonly parent: SyntaxNode | undefined,
    private readonly source: string,
  ) {
    this.type = cursor.nodeType
    this.isNamed = cursor.nodeIsNamed
    this.role = cursor.currentFieldName
    this.start = cursor.startIndex
    this.end = cursor.endIndex
    this.line = cursor.startPosition.row + 1
    this.endLine = cursor.endPosition.row + 1
    parent?.children.push(this)
  }

  get text(): string {
    return this.source.slice(this.start, this.end)
  }

  get isComment(): boolean {
    return /^(|line_|block_|html_)comment$/.test(this.type)
  }

  /** Its children without keywords, punctuation and comments. */
  get parts(): SyntaxNode[] {
    return this.children.filter((child) => child.isNamed && !child.isComment)
  }

  /** The first child that has one of these roles. */
  field(...roles: string[]): SyntaxNode | undefined {
    return this.children.find(({ role }) => role !== null && roles.includes(role))
  }

  contains(other: SyntaxNode): boolean {
    return this.start <= other.start && other.end <= this.end
  }

  /** The nearest node above it that passes the test. */
  above(test: (node: SyntaxNode) => boolean): SyntaxNode | undefined {
    let node = this.parent
    while (node && !test(node)) node = node.parent
    return node
  }

  /** Itself and all below it, in the order of the text. A node that is left out takes its children with it. */
  all(isLeftOut?: (node: SyntaxNode) => boolean): SyntaxNode[] {
    const found: SyntaxNode[] = []
    const visit = (node: SyntaxNode) => {
      found.push(node)
      for (const child of node.children) if (!isLeftOut?.(child)) visit(child)
    }
    visit(this)
    return found
  }
}

export interface Parsed {
  root: SyntaxNode
  /** The grammar could not read some of it: a syntax error, or syntax that is newer than the grammar. */
  hasErrors: boolean
}

/** Undefined for a language that has no grammar, and for a file past the limits. */
export async function parse(
  language: Language | undefined,
  source: string,
): Promise<Parsed | undefined> {
  if (!language || source.length > MAX_LENGTH) return undefined
  const tree = (await parserFor(language)).parse(source)
  if (!tree) return undefined
  const cursor = tree.walk()
  const copy = (node: SyntaxNode, depth: number): boolean => {
    if (!cursor.gotoFirstChild()) return true
    do if (depth > MAX_DEPTH || !copy(new SyntaxNode(cursor, node, source), depth + 1)) return false
    while (cursor.gotoNextSibling())
    return cursor.gotoParent()
  }
  try {
    const root = new SyntaxNode(cursor, undefined, source)
    return copy(root, 0) ? { root, hasErrors: tree.rootNode.hasError } : undefined
  } finally {
    cursor.delete()
    tree.delete()
  }
}

export interface Edit {
  start: number
  end: number
  text: string
}

/** The edits must not overlap. */
export function applyEdits(source: string, edits: Edit[]): string {
  let result = ''
  let position = 0
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += source.slice(position, start) + text
    position = end
  }
  return result + source.slice(position)
}

/** A test for nodes of these types, which are given with spaces between them. */
export function ofType(types: string): (node: SyntaxNode | undefined) => boolean {
  const set = new Set(types.trim().split(/\s+/))
  return (node) => node !== undefined && node.isNamed && set.has(node.type)
}
