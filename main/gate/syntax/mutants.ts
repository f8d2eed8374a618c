import { languageOf } from './languages'
import { candidatesIn } from './mutation/candidates'
import { SCORES, type Candidate } from './mutation/scope'
import { functionName, isFunction } from './shapes'
import { applyEdits, parse, type SyntaxNode } from './tree'

const MAX_MUTANTS = 20
/** Each mutant costs a test run, so the next one is taken from another function and line where one is nearly as good. */
const SAME_FUNCTION_PENALTY = 25
const SAME_LINE_PENALTY = 10
/** For an expression of several lines of which some are old: a test may notice it by the old part alone. */
const PARTLY_OLD_PENALTY = 60

export interface Mutant {
  line: number
  /** The lines as they were, and as they are when broken. */
  before: string
  after: string
  /** The whole file. */
  text: string
  /** Every line of its function has changed. */
  isInNewFunction: boolean
}

/**
 * Small faults in the changed lines, counted from 1, with those that a test is likeliest to notice first.
 * They are chosen to compile and not to crash, so that only an assertion notices them.
 */
export async function mutantsOf(
  file: string,
  source: string,
  changedLines: ReadonlySet<number>,
): Promise<Mutant[]> {
  const language = languageOf(file)
  const parsed = await parse(language, source)
  if (!language || !parsed) return []
  const lines = source.split('\n')
  const changedIn = counter(lines, (_, line) => changedLines.has(line))
  // A diff may take a line that holds only a brace for an old one.
  const oldIn = counter(lines, (text, line) => /\w/.test(text) && !changedLines.has(line))

  const candidates = candidatesIn(parsed.root, language, (node) => changedIn(node) > 0)
    .filter(({ node, text }) => changedIn(node) > 0 && text !== node.text)
    .map((each) => ({
      ...each,
      owner: ownerOf(each.node),
      penalty: oldIn(each.node) > 0 ? PARTLY_OLD_PENALTY : 0,
    }))

  return best(candidates).map(({ node, text, owner }) => {
    const start = source.slice(0, node.start).lastIndexOf('\n') + 1
    const before = lines.slice(node.line - 1, node.endLine).join('\n')
    const after = applyEdits(before, [{ start: node.start - start, end: node.end - start, text }])
    let line = node.line
    while (!changedLines.has(line)) line++
    return {
      line,
      before: before.trimEnd(),
      after: after.trimEnd(),
      text: applyEdits(source, [{ start: node.start, end: node.end, text }]),
      isInNewFunction: owner !== undefined && oldIn(owner) === 0,
    }
  })
}

interface Ranked extends Candidate {
  owner: SyntaxNode | undefined
  penalty: number
}

function best(candidates: Ranked[]): Ranked[] {
  const served = new Set(
    candidates.filter(({ score }) => score > SCORES.lastResort).map(({ owner }) => owner),
  )
  let left = candidates.filter(
    ({ score, owner }) => score > SCORES.lastResort || !served.has(owner),
  )
  const chosen: Ranked[] = []
  const worth = ({ score, penalty }: Ranked) => score - penalty
  while (chosen.length < MAX_MUTANTS && left.length > 0) {
    const next = left.reduce((a, b) => (worth(b) > worth(a) ? b : a))
    chosen.push(next)
    left = left.filter(({ node, text }) => node !== next.node || text !== next.text)
    for (const each of left) {
      if (each.owner === next.owner) each.penalty += SAME_FUNCTION_PENALTY
      if (each.node.line === next.node.line) each.penalty += SAME_LINE_PENALTY
    }
  }
  return chosen
}

/** The nearest function that has a name. A callback belongs to the function around it. */
function ownerOf(node: SyntaxNode): SyntaxNode | undefined {
  return node.above(
    (each) => isFunction(each) && (functionName(each) !== '' || !each.above(isFunction)),
  )
}

/** Gives a function that counts a node's lines that pass the test, in constant time. */
function counter(lines: string[], test: (text: string, line: number) => boolean) {
  const sums = [0]
  for (const [index, text] of lines.entries())
    sums.push((sums[index] ?? 0) + Number(test(text, index + 1)))
  return ({ line, endLine }: SyntaxNode) => (sums[endLine] ?? 0) - (sums[line - 1] ?? 0)
}
