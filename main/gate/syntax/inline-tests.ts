import { canonical } from './same-code'
import { isImport } from './shapes'
import { applyEdits, ofType, parse, type Edit, type SyntaxNode } from './tree'

const TEST_FUNCTION =
  /^#\[(\w+::)*(test|rstest|test_case|quickcheck|proptest|wasm_bindgen_test)[\](]/
const TEST_ONLY = /^#!?\[cfg\((test|all\(([^()]*,|\w+\([^()]*\),)*test[,)].*)\)\]$/

const isContainer = ofType('mod_item impl_item trait_item')

/** An item with the attributes and documentation above it. */
interface Item {
  node: SyntaxNode
  nodes: SyntaxNode[]
  start: number
  isTest: boolean
  isTestOnly: boolean
}

interface TestItem extends Item {
  /** The modules and `impl` blocks around it. */
  place: string
}

/** The lines of a Rust file that exist only for its tests, counted from 1. */
export async function inlineTestLines(source: string): Promise<Set<number>> {
  const root = (await parse('rust', source))?.root
  const lines = new Set<number>()
  for (const node of root ? testNodes(root) : [])
    for (let line = node.line; line <= lastLine(node); line++) lines.add(line)
  return lines
}

export function testNodes(node: SyntaxNode): SyntaxNode[] {
  if (isAllTests(node)) return [node]
  return itemsIn(node).flatMap((item) => (item.isTestOnly ? item.nodes : testNodes(item.node)))
}

/**
 * The code of `head` with the inline tests of `base` in the place of its own. A test that has moved
 * unchanged to one of the sources in `elsewhere` is not put back.
 */
export async function withBaseTests(
  base: string,
  head: string,
  elsewhere: string[],
): Promise<string> {
  const [before, after] = [(await parse('rust', base))?.root, (await parse('rust', head))?.root]
  if (!before || !after) return head
  if (isAllTests(before))
    return canonical([before], 'rust') === canonical([after], 'rust') ? head : base
  const [old, current] = [testItems(before), testItems(after)]
  if (outlineOf(old) === outlineOf(current)) return head

  const kept = new Set(testsIn(after).map(codeOf))
  const moved = new Set<string>()
  for (const source of elsewhere) {
    const root = (await parse('rust', source))?.root
    for (const code of root ? testsIn(root).map(codeOf) : []) if (!kept.has(code)) moved.add(code)
  }
  const hasMoved = (item: Item) => item.isTest && moved.has(codeOf(item))

  const counterparts = new Map(current.map((item) => [keyOf(item), item]))
  const bodies = bodiesIn(after)
  const replacements = new Map<Item, string>()
  const insertions: Edit[] = []
  for (const item of old) {
    const counterpart = counterparts.get(keyOf(item))
    counterparts.delete(keyOf(item))
    const text = restoredText(item, counterpart, { base, head, hasMoved })
    const body = bodies.get(item.place)
    if (counterpart) replacements.set(counterpart, text)
    // A method has no place outside its `impl`.
    else if (text && (body || !/(^|\n)(impl|trait)_item/.test(item.place))) {
      const at = body && body !== after ? body.end - 1 : head.length
      insertions.push({ start: at, end: at, text: `\n${text}\n` })
    }
  }
  const edits = current.map((item) => ({
    start: item.start,
    end: item.node.end,
    text: replacements.get(item) ?? '',
  }))
  return applyEdits(head, [...edits, ...insertions])
}

interface Sides {
  base: string
  head: string
  hasMoved: (item: Item) => boolean
}

function restoredText(
  item: Item,
  counterpart: Item | undefined,
  { base, head, hasMoved }: Sides,
): string {
  const text = base.slice(item.start, item.node.end)
  // `mod tests { … }` became `mod tests;`. That declaration goes, so the tests would not run where they now are.
  if (counterpart?.node.type === 'mod_item' && !counterpart.node.field('body')) return text

  const tests = item.isTest ? [item] : testsIn(item.node)
  const gone = tests.filter(hasMoved)
  if (gone.length === 0) return text
  if (gone.length === tests.length) return ''
  // The tests that moved took their imports along, and the old ones may no longer resolve.
  const goneNodes = new Set(gone.flatMap(({ nodes }) => nodes))
  const rest = ({ nodes }: Item) =>
    canonical(nodes, 'rust', (node) => isImport(node) || goneNodes.has(node))
  if (counterpart && rest(counterpart) === rest(item))
    return head.slice(counterpart.start, counterpart.node.end)
  return applyEdits(
    text,
    gone.map(({ start, node }) => ({
      start: start - item.start,
      end: node.end - item.start,
      text: '',
    })),
  )
}

function itemsIn(parent: SyntaxNode): Item[] {
  const items: Item[] = []
  let above: SyntaxNode[] = []
  for (const node of parent.children) {
    if (node.type === 'attribute_item' || node.field('outer')) above.push(node)
    else if (node.isNamed && !node.isComment) {
      const attributes = above.map(({ text }) => text.replace(/\s+/g, ''))
      const isTest = attributes.some((text) => TEST_FUNCTION.test(text))
      const isTestOnly =
        isTest || attributes.some((text) => TEST_ONLY.test(text)) || isAllTests(node.field('body'))
      items.push({
        node,
        nodes: [...above, node],
        start: (above[0] ?? node).start,
        isTest,
        isTestOnly,
      })
      above = []
    }
  }
  return items
}

function isAllTests(body: SyntaxNode | undefined): boolean {
  const attributes = body?.children.filter(({ type }) => type === 'inner_attribute_item') ?? []
  return attributes.some(({ text }) => TEST_ONLY.test(text.replace(/\s+/g, '')))
}

/** The outermost items that exist only for tests. */
function testItems(root: SyntaxNode): TestItem[] {
  const visit = (body: SyntaxNode, place: string): TestItem[] =>
    itemsIn(body).flatMap((item) => {
      if (item.isTestOnly) return { ...item, place }
      const inner = isContainer(item.node) && item.node.field('body')
      return inner ? visit(inner, placeIn(place, item.node)) : []
    })
  return visit(root, '')
}

function bodiesIn(body: SyntaxNode, place = '', bodies = new Map<string, SyntaxNode>()) {
  if (!bodies.has(place)) bodies.set(place, body)
  for (const { node, isTestOnly } of itemsIn(body)) {
    const inner = isContainer(node) && !isTestOnly && node.field('body')
    if (inner) bodiesIn(inner, placeIn(place, node), bodies)
  }
  return bodies
}

/** Every test function in a file or a module, at any depth. */
function testsIn(node: SyntaxNode): Item[] {
  return itemsIn(node.field('body') ?? node).flatMap((item) =>
    item.isTest ? item : item.node.type === 'mod_item' ? testsIn(item.node) : [],
  )
}

function placeIn(place: string, node: SyntaxNode): string {
  const names = ['name', 'trait', 'type', 'argument'].map((role) => node.field(role)?.text)
  return `${place}\n${[node.type, ...names].join(' ')}`
}

function keyOf({ place, node }: TestItem): string {
  return placeIn(place, node)
}

function codeOf({ nodes }: Item): string {
  return canonical(nodes, 'rust')
}

function outlineOf(items: TestItem[]): string {
  return JSON.stringify(items.map((item) => item.place + codeOf(item)).sort())
}

/** A line comment and a file end after their line feed. */
function lastLine(node: SyntaxNode): number {
  return node.endLine - Number(node.text.endsWith('\n'))
}
