import type { Language } from '../languages'
import {
  alternativesOf,
  argumentsOf,
  bindingOf,
  branchingOf,
  calleeOf,
  functionName,
  isBinary,
  isCall,
  isFunction,
  isIndex,
  isName,
  isReturn,
  isThrow,
  lastName,
  operatorOf,
  receiverOf,
  statementsOf,
  unwrapped,
} from '../shapes'
import { ofType, type SyntaxNode } from '../tree'
import { calleeText, isAssertion, raises } from './off-limits'

/** These fail when what they are called on is empty. */
const TAKES_FROM = /^(pop|popleft|remove|index|unwrap|expect|shift|max|min|next)$/
/** These fail on some numbers. */
const NEEDS_RANGE =
  /^(sqrt|log\d*|repeat|Repeat|make|Array|alloc|chr|factorial|chunks|windows|step_by|split_at|Intn|randint|randrange)$/
const SAYS_NOTHING = /^(self|this|len|length|size)(\(\))?$/

const isLoop = ofType('while_statement do_statement for_statement while_expression loop_expression')
const isJump = ofType('break_statement continue_statement break_expression continue_expression')

/** What a wrong value would turn into a crash or an endless loop, within one function or outside of all. */
export class Hazards {
  /** Names whose values end a loop, or serve as an index or a divisor. A called function's ends in `()`. */
  readonly steering = new Set<string>()
  /** Names that decide whether something is thrown, each with the last place where it does. */
  readonly guarded = new Map<string, number>()
  /** Collections from which an element is taken. */
  readonly containers = new Set<string>()
  /** Expressions that must keep their values. */
  private readonly fixed = new Set<SyntaxNode>()
  private readonly uses = new Map<string, number[]>()
  private readonly riskyUses = new Map<string, number[]>()

  constructor(
    nodes: SyntaxNode[],
    private readonly language: Language,
  ) {
    for (const node of nodes) {
      if (isName(node)) note(this.uses, node.text, node.start)
      else if (isLoop(node)) this.readLoop(node)
      else if (isCall(node)) this.readCall(node)
      else if (isIndex(node)) this.readIndex(node)
      else this.readDivision(node)
      this.readGuard(node)
    }
    this.followAssignments(nodes)
  }

  /** Whether changing this node could change something that must keep its value. */
  forbids(node: SyntaxNode): boolean {
    for (let at: SyntaxNode | undefined = node; at; at = at.parent)
      if (this.fixed.has(at)) return true
    return false
  }

  isUsedIn(name: string, start: number, end: number): boolean {
    return hasBetween(this.uses.get(name), start, end)
  }

  /** Whether the name takes part there in something that can fail. */
  isRiskedIn(name: string, start: number, end: number): boolean {
    return hasBetween(this.riskyUses.get(name), start, end)
  }

  private steer(node: SyntaxNode | undefined): void {
    if (!node) return
    this.fixed.add(node)
    for (const name of namesIn(node)) this.steering.add(name)
  }

  private risk(node: SyntaxNode | undefined, at: SyntaxNode): void {
    for (const name of node ? namesIn(node) : []) note(this.riskyUses, name, at.start)
  }

  private readLoop(loop: SyntaxNode): void {
    const head = loop.parts.filter(({ role }) => role !== 'body' && role !== 'alternative')
    // Python's `for` and Go's `range` end by themselves.
    if (loop.field('right') || head[0]?.type === 'range_clause') return
    for (const part of head) this.steer(part)
    if (loop.field('increment') || head[0]?.field('update')) return
    this.fixConditionsIn(
      loop,
      (inner) =>
        isJump(inner) || isReturn(inner) || isThrow(inner) || this.steering.has(changedBy(inner)),
    )
  }

  /** Fixes the conditions that decide whether one of some nodes runs. */
  private fixConditionsIn(scope: SyntaxNode, test: (node: SyntaxNode) => boolean): void {
    const seen = new Set<SyntaxNode>()
    for (const node of scope.all().filter(test)) {
      for (let at = node.parent; at && at !== scope && !seen.has(at); at = at.parent) {
        seen.add(at)
        this.steer(branchingOf(at)?.condition)
      }
    }
  }

