import { languageOf } from './languages'
import { ofType, parse, type SyntaxNode } from './tree'

const isFunction = ofType('function_definition function_declaration function_item')
const isString = ofType('string template_string interpreted_string_literal')
const isConditional = ofType(
  'if_statement for_statement for_in_statement function_declaration function_definition variable_declarator',
)
const isLeadIn = (node: SyntaxNode | undefined) =>
  node?.isComment || node?.type === 'attribute_item'

/**
 * Where a test stands in its file, with the comments and attributes above it. `name` is as its runner reports it,
 * with its suites. Undefined for a name that is made at run time, or that several tests fit equally well.
 */
export async function findTest(
  file: string,
  source: string,
  name: string,
): Promise<{ start: number; end: number } | undefined> {
  const root = (await parse(languageOf(file), source))?.root
  const reported = withoutCase(name)
  const fits = (root?.all() ?? []).flatMap((node) => {
    const title = titleOf(node)
    if (!title || !` ${reported}`.endsWith(` ${title}`)) return []
    const suite = node.above(
      (each) => titleOf(each) !== undefined || each.type === 'class_definition',
    )
    const around = suite && (titleOf(suite) ?? comparable(suite.field('name')?.text ?? ''))
    return {
      node,
      fit: title.length + (around && reported.endsWith(`${around} ${title}`) ? 1000 : 0),
    }
  })
  const [best, second] = fits.sort((a, b) => b.fit - a.fit)
  if (!best || best.fit === second?.fit) return undefined

  const { parent } = best.node
  const whole = ofType('expression_statement decorated_definition')(parent) ? parent : best.node
  if (!whole) return undefined
  // Python's grammar puts a comment above a class's first method outside the class's body.
  const isFirst = whole.parent?.type === 'block' && whole.parent.start === whole.start
  const anchor = (isFirst && whole.parent) || whole
  const siblings = anchor.parent?.children ?? []
  let first = whole
  for (let index = siblings.indexOf(anchor) - 1; index >= 0; index--) {
    const before = siblings[index]
    if (!before || !isLeadIn(before) || before.endLine < first.line - 1) break
    first = before
  }
  return { start: first.start, end: whole.end }
}

/** The names of the tests that a file surely declares, without their suites. */
export async function declaredTests(file: string, source: string): Promise<string[]> {
  const root = (await parse(languageOf(file), source))?.root
  return (root?.all() ?? [])
    .filter((node) => isSurelyTest(node) && !node.above(isConditional) && titleOf(node))
    .map(
      (node) =>
        node.field('name')?.text ?? node.field('arguments')?.parts[0]?.text.slice(1, -1) ?? '',
    )
}

/** Whether a name that a runner reported is that of this declared test, or of one of its cases. */
export function isReportOf(declared: string, reported: string): boolean {
  return ` ${comparable(reported)} `.includes(` ${comparable(declared)} `)
}

function isSurelyTest(node: SyntaxNode): boolean {
  const name = node.field('name')?.text ?? ''
  if (node.type === 'function_definition')
    return name.startsWith('test_') && node.parent?.type !== 'decorated_definition'
  if (node.type === 'function_declaration')
    return /^Test(?!Main$)[A-Z_]/.test(name) && node.text.startsWith('func ')
  if (node.type === 'function_item')
    return node.parent?.children[node.parent.children.indexOf(node) - 1]?.text === '#[test]'
  const title = node.field('arguments')?.parts[0]?.text ?? ''
  return /^(test|it)$/.test(node.field('function')?.text ?? '') && !/\\|\$\{/.test(title)
}

/** A parameterised test's name ends with its case. */
function withoutCase(name: string): string {
  return comparable(name.replace(/\[.*\]$/s, ''))
}

function titleOf(node: SyntaxNode): string | undefined {
  if (isFunction(node)) return comparable(node.field('name')?.text ?? '')
  const [title, ...rest] =
    node.type === 'call_expression' ? (node.field('arguments')?.parts ?? []) : []
  const hasBody = rest.some(ofType('arrow_function function_expression func_literal'))
  return title && isString(title) && hasBody ? comparable(title.text.slice(1, -1)) : undefined
}

/** Runners join suites with different signs, and Go turns spaces into underscores. */
function comparable(text: string): string {
  return (text.match(/[\p{L}\p{N}]+/gu) ?? []).join(' ')
}
