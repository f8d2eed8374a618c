import {
  alternativesOf,
  argumentsOf,
  branchingOf,
  isBinary,
  isCall,
  isFunction,
  isIf,
  isIndex,
  isMember,
  isName,
  isReturn,
  isString,
  lastName,
  lastStatementOf,
  negatedIn,
  operatorOf,
  receiverOf,
  statementsOf,
  unwrapped,
  type Branching,
} from '../shapes'
import type { SyntaxNode } from '../tree'
import { changedBy, namesIn } from './hazards'
import { LOGICAL } from './kinds'
import { onlyLogs, raises } from './off-limits'
import {
  constant,
  grouped,
  isTypeScript,
  negation,
  SCORES,
  type Candidate,
  type Scope,
} from './scope'

const BOUNDARIES: Record<string, string> = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' }
const OTHER_LOGIC: Record<string, string> = { '&&': '||', '||': '&&', and: 'or', or: 'and' }
const TESTS_TYPE = /\b(typeof|instanceof|isinstance|isArray)\b/
const NOTHING = /^(null|undefined|None|nil)$/
const TESTS_PRESENCE =
  /^(is(instance|Array|_some|_none|_ok|_err|_?file|_?dir)|has(attr|Own\w*)?|exists(Sync)?|callable|contains_key)$/

/** Changes a condition only towards a branch that can run for any value. */
export function changedConditions(node: SyntaxNode, scope: Scope): Candidate[] {
  const freedom = freedomOf(node, scope)
  if (!freedom) return []
  const { condition, mayEnter, mayPass, mayReorder } = freedom
  if (mayEnter && mayPass) {
    const text = negation(condition, scope)
    const parts = mayReorder ? changedParts(condition) : []
    return [{ node: condition, text, score: SCORES.negatedCondition }, ...parts]
  }
  if (!mayEnter && !mayPass) return []
  const words = scope.language === 'python' ? ['and', 'or'] : ['&&', '||']
  const text = `${grouped(condition)} ${words[Number(mayEnter)]} ${constant(mayEnter, scope)}`
  return [{ node: condition, text, score: SCORES.constantCondition }]
}

/** Whether a node is a part of a condition that must not turn out either way. */
export function isInDelicateCondition(node: SyntaxNode, scope: Scope): boolean {
  for (let at = node; at.parent; at = at.parent) {
    const { parent } = at
    const protectsRest =
      at.role === 'left' &&
      LOGICAL.test(operatorOf(parent)) &&
      namesIn(at).some((name) => scope.hazards.isRiskedIn(name, at.end, parent.end))
    if (protectsRest) return true
    if (!(branchingOf(parent) ?? filterOf(parent))?.condition.contains(node)) continue
    const freedom = freedomOf(parent, scope)
    if (!freedom?.mayEnter || !freedom.mayPass) return true
  }
  return false
}

interface Freedom {
  condition: SyntaxNode
  /** The condition may be true for any value. */
  mayEnter: boolean
  /** It may be false for any value. */
  mayPass: boolean
  /** Its operands can be swapped, because none of them guards another. */
  mayReorder: boolean
}

function freedomOf(node: SyntaxNode, scope: Scope): Freedom | undefined {
  const branching = branchingOf(node) ?? filterOf(node)
  const owner = branching && node.above(isFunction)
  if (!branching || !owner || /^let_/.test(branching.condition.type)) return undefined
  const { condition, consequence } = branching
  const alternatives = alternativesOf(node)
  if (isIf(node) && [consequence, ...alternatives].every(onlyLogs)) return undefined

  // Each branch of a test of type is written for its own type, and an iterator has to end.
  const isGuard = statementsOf(consequence).some(raises)
  if (isGuard ? /StopIteration/.test(consequence.text) : TESTS_TYPE.test(condition.text))
    return undefined

  const tested = testedForPresence(condition, scope)
  // In Go, these say whether another variable may be used.
  if (scope.language === 'go' && tested.some((name) => /^(err|ok)$/.test(name))) return undefined
  const names = namesIn(condition)
  const isRisked = (start: number, end: number) =>
    names.some((name) => scope.hazards.isRiskedIn(name, start, end))
  const relies = (start: number, end: number) =>
    isRisked(start, end) || tested.some((name) => scope.hazards.isUsedIn(name, start, end))

  const statements = statementsOf(consequence)
  const leaves = statements.some(isExit)
  const prepares = statements.some((each) =>
    [...tested, ...names].includes(changedBy(unwrapped(each))),
  )
  const rest = leaves ? statementsAfter(node) : []
  const start = Math.max(condition.end, consequence.end)
  const end = leaves || prepares ? owner.end : (alternatives.at(-1)?.end ?? start)
  return {
    condition,
    mayEnter: !isGuard && !relies(consequence.start, consequence.end),
    mayPass: ![...alternatives.flatMap(endsOf), ...rest].some(raises) && !relies(start, end),
    mayReorder: tested.length === 0 && !isRisked(condition.start, condition.end),
  }
}

