import {
  alternativesOf,
  argumentsOf,
  bindingOf,
  branchingOf,
  functionName,
  isBlock,
  isBoolean,
  isCall,
  isFunction,
  isNumber,
  isReturn,
  isString,
  lastName,
  operatorOf,
  statementsOf,
  unwrapped,
} from '../shapes'
import { ofType, type SyntaxNode } from '../tree'
import { kindOfType, typeText, type Kind } from './kinds'
import { changedLiteral } from './literals'
import { calleeText, isErrorWording, isOffLimits, raises } from './off-limits'
import { grouped, isTypeScript, negation, SCORES, type Candidate, type Scope } from './scope'

const isRecord = ofType('object dictionary literal_value field_initializer_list')
const isTuple = ofType('expression_list tuple tuple_expression')
const isNothing = ofType('null undefined none nil')
/** Rust infers the type that these give from where it goes, and an operator hides that. */
const NEEDS_TYPE = /\b(into|collect|sum|product|parse|default|try_into|fold)\(/
/** Code branches on these keys, and fails on a value that it does not know. */
const DISCRIMINANT =
  /^['"]?(type|kind|tag|version|status|state|mode|method|encoding|path|file|url)['"]?$/i
const TESTS_PRESENCE = /\b(typeof|instanceof|isinstance|in|null|undefined|None|nil|is_some|is_ok)\b/
/** Of a value that is only a part of the result, a test may check another part. */
const PART_PENALTY = 8

/** Changes what a function returns, or what a variable is given, to another value of the same type. */
export function changedValues(node: SyntaxNode, scope: Scope): Candidate[] {
  const binding = bindingOf(node)
  if (binding?.value && node.above(isFunction) && /^=?$/.test(operatorOf(node))) {
    const value = unwrapped(binding.value)
    const type = typeText(node.field('type'))
    const kind = kindOfType(type) ?? scope.kinds.of(value)
    // A list may be indexed later, and a flag may say whether something can be used.
    const isReliedOn = kind === 'list' || (kind === 'boolean' && TESTS_PRESENCE.test(value.text))
    return isReliedOn || isErrorWording(value) ? [] : changed(value, type, SCORES.innerValue, scope)
  }

  const owner = isFunction(node) ? node : isReturn(node) ? node.above(isFunction) : undefined
  const result = isReturn(node) ? node.parts[0] : owner && implicitResult(owner, scope)
  if (!owner || !result || raises(node)) return []
  const isLast = node === owner || statementsOf(owner.field('body')).at(-1)?.contains(node)
  const isCallback = functionName(owner) === '' && owner.above(isFunction) !== undefined
  const score = isCallback ? SCORES.innerValue : isLast ? SCORES.result : SCORES.earlyResult

  const types = resultTypes(owner, result)
  const parts = types.length > 1 ? result.parts : [result]
  const found = parts.flatMap((part, index) => changed(part, types[index], score, scope))
  return found.length > 0 ? found : withoutResult(unwrapped(result), owner, scope)
}

function implicitResult(owner: SyntaxNode, { language }: Scope): SyntaxNode | undefined {
  const body = owner.field('body')
  return language === 'rust' || !isBlock(body) ? body : undefined
}

/** Go may have several. */
function resultTypes(owner: SyntaxNode, result: SyntaxNode): (string | undefined)[] {
  const declared = owner.field('return_type', 'result')
  if (declared?.type === 'parameter_list') {
    const types = declared.parts.flatMap((part) => {
      const names = part.children.filter(({ role }) => role === 'name')
      return (names.length > 0 ? names : [part]).map(() => part.field('type')?.text)
    })
    return types.length === result.parts.length ? types : []
  }
  const type = typeText(declared)
  const promised = /^Promise<(.*)>$/s.exec(type ?? '')?.[1]
  // What an async function returns may itself be a promise.
  return [promised === undefined ? type : result.all().some(isCall) ? undefined : promised]
}

function changed(
  expression: SyntaxNode,
  type: string | undefined,
  score: number,
  scope: Scope,
): Candidate[] {
  const node = unwrapped(expression)
  if (isOffLimits(node) || isNothing(node) || isReturn(node) || raises(node)) return []
  const inner = (
    nodes: (SyntaxNode | undefined)[],
    innerType: string | undefined,
    penalty: number,
  ) => nodes.flatMap((each) => (each ? changed(each, innerType, score - penalty, scope) : []))

  const branching = branchingOf(node)
  if (branching) return inner([branching.consequence, ...alternativesOf(node)], type, PART_PENALTY)
  if (isBlock(node) || node.type === 'else_clause') {
    const last = statementsOf(node).at(-1)
    return last?.text.endsWith(';') ? [] : inner([last], type, 0)
  }
  if (node.type === 'match_expression')
    return inner(
      node.field('body')?.parts.map((arm) => arm.field('value')) ?? [],
      type,
      PART_PENALTY,
    )
  if (scope.language === 'rust' && /^(Some|Ok)$/.test(calleeText(node)))
    return inner(
      argumentsOf(node),
      /^[\w:]*(?:Option|Result)<(\w+(?:<[^<>]*>)?)[,>]/.exec(type ?? '')?.[1],
      0,
    )
  if (isTuple(node)) return inner(node.parts, undefined, PART_PENALTY)
  if (/^(composite_literal|struct_expression)$/.test(node.type))
    return inner([node.field('body')], undefined, 0)
  if (isRecord(node))
    return node.parts.flatMap((entry) => changedEntry(entry, score - PART_PENALTY, scope))

  const text = changedText(node, type, scope)
  return text ? [{ node, text, score }] : []
}

function changedEntry(entry: SyntaxNode, score: number, scope: Scope): Candidate[] {
  const isShorthand = /^shorthand_/.test(entry.type)
  const value = isShorthand ? entry.all().at(-1) : entry.field('value')
  const key = isShorthand ? entry : entry.field('key', 'field')
  if (!value || DISCRIMINANT.test(key?.text ?? '') || isErrorWording(value)) return []
  const found = changed(value, undefined, score, scope)
  return isShorthand
    ? found.map((each) => ({ ...each, text: `${entry.text}: ${each.text}` }))
    : found
}

function changedText(node: SyntaxNode, type: string | undefined, scope: Scope): string | undefined {
  const declared = kindOfType(type)
  if (isNumber(node) || isBoolean(node) || isString(node)) {
    // In TypeScript, a literal may be the only value that its type allows.
    const mayBeExact =
      isTypeScript(scope) && !declared && (type !== undefined || /^['"]\S*['"]$/.test(node.text))
    return mayBeExact ? undefined : changedLiteral(node, scope.language)
  }
  const kind = declared ?? scope.kinds.of(node)
  // A list that is written out may stand for a tuple.
  if (!kind || node.text === '[]' || (node.type === 'array' && !declared && isTypeScript(scope)))
    return undefined
  if (scope.language !== 'rust') return operationOn(node, kind, scope)
  if (kind === 'list')
    return declared && `{ let mut value: ${type} = ${node.text}; value.pop(); value }`
  if (kind === 'string') return declared && `{ let value: String = ${node.text}; value + "x" }`
  if (kind === 'boolean') return negation(node, scope)
  const one = kind === 'float' ? '1.0' : '1'
  if (!NEEDS_TYPE.test(node.text)) return `${grouped(node)} + ${one}`
  return declared && `{ let value: ${type} = ${node.text}; value + ${one} }`
}

function operationOn(node: SyntaxNode, kind: Kind, scope: Scope): string {
  if (kind === 'boolean') return negation(node, scope)
  if (kind === 'string') return `${grouped(node)} + "x"`
  if (kind !== 'list') return `${grouped(node)} + 1`
  if (scope.language === 'go') return `${grouped(node)}[:0]`
  return grouped(node) + (scope.language === 'python' ? '[:-1]' : '.slice(0, -1)')
}

/** Where the type is unknown. Whatever uses the result may crash, so objects and functions that the file calls are spared. */
function withoutResult(node: SyntaxNode, owner: SyntaxNode, scope: Scope): Candidate[] {
  const name = functionName(owner)
  const mayBeObject =
    isFunction(node) ||
    isRecord(node) ||
    /^(this|self|cls)\b[^.]*$|^new |^</.test(node.text) ||
    /^[A-Z]/.test(lastName(node))
  const isProperty = owner.parent?.type === 'decorated_definition' || owner.text.startsWith('get ')
  const isUsed = isProperty || name === '' || name.startsWith('__') || scope.file.called.has(name)
  if (
    /^(go|rust)$/.test(scope.language) ||
    isUsed ||
    mayBeObject ||
    isNothing(node) ||
    isOffLimits(node)
  )
    return []
  // The expression still runs, for its effects.
  const text =
    scope.language === 'python'
      ? `(${grouped(node)}, None)[1]`
      : `void ${grouped(node)}${isTypeScript(scope) ? ' as any' : ''}`
  return [{ node, text, score: SCORES.lastResort }]
}
