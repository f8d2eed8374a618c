import { testNodes } from '../inline-tests'
import type { Language } from '../languages'
import { functionName, isCall, isFunction, lastName } from '../shapes'
import type { SyntaxNode } from '../tree'
import { changedConditions, isInDelicateCondition } from './conditions'
import { Hazards, namesIn } from './hazards'
import { Kinds } from './kinds'
import { changedLiterals } from './literals'
import { isOffLimits } from './off-limits'
import { changedOperators } from './operators'
import type { Candidate, Scope } from './scope'
import { droppedStatements } from './statements'
import { changedValues } from './values'

const MUTATORS = [
  changedValues,
  changedConditions,
  changedOperators,
  droppedStatements,
  changedLiterals,
]

/** Every way to break the nodes that pass the test, apart from those that would crash or hang. */
export function candidatesIn(
  root: SyntaxNode,
  language: Language,
  isWanted: (node: SyntaxNode) => boolean,
): Candidate[] {
  const tests = new Set(language === 'rust' ? testNodes(root) : [])
  if (tests.has(root)) return []
  const outside = root.all((node) => tests.has(node) || isFunction(node.parent))
  const functions = outside.filter(isFunction).map((node) => {
    const nodes = node.all()
    return { node, nodes, hazards: new Hazards(nodes, language) }
  })
  const fields = functions.flatMap(({ nodes }) =>
    nodes.filter((node) => /^(this|self)\./.test(node.field('left')?.text ?? '')),
  )
  const kinds = new Kinds([...outside, ...fields], language)
  const hazards = new Hazards(outside, language)
  const file = sharedHazards(
    root,
    outside,
    [hazards, ...functions.map((each) => each.hazards)],
    tests,
  )

  const mutate = (nodes: SyntaxNode[], scope: Scope) =>
    nodes.filter(isWanted).flatMap((node) => {
      const found = MUTATORS.flatMap((mutator) => mutator(node, scope))
      const allowed = found.filter((each) => !scope.hazards.forbids(each.node))
      return allowed.length > 0 && isInDelicateCondition(node, scope) ? [] : allowed
    })

  const reachable = root.all(
    (node) => tests.has(node) || isFunction(node.parent) || isOffLimits(node),
  )
  const allowed = new Set(reachable)
  const inFunctions = functions
    .filter(({ node }) => allowed.has(node) && isWanted(node))
    .flatMap(({ node, nodes, hazards }) => {
      const scope = { language, file, hazards, kinds: new Kinds(nodes, language, kinds) }
      return mutate(node.all(isOffLimits), scope).filter((candidate) => mayChange(candidate, scope))
    })
  const constants = reachable.filter((node) => !isFunction(node))
  return [...inFunctions, ...mutate(constants, { language, file, hazards, kinds })]
}

function sharedHazards(
  root: SyntaxNode,
  outside: SyntaxNode[],
  all: Hazards[],
  tests: Set<SyntaxNode>,
): Scope['file'] {
  const nodes = root.all((node) => tests.has(node))
  const usedCalls = nodes.filter(
    (node) => isCall(node) && node.parent?.type !== 'expression_statement',
  )
  // A constant that sizes an array is a part of its type.
  const inTypes = nodes.filter(({ role }) => role === 'length').flatMap(namesIn)
  // A function that runs on import could stop the whole file from loading.
  const onImport = outside.filter(isCall).map((call) => `${lastName(call)}()`)
  return {
    steering: new Set([
      ...all.flatMap(({ steering }) => [...steering]),
      ...inTypes,
      ...onImport.filter((name) => name !== 'main()'),
    ]),
    guarded: new Set(all.flatMap(({ guarded }) => [...guarded.keys()])),
    containers: new Set(all.flatMap(({ containers }) => [...containers])),
    called: new Set(usedCalls.map(lastName)),
  }
}

/** A wrong result from a function makes its callers in the file throw or loop, if they depend on it for that. */
function mayChange({ node }: Candidate, { file }: Scope): boolean {
  for (let owner = node.above(isFunction); owner; owner = owner.above(isFunction)) {
    const call = `${functionName(owner)}()`
    if (file.steering.has(call) || file.guarded.has(call) || file.containers.has(call)) return false
  }
  return true
}