/** The `if` of a Python comprehension. */
function filterOf(node: SyntaxNode): Branching | undefined {
  const [condition, consequence] = [node.parts[0], node.parent?.field('body')]
  return node.type === 'if_clause' && condition && consequence
    ? { condition, consequence }
    : undefined
}

function isExit(statement: SyntaxNode): boolean {
  const node = unwrapped(statement)
  return isReturn(node) || raises(node) || /^(break|continue)_/.test(node.type)
}

/** The statements of every branch of an `else if` chain. */
function endsOf(node: SyntaxNode): SyntaxNode[] {
  return statementsOf(node).flatMap((each) => {
    const consequence = branchingOf(each)?.consequence
    const more = each.type === 'elif_clause' ? [] : alternativesOf(each)
    return consequence ? [consequence, ...more].flatMap(endsOf) : each
  })
}

/** Only the last of them can throw whatever the values are. */
function statementsAfter(node: SyntaxNode): SyntaxNode[] {
  const blocks = [
    node.above((each) => /block$|statement_list/.test(each.type)),
    node.above(isFunction)?.field('body'),
  ]
  return blocks.flatMap((block) => {
    const statement = lastStatementOf(block)
    return statement && statement.start >= node.end ? statement : []
  })
}

/** The names of which a condition asks whether they are there, or of what type they are. */
function testedForPresence(expression: SyntaxNode, scope: Scope): string[] {
  const node = unwrapped(expression)
  const within = (nodes: (SyntaxNode | undefined)[]) =>
    nodes.flatMap((each) => (each ? testedForPresence(each, scope) : []))
  if (negatedIn(node) || /^typeof\b/.test(node.text)) return within([node.parts[0]])
  if (node.type === 'named_expression') return within([node.parts[0]])
  if (isName(node) || isIndex(node)) return [lastName(node)]
  if (isMember(node))
    return node.text.includes('?.') || isTypeScript(scope) ? namesIn(node) : [lastName(node)]
  if (isCall(node)) {
    // In TypeScript, any function may be a type guard.
    const mayNarrow = isTypeScript(scope) && !receiverOf(node)
    return mayNarrow || TESTS_PRESENCE.test(lastName(node))
      ? within([receiverOf(node), ...argumentsOf(node)])
      : []
  }
  if (!isBinary(node)) return []

  const operator = operatorOf(node)
  const { parts } = node
  if (LOGICAL.test(operator) || operator === 'instanceof') return within(parts)
  if (operator === 'in' && scope.language !== 'python') return within(parts.slice(1))
  if (parts.some(({ text }) => NOTHING.test(text) || text.startsWith('typeof ')))
    return within(parts).filter((name) => !NOTHING.test(name))
  const isDiscriminant =
    isTypeScript(scope) || parts.some((part) => /^(type|kind|tag)$/.test(lastName(part)))
  return isDiscriminant && parts.some(isString) ? parts.flatMap(namesIn) : []
}

function changedParts(expression: SyntaxNode): Candidate[] {
  const node = unwrapped(expression)
  const token = isBinary(node) ? node.field('operator', 'operators') : undefined
  if (!token) return []
  const [boundary, logic] = [BOUNDARIES[token.text], OTHER_LOGIC[token.text]]
  if (boundary) return [{ node: token, text: boundary, score: SCORES.boundary }]
  if (!logic) return []
  const inner = node.parts.flatMap(changedParts)
  return [{ node: token, text: logic, score: SCORES.logicalOperator }, ...inner]
}
