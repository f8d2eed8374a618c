import type { Language } from '../languages'
import {
  argumentsOf,
  bindingOf,
  isBinary,
  isBoolean,
  isCall,
  isFunction,
  isNumber,
  isString,
  lastName,
  operatorOf,
} from '../shapes'
import type { SyntaxNode } from '../tree'
import { calleeText, isErrorWording } from './off-limits'
import { isTypeScript, SCORES, type Candidate, type Scope } from './scope'

/** These take any text. Other functions may take a name, a path or a format, and fail on a wrong one. */
const TAKES_TEXT =
  /^(join|Join|replace(All)?|ReplaceAll|push(_str)?|append|WriteString|[sS]tarts_?[wW]ith|[eE]nds_?[wW]ith|Has(Prefix|Suffix)|includes|Sprintf)$/
const NAMES_SOMETHING =
  /path|file|dir|folder|url|host|port|regex|pattern|encoding|format|key|env|^__\w+__$/i
const OPPOSITES: Record<string, string> = {
  true: 'false',
  false: 'true',
  True: 'False',
  False: 'True',
}

export function changedLiterals(node: SyntaxNode, scope: Scope): Candidate[] {
  if (node.type === 'jsx_text' && /\p{L}/u.test(node.text))
    return [{ node, text: node.text.replace(/\p{L}/u, 'x$&'), score: SCORES.literal }]
  const literal = /^(format|write|writeln)$/.test(calleeText(node))
    ? node.parts.at(-1)?.parts.find(isString)
    : node
  const text = literal && changedLiteral(literal, scope.language)
  if (!literal || !text || isErrorWording(node)) return []
  const isSafe = node.above(isFunction)
    ? literal !== node || isSafeInFunction(node, scope)
    : isSafeConstant(node, scope)
  return isSafe ? [{ node: literal, text, score: SCORES.literal }] : []
}

export function changedLiteral(node: SyntaxNode, language: Language): string | undefined {
  const { text } = node
  if (isBoolean(node)) return OPPOSITES[text]
  if (isString(node)) {
    const end = node.children.at(-1)?.text ?? ''
    return `${text.slice(0, -end.length)}x${end}`
  }
  const [, whole, rest] =
    (isNumber(node) && /^(0|[1-9][\d_]*)(\.[\d_]*)?(?:[iuf]\w+|n)?$/.exec(text)) || []
  if (whole === undefined) return undefined
  const value = BigInt(whole.replaceAll('_', ''))
  // One more than a type's largest number, or than the size of its smallest, does not compile.
  const isLimit =
    value >= 127n &&
    rest === undefined &&
    ((value & (value + 1n)) === 0n || (value & (value - 1n)) === 0n)
  const step = isLimit && (language === 'go' || language === 'rust') ? -1n : 1n
  return `${value + step}${text.slice(whole.length)}`
}

function isSafeInFunction(node: SyntaxNode, scope: Scope): boolean {
  const { parent } = node
  if (!parent) return false
  const isDefault = parent.parent?.role === 'parameters'
  if (isNumber(node))
    return (
      isDefault ||
      isBinary(parent) ||
      parent.role === 'arguments' ||
      bindingOf(parent) !== undefined ||
      parent.type === 'keyword_argument' ||
      parent.type === 'array' ||
      parent.type === 'list'
    )
  if (isBoolean(node))
    return (
      isDefault || (parent.type === 'keyword_argument' && parent.field('name')?.text === 'reverse')
    )
  if (isBinary(parent)) return operatorOf(parent) === '+' && !parent.above(isCall)
  const call = parent.role === 'arguments' ? parent.parent : parent.parent?.parent
  const isArgument = call !== undefined && argumentsOf(call).includes(node)
  const isJoiner = parent.type === 'attribute' && lastName(parent) === 'join'
  const mayBeExact = isTypeScript(scope) && /^(includes|push)$/.test(lastName(call))
  return (
    isJoiner ||
    (isArgument &&
      TAKES_TEXT.test(lastName(call)) &&
      !/path/i.test(calleeText(call)) &&
      !mayBeExact)
  )
}

/** Outside of functions, code runs on import. So only a constant's own value changes, and nothing that is computed from it. */
function isSafeConstant(node: SyntaxNode, scope: Scope): boolean {
  const holder = node.above(
    (each) =>
      isCall(each) || /as_expression|satisfies/.test(each.type) || bindingOf(each) !== undefined,
  )
  const target = holder && bindingOf(holder)?.target
  if (!holder || !target) return false
  const name = lastName(target)
  const key = node.parent?.field('key')?.text ?? ''
  if (scope.file.steering.has(name) || NAMES_SOMETHING.test(name) || NAMES_SOMETHING.test(key))
    return false
  if (isNumber(node)) return true
  const mayBeExact =
    isTypeScript(scope) &&
    holder.field('type') !== undefined &&
    !/\b(string|boolean)\b/.test(holder.field('type')?.text ?? '')
  return !mayBeExact && !scope.file.guarded.has(name)
}