  private readCall(call: SyntaxNode): void {
    const name = lastName(call)
    const args = argumentsOf(call)
    const taken = receiverOf(call) ?? (args.length === 1 ? args[0] : undefined)
    if (TAKES_FROM.test(name) && taken && taken.text !== 'Math') {
      this.containers.add(nameOf(taken))
      this.risk(call, call)
    }
    // `range` fails on a step of zero.
    const ranged = NEEDS_RANGE.test(name) ? args : name === 'range' ? args.slice(2) : []
    for (const argument of ranged) {
      this.steer(argument)
      this.risk(argument, call)
    }

    const caller = call.above((node) => isFunction(node) && functionName(node) !== '')
    const isOwn = /^((self|this|Self|cls|\w{1,2})(\.|::))?\w+$/.test(calleeText(call))
    if (!caller || !isOwn || functionName(caller) !== name) return
    for (const argument of args) this.steer(argument)
    if (this.fixed.has(caller.field('parameters') ?? caller)) return
    // Any of a recursive function's conditions may be the one that ends it.
    this.fixed.add(caller.field('parameters') ?? caller)
    this.fixConditionsIn(caller, (node) => isReturn(node) || isCall(node))
  }

  private readIndex(node: SyntaxNode): void {
    const [container, ...indexes] = node.parts
    // Python's slices never fail.
    if (!container || indexes[0]?.type === 'slice') return
    if (node.role !== 'left' && node.parent?.role !== 'left') this.containers.add(nameOf(container))
    for (const index of indexes) this.steer(index)
    this.risk(node, node)
  }

  private readDivision(node: SyntaxNode): void {
    if (!isBinary(node) && !bindingOf(node)) return
    const operator = operatorOf(node).replace(/=$/, '')
    const divisor = node.field('right')
    // Rust's unsigned numbers cannot go below zero.
    if (this.language === 'rust' && operator === '-') this.risk(node, node)
    if (!/^(\/\/?|%)$/.test(operator) || !/^(python|go|rust)$/.test(this.language)) return
    if (divisor && namesIn(divisor).length > 0) this.steer(divisor)
    this.risk(divisor, node)
  }

  private readGuard(node: SyntaxNode): void {
    const branching = branchingOf(node)
    const branches = branching ? [branching.consequence, ...alternativesOf(node)] : []
    const isGuard = branches.flatMap(statementsOf).some(raises)
    const tested = isAssertion(node) ? node : isGuard ? branching?.condition : undefined
    if (!tested) return
    for (const name of namesIn(tested)) this.guarded.set(name, node.start)
    this.risk(tested, node)
  }

  /** A value that is assigned to a delicate name is delicate too. */
  private followAssignments(nodes: SyntaxNode[]): void {
    const changes = new Map<string, SyntaxNode[]>()
    for (const node of nodes) {
      const target = bindingOf(node)?.target
      const isPattern = target && lastName(target) === ''
      for (const name of isPattern ? namesIn(target) : [changedBy(node)])
        if (name) note(changes, name, node)
    }
    const sourcesOf = (node: SyntaxNode) => bindingOf(node)?.value ?? node

    for (const name of this.steering) {
      for (const node of changes.get(name) ?? []) {
        this.fixed.add(node)
        this.steer(sourcesOf(node))
      }
    }
    for (const [name, position] of this.guarded) {
      for (const node of changes.get(name) ?? []) {
        // Go's `err` says whether a call failed, and not what it returned.
        if (node.start > position || name === 'err') continue
        this.fixed.add(node)
        for (const source of namesIn(sourcesOf(node)))
          if (!this.guarded.has(source)) this.guarded.set(source, node.start)
      }
    }
    for (const name of this.containers)
      for (const node of changes.get(name) ?? []) this.containers.add(nameOf(sourcesOf(node)))
  }
}

/** The variable that a node assigns to, or on which it calls a method and drops the result. */
export function changedBy(node: SyntaxNode): string {
  const isStatement = isCall(node) && node.parent?.type === 'expression_statement'
  return lastName(isStatement ? receiverOf(node) : bindingOf(node)?.target)
}

export function namesIn(node: SyntaxNode): string[] {
  const names = node.all().filter(isName)
  return names
    .map((name) => {
      const call = name.above(isCall)
      const callee = call && calleeOf(call)
      return callee?.end === name.end ? `${name.text}()` : name.text
    })
    .filter((name) => !SAYS_NOTHING.test(name))
}

function nameOf(node: SyntaxNode): string {
  return lastName(node) + (isCall(unwrapped(node)) ? '()' : '')
}

function note<T>(map: Map<string, T[]>, key: string, value: T): void {
  if (!map.get(key)?.push(value)) map.set(key, [value])
}

/** The positions are in order. */
function hasBetween(positions: number[] = [], start: number, end: number): boolean {
  let [low, high] = [0, positions.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if ((positions[middle] ?? 0) < start) low = middle + 1
    else high = middle
  }
  return (positions[low] ?? Infinity) < end
}
