// What the grammars have in common, under their different names.
import { ofType, type SyntaxNode } from './tree'

export const isFunction =
  ofType(`function_declaration function_expression arrow_function method_definition
  generator_function generator_function_declaration function_definition lambda method_declaration func_literal
  function_item closure_expression`)
export const isBlock = ofType('statement_block block statement_list')
export const isCall = ofType('call_expression call new_expression macro_invocation')
export const isName =
  ofType(`identifier property_identifier private_property_identifier field_identifier
  shorthand_property_identifier shorthand_property_identifier_pattern`)
export const isMember = ofType(
  'member_expression attribute selector_expression field_expression scoped_identifier',
)
export const isIndex = ofType('subscript_expression subscript index_expression slice_expression')
export const isBinary = ofType(
  'binary_expression binary_operator boolean_operator comparison_operator',
)
const isTernary = ofType('ternary_expression conditional_expression')
export const isIf = ofType('if_statement elif_clause if_expression')
export const isReturn = ofType('return_statement return_expression')
export const isThrow = ofType('throw_statement raise_statement')
export const isNumber = ofType('number integer float int_literal float_literal integer_literal')
export const isBoolean = ofType('true false boolean_literal')
export const isString = ofType('string template_string interpreted_string_literal string_literal')
export const isImport =
  ofType(`import_statement import_from_statement future_import_statement import_declaration
  use_declaration extern_crate_declaration`)
const isDeclaration =
  ofType(`variable_declarator public_field_definition field_definition short_var_declaration
  var_spec const_spec let_declaration const_item static_item`)
export const isAssignment = ofType(`assignment_expression augmented_assignment_expression assignment
  augmented_assignment assignment_statement compound_assignment_expr`)
export const isIncrement = ofType('update_expression inc_statement dec_statement')

const isWrapper = ofType(
  'parenthesized_expression expression_list literal_element expression_statement',
)

/** Without parentheses, and without the nodes that a grammar puts around a single expression. */
export function unwrapped(node: SyntaxNode): SyntaxNode {
  const [only, second] = node.parts
  return isWrapper(node) && only && !second ? unwrapped(only) : node
}

export function operatorOf(node: SyntaxNode): string {
  return node.field('operator', 'operators')?.text.replace(/\s+/g, ' ') ?? ''
}

/** The operand of `!` or `not`. */
export function negatedIn(node: SyntaxNode): SyntaxNode | undefined {
  const isNegation = /^(unary_expression|not_operator)$/.test(node.type)
  return isNegation && /^(!|not)$/.test(node.children[0]?.text ?? '') ? node.parts[0] : undefined
}

export function calleeOf(call: SyntaxNode): SyntaxNode | undefined {
  const callee = call.field('function', 'constructor', 'macro')
  return callee?.type === 'generic_function' ? callee.field('function') : callee
}

export function argumentsOf(call: SyntaxNode): SyntaxNode[] {
  const list = call.field('arguments')
  return list?.type === 'generator_expression' ? [list] : (list?.parts ?? [])
}

/** The `a.b` of `a.b.c()`. */
export function receiverOf(call: SyntaxNode): SyntaxNode | undefined {
  const callee = calleeOf(call)
  return callee && isMember(callee) ? callee.parts[0] : undefined
}

/** The name that says most about an expression: `c` for `a.b.c`, for `c[i]` and for `a.c()`. */
export function lastName(node: SyntaxNode | undefined): string {
  if (!node) return ''
  const inner = unwrapped(node)
  if (isName(inner)) return inner.text
  if (isMember(inner)) return lastName(inner.parts.at(-1))
  if (isCall(inner)) return lastName(calleeOf(inner))
  return isIndex(inner) ? lastName(inner.parts[0]) : ''
}

/** The two sides of an assignment, an increment or a declaration. */
export function bindingOf(
  node: SyntaxNode,
): { target: SyntaxNode; value?: SyntaxNode } | undefined {
  if (!isAssignment(node) && !isDeclaration(node) && !isIncrement(node)) return undefined
  const target = node.field('left', 'name', 'pattern', 'property') ?? node.parts[0]
  return target && { target, value: node.field('right', 'value') }
}

/** Its own name, or that of the variable or key to which it is given. Empty for a callback. */
export function functionName(node: SyntaxNode): string {
  const { parent } = node
  const holder = parent && (bindingOf(parent)?.target ?? parent.field('key'))
  return node.field('name')?.text ?? lastName(holder)
}

/** The statements of a block or an `else`. Any other node is its own only statement. */
export function statementsOf(node: SyntaxNode | undefined): SyntaxNode[] {
  if (!node) return []
  return isBlock(node) || node.type === 'else_clause' ? node.parts.flatMap(statementsOf) : [node]
}

export function lastStatementOf(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return isBlock(node) || node?.type === 'else_clause' ? lastStatementOf(node?.parts.at(-1)) : node
}

export interface Branching {
  condition: SyntaxNode
  consequence: SyntaxNode
}

export function branchingOf(node: SyntaxNode): Branching | undefined {
  const [first, second] = node.parts
  const isPythons = node.type === 'conditional_expression'
  const condition = isPythons ? second : node.field('condition')
  const consequence = isPythons ? first : node.field('consequence')
  return (isIf(node) || isTernary(node)) && condition && consequence
    ? { condition: unwrapped(condition), consequence }
    : undefined
}

/** What runs when the condition is false, as far as it is written in the same `if`. */
export function alternativesOf(node: SyntaxNode): SyntaxNode[] {
  if (node.type === 'conditional_expression') return node.parts.slice(2)
  const chain = node.type === 'elif_clause' ? node.parent : node
  return (chain?.children ?? []).filter(
    (child) => child.role === 'alternative' && child.start > node.start,
  )
}
