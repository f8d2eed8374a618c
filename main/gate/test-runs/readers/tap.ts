import type { Outcome } from '../report'
import { countsOf, SEPARATOR, type PrintedRun, type Reader } from '../run'
import { isTestFileName, testsOfTree, TreeBuilder, type TreeNode } from './test-tree'

const VERSION = /^TAP version \d+$/
const POINT = /^( *)(not )?ok(?: +\d+)?(?: +-)?(?: +(.*))?$/
const PLAN = /^1\.\.(\d+)(?: #.*)?$/
const NODE_END = /^# duration_ms [\d.]+$/
const DIRECTIVE = /(?:^| )# *(skip|todo|time=)/i

/** TAP from any program, and node:test's own, which is its default before Node 23. */
export const readTap: Reader = (lines, checkout) => {
  const runs: PrintedRun[] = []
  let stream: TapStream | undefined
  const close = () => {
    const run = stream?.finish(checkout)
    if (run) runs.push(run)
    stream = undefined
  }

  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? ''
    if (VERSION.test(line)) {
      close()
      stream = new TapStream(index, true)
    } else if (NODE_END.test(line)) {
      stream?.endAsNode(index)
      close()
    } else if (line.startsWith('# Subtest: ') || POINT.test(line) || PLAN.test(line)) {
      if (stream?.isComplete && !stream.hasVersion) close()
      stream ??= new TapStream(index, false)
      index = stream.read(lines, index)
    } else if (/^ *}$/.test(line)) stream?.closeBrace()
  }
  close()
  return runs
}

class TapStream {
  private readonly tree = new TreeBuilder()
  /** Vitest prints a parent before its children, which it puts in braces. */
  private readonly parents: { indent: number; fields: Omit<TreeNode, 'children'> }[] = []
  private readonly described = new Set<TreeNode>()
  private planned: number | undefined
  private points = 0
  private isNode = false
  private end: number

  constructor(
    private readonly start: number,
    readonly hasVersion: boolean,
  ) {
    this.end = start
  }

  get isComplete(): boolean {
    return this.planned === this.points
  }

  /** Gives the index of the last line that it read. */
  read(lines: string[], index: number): number {
    const line = lines[index] ?? ''
    const plan = PLAN.exec(line)
    if (plan) this.planned = Number(plan[1])
    const point = POINT.exec(line)
    if (!point) return (this.end = index)

    const [, spaces = '', not, text = ''] = point
    const yaml = yamlAfter(lines, index)
    const fields = { ...nameAndOutcome(text.replace(/ \{$/, ''), Boolean(not)), ...details(yaml) }
    if (spaces === '') this.points++
    if (/# time=\S+ \{$/.test(text)) this.parents.push({ indent: spaces.length, fields })
    else {
      const node = this.tree.add(spaces.length, fields)
      if (yaml.length > 0) this.described.add(node)
    }
    return (this.end = index + yaml.length)
  }

  closeBrace(): void {
    const parent = this.parents.pop()
    if (parent) this.tree.add(parent.indent, parent.fields)
  }

  endAsNode(index: number): void {
    this.isNode = true
    this.end = index
  }

  finish(checkout: string): PrintedRun | undefined {
    const isTap = this.hasVersion || this.isNode || (this.isComplete && this.points > 0)
    if (!isTap) return undefined
    // Node describes each of its results, so a bare one is something that a test printed.
    const real = (nodes: TreeNode[]): TreeNode[] =>
      nodes.flatMap((node) =>
        this.described.has(node) ? { ...node, children: real(node.children) } : real(node.children),
      )
    const roots = this.isNode ? real(this.tree.roots) : this.tree.roots
    const { tests, broken } = testsOfTree(
      roots.map((root) => withoutFilePrefix(root, checkout)),
      checkout,
    )
    return {
      runner: this.isNode ? 'node:test' : 'tap',
      ...countsOf(tests),
      broken,
      tests,
      isCutShort: this.isNode ? !this.hasVersion : !this.isComplete,
      span: [this.start, this.end],
    }
  }
}

function nameAndOutcome(text: string, isNotOk: boolean): { name: string; outcome: Outcome } {
  const directive = DIRECTIVE.exec(text)
  const name = text.slice(0, directive?.index).replace(/\\([\\#])/g, '$1')
  const isSkipped = /skip|todo/i.test(directive?.[1] ?? '')
  return { name, outcome: isSkipped ? 'skipped' : isNotOk ? 'failed' : 'passed' }
}

/** With its markers. It is not parsed as YAML, because what runners write there often is not YAML. */
function yamlAfter(lines: string[], index: number): string[] {
  const indent = /^( +)---$/.exec(lines[index + 1] ?? '')?.[1]
  if (!indent) return []
  let end = index + 2
  while (lines[end]?.startsWith(indent) && lines[end] !== `${indent}...`) end++
  return lines.slice(index + 1, end + 1 - Number(lines[end] !== `${indent}...`))
}

function details(yaml: string[]): Pick<TreeNode, 'isSuite' | 'file' | 'message'> {
  const indent = ' '.repeat(Math.max(0, yaml[0]?.indexOf('-') ?? 0))
  const value = (key: string) => {
    const at = yaml.findIndex((line) => line.startsWith(`${indent}${key}:`))
    if (at === -1) return undefined
    const inline = (yaml[at] ?? '').slice(indent.length + key.length + 1).trim()
    if (!/^([|>]-?)?$/.test(inline)) return inline.replace(/^(['"`])(.*)\1$/, '$2')
    const rest = yaml.slice(at + 1)
    const end = rest.findIndex((line) => !line.startsWith(`${indent} `))
    return rest
      .slice(0, end)
      .map((line) => line.trim())
      .join('\n')
  }
  return {
    isSuite: value('type') === 'suite',
    file: value('location')?.replace(/:\d+:\d+$/, ''),
    message: value('error') ?? value('message'),
  }
}

/** Vitest's flat TAP starts each name with the file. */
function withoutFilePrefix(node: TreeNode, checkout: string): TreeNode {
  const [file = '', ...names] = node.name.split(SEPARATOR)
  return names.length > 0 && isTestFileName(file, checkout)
    ? { ...node, file, name: names.join(SEPARATOR) }
    : node
}
