import type { Language } from '../languages'
import { isBoolean, isCall, isIndex, isMember, isName, isNumber, isString } from '../shapes'
import type { SyntaxNode } from '../tree'
import type { Hazards } from './hazards'
import type { Kinds } from './kinds'

/** What is known of one outermost function. */
export interface Scope {
  language: Language
  kinds: Kinds
  hazards: Hazards
  /** The hazards of all of the file's functions together, for what they share: fields, constants and calls. */
  file: {
    steering: Set<string>
    guarded: Set<string>
    containers: Set<string>
    /** The names of the functions whose results the file uses. */
    called: Set<string>
  }
}

export interface Candidate {
  node: SyntaxNode
  /** What takes the node's place. */
  text: string
  score: number
}

/** How likely it is that a test of the code notices each kind of mutant. */
export const SCORES = {
  result: 100,
  earlyResult: 85,
  negatedCondition: 80,
  droppedEffect: 74,
  operator: 70,
  constantCondition: 65,
  droppedThrow: 64,
  innerValue: 60,
  logicalOperator: 52,
  literal: 45,
  boundary: 35,
  /** Offered only for a function that has no other mutant. */
  lastResort: 0,
}

export function isTypeScript({ language }: Scope): boolean {
  return language === 'typescript' || language === 'tsx'
}

/** A constant for a condition. TypeScript would find the code behind a literal unreachable, and forget its narrowed types. */
export function constant(value: boolean, scope: Scope): string {
  if (scope.language === 'python') return value ? 'True' : 'False'
  return isTypeScript(scope) ? `Boolean(${Number(value)})` : String(value)
}

/** Its text, in parentheses if an operator beside it would otherwise bind to a part of it. */
export function grouped(node: SyntaxNode): string {
  const isAtom = [isName, isMember, isCall, isIndex, isString, isNumber, isBoolean].some((test) =>
    test(node),
  )
  const isBracketed = /^(array|list|list_comprehension|parenthesized_expression)$/.test(node.type)
  return isAtom || isBracketed ? node.text : `(${node.text})`
}

export function negation(node: SyntaxNode, { language }: Scope): string {
  return `${language === 'python' ? 'not ' : '!'}${grouped(node)}`
}
