import fs from 'node:fs'
import path from 'node:path'
import type { Outcome } from '../report'
import { SEPARATOR, type TestCase } from '../run'

/** A test, a suite or a file, in a format that nests them all alike. */
export interface TreeNode {
  name: string
  outcome: Outcome
  children: TreeNode[]
  isSuite?: boolean
  file?: string
  message?: string
}

/**
 * Only the leaves are tests. A parent counts as one more only if it failed while nothing in it did,
 * as when its hook throws.
 */
export function testsOfTree(roots: TreeNode[], checkout: string) {
  const tests: TestCase[] = []
  let broken = 0

  const visit = (node: TreeNode, suites: string[], inherited?: string): boolean => {
    const { outcome, children, message } = node
    const isFile = suites.length === 0 && isTestFileName(node.name, checkout)
    const file = isFile ? node.name : (node.file ?? inherited)
    const names = isFile ? [] : [...suites, node.name]
    const failures = children.filter((child) => visit(child, names, file))
    const hasOwnFailure = outcome === 'failed' && failures.length === 0

    if (isFile || (node.isSuite && children.length === 0)) broken += Number(hasOwnFailure)
    else if (children.length === 0 || hasOwnFailure)
      tests.push({ name: names.join(SEPARATOR), outcome, files: file ? [file] : [], message })
    return outcome === 'failed' || failures.length > 0
  }
  for (const root of roots) visit(root, [])
  return { tests, broken }
}

/** Node and Vitest give a file the place of a test when it has none, or does not load. */
export function isTestFileName(name: string, checkout: string): boolean {
  if (!/\.[cm]?[jt]sx?$/.test(name)) return false
  if (path.isAbsolute(name) && name.startsWith(checkout)) return true
  const hasTestName = !name.includes(' ') && /(^|[\\/._-])(tests?|specs?)[\\/._-]/.test(name)
  return hasTestName || fs.existsSync(path.resolve(checkout, name))
}

/** Builds the tree of a format that prints a parent after its children, and less indented. */
export class TreeBuilder {
  private readonly stack: { indent: number; node: TreeNode }[] = []

  add(indent: number, fields: Omit<TreeNode, 'children'>): TreeNode {
    const first = this.stack.findLastIndex((entry) => entry.indent <= indent) + 1
    const node = { ...fields, children: this.stack.splice(first).map((entry) => entry.node) }
    this.stack.push({ indent, node })
    return node
  }

  get roots(): TreeNode[] {
    return this.stack.map(({ node }) => node)
  }
}
