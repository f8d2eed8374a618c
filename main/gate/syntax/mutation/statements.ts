import {
  bindingOf,
  functionName,
  isAssignment,
  isBlock,
  isCall,
  isFunction,
  isIncrement,
  isIndex,
  isMember,
  isThrow,
  lastName,
  operatorOf,
  unwrapped,
} from '../shapes'
import type { SyntaxNode } from '../tree'
import { changedBy } from './hazards'
import { isErrorWording, isOffLimits } from './off-limits'
import { constant, isTypeScript, SCORES, type Candidate, type Scope } from './scope'

/** Calls that change a collection or check a value. Without another call, the code may hang or lack what it needs. */
const HAS_PLAIN_EFFECT =
  /^(push(_\w+)?|append(left)?|add|set|insert|extend|update|unshift|splice|delete|discard|remove|clear|sort(_\w+)?|reverse|retain|dedup|truncate|emit|Write(String|Byte|Rune)|Strings|Ints|Slice|Sort\w*|_?([vV]alidate|[cC]heck)\w*)$/
const CONSTRUCTOR = /^(constructor|__init__|__post_init__|__new__)$/

export function droppedStatements(node: SyntaxNode, scope: Scope): Candidate[] {
  const owner = node.above(isFunction)
  if (!owner) return []
  if (isThrow(node)) return withoutThrow(node, owner, scope)

  const isStatement =
    node.type === 'expression_statement' || (scope.language === 'go' && isBlock(node.parent))
  // Without braces around it, the `else` that follows would belong to the new `if`.
  if (!isStatement || (node.role === 'consequence' && node.parent?.field('alternative'))) return []
  const effect = unwrapped(node)
  const name = changedBy(effect)
  if (isOffLimits(effect) || scope.hazards.forbids(effect) || !mayBeDropped(effect, owner, scope))
    return []

  const score = SCORES.droppedEffect
  if (scope.file.containers.has(name) || (isField(effect) && scope.file.steering.has(name)))
    return []
  if (isField(effect) && scope.file.guarded.has(name) && !/-[-=]/.test(operatorOf(effect))) {
    // Guards mostly refuse what is too little, as a balance or a stock, so it only grows.
    const text = `${effect.text}; ${node.text}`
    return operatorOf(effect) === '+=' && isBlock(node.parent) ? [{ node, text, score }] : []
  }
  return [{ node, text: skipped(node, scope), score }]
}

function mayBeDropped(effect: SyntaxNode, owner: SyntaxNode, { kinds }: Scope): boolean {
  if (isCall(effect)) {
    const isWaitGroup = /^(wg|group)$/i.test(changedBy(effect))
    return HAS_PLAIN_EFFECT.test(lastName(effect)) && !isWaitGroup
  }
  if (isIncrement(effect)) return true
  const { target, value } = bindingOf(effect) ?? {}
  if (!isAssignment(effect) || !target || !value || isErrorWording(value)) return false
  if (/.=$/.test(operatorOf(effect))) return !/^(\?\?|\|\|)/.test(operatorOf(effect))
  // A plain assignment may be the one that makes a variable, a field or a nested collection exist.
  const place = unwrapped(target)
  if (place.type === 'unary_expression') return place.text.startsWith('*')
  if (isIndex(place)) return kinds.of(value) !== 'list' && !/^([{[]|new |make\()/.test(value.text)
  const isKnown = kinds.of(place) !== undefined && kinds.of(place) !== 'list'
  return isMember(place) && isKnown && !CONSTRUCTOR.test(functionName(owner))
}

function isField(effect: SyntaxNode): boolean {
  const changed = bindingOf(effect)?.target ?? effect.field('function')?.parts[0]
  return changed !== undefined && isMember(unwrapped(changed))
}

/** The statement stays in the text, so that its variables and imports are still used. */
function skipped(node: SyntaxNode, scope: Scope): string {
  if (scope.language === 'python') return 'pass'
  if (scope.language === 'go' || scope.language === 'rust') return `if false { ${node.text} }`
  return `if (${constant(false, scope)}) ${node.text}`
}

/** It changes only what happens where the code would have thrown, so only a test that expects the error can notice. */
function withoutThrow(node: SyntaxNode, owner: SyntaxNode, scope: Scope): Candidate[] {
  const isCaughtHere = node
    .above(({ type }) => type === 'try_statement')
    ?.field('body')
    ?.contains(node)
  const endsIteration = /\bStop(Async)?Iteration|NotImplemented|AttributeError/.test(node.text)
  if (isCaughtHere || endsIteration || functionName(owner) === '__getitem__') return []
  const text =
    scope.language === 'python'
      ? 'return'
      : isTypeScript(scope)
        ? 'return undefined as never;'
        : 'return;'
  return [{ node, text, score: SCORES.droppedThrow }]
}
