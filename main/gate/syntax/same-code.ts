import { languageOf, type Language } from './languages'
import { isBlock, isImport, isString } from './shapes'
import { parse, type SyntaxNode } from './tree'

/** Comments that a compiler or a test runner obeys. */
const DIRECTIVE = /^\/\/(go:| ?\+build)|@(vitest|jest)-environment|@ts-nocheck/
/** From here on, the comments of a Go example are what it must print. */
const EXPECTED_OUTPUT = /^\/[/*]\s*(unordered )?output:/i

/** Whether two texts have the same syntax tree, apart from comments, layout, quote style, semicolons and trailing commas. */
export async function sameCode(
  file: string,
  a: string,
  b: string,
  { ignoreImports = false }: { ignoreImports?: boolean } = {},
): Promise<boolean> {
  const language = languageOf(file)
  const [first, second] = [await parse(language, a), await parse(language, b)]
  if (!language || !first || !second) return false
  if (first.hasErrors || second.hasErrors) return a === b
  const isLeftOut = ignoreImports ? importsSomething : undefined
  return (
    canonical([first.root], language, isLeftOut) === canonical([second.root], language, isLeftOut)
  )
}

/** A text that is the same for the same code, however it is written. */
export function canonical(
  nodes: SyntaxNode[],
  language: Language,
  isLeftOut: (node: SyntaxNode) => boolean = () => false,
): string {
  const tokens: string[] = []

  const visitAll = (siblings: SyntaxNode[]) => {
    const code = siblings.filter((node) => !node.isComment)
    let position = 0
    let isInExample = false
    let isInOutput = false
    for (const node of siblings) {
      if (!node.isComment) {
        position++
        if (!isLeftOut(node) && !isOptional(node, code[position - 2], code[position], language))
          visit(node)
        continue
      }
      const text = node.text.trim()
      const isFence: boolean = language === 'rust' && /^\/\/[/!]\s*```/.test(text)
      isInOutput ||= language === 'go' && EXPECTED_OUTPUT.test(text)
      if (isFence) isInExample = !isInExample
      if (isFence || isInExample || isInOutput || DIRECTIVE.test(text)) tokens.push(text)
    }
  }

  const visit = (node: SyntaxNode) => {
    const text = literalOf(node)
    if (text !== undefined) tokens.push(text)
    else if (isTransparent(node)) visitAll(node.children.filter((child) => child.isNamed))
    else {
      tokens.push(`(${node.type}`)
      visitAll(node.children)
      tokens.push(')')
    }
  }

  visitAll(nodes)
  return JSON.stringify(tokens)
}

/** The text of a node that is compared as a whole. */
function literalOf(node: SyntaxNode): string | undefined {
  const { type, parent } = node
  if (!parent) return undefined
  const unescaped = (text: string) =>
    text.replace(/\\(.)/gs, (escape, quoted: string) => (`'"`.includes(quoted) ? quoted : escape))
  const text = () => node.text.replaceAll('\r\n', '\n')

  if (type === 'string_start') return text().replace(/['"u]/gi, '').toLowerCase()
  if (type === 'string_end') return ''
  if (type === 'string_content')
    return parent.type === 'string' && !/r/i.test(parent.children[0]?.text ?? '')
      ? unescaped(text())
      : text()
  if (type === 'string' && node.children[0]?.type !== 'string_start') {
    const content = unescaped(text().slice(1, -1))
    return node.role === 'key' ? content : `"${content}`
  }
  if (type === 'jsx_text')
    return text()
      .replace(/\s*\n\s*/g, ' ')
      .trim()
  if (type === 'number') return text().toLowerCase()
  // In these, some text belongs to no child.
  if (/^(format_specifier|raw_string_literal|regex)$/.test(type)) return text()
  return node.children.length === 0 ? text() : undefined
}

/** The tree already says how an expression is grouped. */
function isTransparent(node: SyntaxNode): boolean {
  const [only, second] = node.parts
  const isLoneParameter = node.type === 'formal_parameters' && !second && isPlainName(only)
  const isLeadingBar = node.type === 'union_type' && !second
  return (
    /^(parenthesized_(expression|type)|statement_list)$/.test(node.type) ||
    (node.parent?.type === 'arrow_function' && isLoneParameter) ||
    (node.type === 'required_parameter' && isPlainName(node)) ||
    isLeadingBar
  )
}

function isPlainName(node: SyntaxNode | undefined): boolean {
  return node !== undefined && /^[\w$]+$/.test(node.text)
}

function isOptional(
  node: SyntaxNode,
  previous: SyntaxNode | undefined,
  next: SyntaxNode | undefined,
  language: Language,
): boolean {
  const parent = node.parent?.type ?? ''
  switch (node.type) {
    case ';':
      // In Rust it decides whether a block has a value, and in a loop's head which part is which.
      return language !== 'rust' && !/^for_(statement|clause)$/.test(parent)
    case ',': {
      const isTrailing = !next || /^[)\]}>]$/.test(next.type)
      const isHole = previous?.type === ',' || previous?.type === '['
      const makesTuple =
        node.parent?.parts.length === (parent === 'subscript' ? 2 : 1) &&
        /^(subscript|tuple_(type|pattern)|expression_statement)$/.test(parent)
      return (
        /^(object_type|interface_body|match_arm)$/.test(parent) ||
        (isTrailing && !isHole && !makesTuple)
      )
    }
    case '(':
    case ')':
      return parent === 'import_from_statement'
    case 'empty_statement':
      return isBlock(node.parent) || parent === 'program'
    case 'line_continuation':
      return true
    case 'jsx_text':
      return /^\s*\n\s*$/.test(node.text)
    default:
      return language === 'python' && isDocstring(node) && !node.text.includes('>>>')
  }
}

function isDocstring(node: SyntaxNode): boolean {
  const [only, second] = node.type === 'expression_statement' ? node.parts : []
  return !second && isString(only) && !only?.parts.some(({ type }) => type === 'interpolation')
}

function importsSomething(node: SyntaxNode): boolean {
  if (isImport(node)) return true
  const isVariables = /^(lexical|variable)_declaration$/.test(node.type)
  return (
    isVariables &&
    node.parts.every((each) =>
      /^require\((['"])[^'"]*\1\)(\.\w+)*$/.test(each.field('value')?.text ?? ''),
    )
  )
}
