import { isAssignment, isBinary, isFunction, isMember, isString, operatorOf } from '../shapes'
import type { SyntaxNode } from '../tree'
import { changedBy } from './hazards'
import { isErrorWording } from './off-limits'
import { grouped, SCORES, type Candidate, type Scope } from './scope'

/** Nothing becomes a division, which fails on zero. A remainder stays, since it often keeps an index in range. */
const SWAPS: Record<string, string> = {
  '+': '-',
  '-': '+',
  '*': '+',
  '/': '*',
  '//': '*',
}

export function changedOperators(node: SyntaxNode, scope: Scope): Candidate[] {
  if ((!isBinary(node) && !isAssignment(node)) || !node.above(isFunction)) return []
  const [left, token, right] = [node.field('left'), node.field('operator'), node.field('right')]
  const suffix = isAssignment(node) ? '=' : ''
  const operator = operatorOf(node).slice(0, suffix ? -1 : undefined)
  // Rust's unsigned numbers cannot go below zero.
  const swapped = scope.language === 'rust' && operator === '+' ? '*' : SWAPS[operator]
  if (!left || !token || !right || !swapped || scope.file.guarded.has(changedBy(node))) return []

  const kind = scope.kinds.of(suffix ? left : node)
  const isOnlyForNumbers = operator !== '+' && !/^(python|rust)$/.test(scope.language)
  if (kind === 'number' || kind === 'float' || isOnlyForNumbers)
    return [{ node: token, text: swapped + suffix, score: SCORES.operator }]
  if (suffix || kind || scope.language === 'rust' || isErrorWording(node) || isString(left))
    return []

  // The operands' types are unknown, so the result must be of the same type whatever they are.
  if (scope.language !== 'python')
    return [{ node: right, text: `${grouped(right)} + ${grouped(right)}`, score: SCORES.operator }]
  const isPathOrDate = isString(right) || isMember(node.parent?.parent)
  return isPathOrDate ? [] : [{ node, text: left.text, score: SCORES.operator }]
}
