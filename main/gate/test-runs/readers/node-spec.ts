import { countsOf, messageAt, type PrintedRun, type Reader } from '../run'
import { isTestFileName, testsOfTree, TreeBuilder, type TreeNode } from './test-tree'

/** A cancelled test has no duration. Older versions end a suite with the arrow that began it. */
const RESULT = /^((?: {2})*)([✔✖﹣⚠▶]) (.*?)(?: \(([\d.]+)ms\)( # .*)?)?$/
const SUMMARY =
  /^ℹ tests \d+\nℹ suites \d+\nℹ pass (\d+)\nℹ fail (\d+)\nℹ cancelled (\d+)\nℹ skipped (\d+)\nℹ todo (\d+)\nℹ duration_ms /
const SUMMARY_LINES = 8
const FAILURE = /^test at (.*):\d+:\d+$/

/** node:test's spec reporter, which is its default from Node 23 on. */
export const readNodeSpec: Reader = (lines, checkout) => {
  const blocks: { tree: TreeBuilder; summary: number[]; span: [number, number] }[] = []
  let tree = new TreeBuilder()
  let start: number | undefined
  let failures = new Map<string, TreeNode[]>()
  let undescribed = failures

  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? ''
    const summary =
      line.startsWith('ℹ tests ') &&
      SUMMARY.exec(lines.slice(index, index + SUMMARY_LINES).join('\n'))
    const failure = FAILURE.exec(line)
    if (summary) {
      blocks.push({ tree, summary: summary.slice(1).map(Number), span: [start ?? index, index] })
      undescribed = failures
      for (const nodes of undescribed.values()) nodes.reverse()
      ;[tree, start, failures] = [new TreeBuilder(), undefined, new Map<string, TreeNode[]>()]
    } else if (failure) {
      const [, , , name = '', , directive] = RESULT.exec(lines[++index] ?? '') ?? []
      const node = directive ? undefined : undescribed.get(name)?.pop()
      if (node) Object.assign(node, { file: failure[1] }, describedAt(lines, index + 1))
    } else if (line !== '✖ failing tests:') {
      const [, spaces = '', mark, name = '', duration, directive] = RESULT.exec(line) ?? []
      if (!mark || (!duration && mark !== '✖')) continue
      start ??= index
      const isSkipped = Boolean(directive) || mark === '﹣'
      const outcome = isSkipped ? 'skipped' : mark === '✖' ? 'failed' : 'passed'
      const node = tree.add(spaces.length, { name, outcome })
      const isDescribed = outcome === 'failed' && !node.children.some(hasFailed)
      if (isDescribed && !failures.get(name)?.push(node)) failures.set(name, [node])
    }
  }
  return blocks.map(({ tree, summary, span }) => ({
    ...runOf(tree.roots, summary, checkout),
    span,
  }))
}

function hasFailed({ outcome }: TreeNode): boolean {
  return outcome === 'failed'
}

function describedAt(lines: string[], start: number): Pick<TreeNode, 'message' | 'isSuite'> {
  const near = lines.slice(start, start + 20)
  const end = near.findIndex((line) => !line.startsWith(' '))
  const own = end === -1 ? near : near.slice(0, end)
  return {
    message: messageAt(own, 0, /^\S/),
    isSuite: own.some((line) => /^\s+at SuiteContext\./.test(line)),
  }
}

/** An empty suite looks like a test here, and so may what a test prints. The summary sets the limit. */
function runOf(roots: TreeNode[], summary: number[], checkout: string): Omit<PrintedRun, 'span'> {
  const [pass = 0, fail = 0, cancelled = 0, skipped = 0, todo = 0] = summary
  const { tests, broken } = testsOfTree(roots, checkout)
  const listed = countsOf(tests)
  const emptyFiles = roots.filter(
    ({ name, outcome, children }) =>
      outcome === 'passed' && children.length === 0 && isTestFileName(name, checkout),
  )
  const described = tests.filter(({ outcome, message }) => outcome === 'failed' && message)
  return {
    runner: 'node:test',
    passed: Math.max(0, Math.min(listed.passed, pass - emptyFiles.length)),
    failed: Math.max(described.length, Math.min(listed.failed, fail + cancelled)),
    skipped: Math.min(listed.skipped, skipped + todo),
    broken,
    tests,
  }
}
