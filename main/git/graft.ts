import { git, gitLine, type Checkout } from './core'
import { gitOnPaths } from './pathspecs'
import { withScratchIndex } from './trees'

export interface MergedTree {
  tree: string
  conflicts: string[]
}

/**
 * A commit with the files of `treeish` and all these parents, as `git merge --strategy=ours` makes. A merge
 * with it takes the parents' changes for dealt with, which is how history is left out without rewriting it.
 */
export function graft(checkout: Checkout, treeish: string, parents: string[]): Promise<string> {
  const flags = [...new Set(parents)].flatMap((parent) => ['-p', parent])
  const message = ['-m', 'Record what is merged already']
  return gitLine(checkout, ['commit-tree', ...flags, ...message, `${treeish}^{tree}`])
}

/** The tree of a merge, with each file that is in conflict as `source` has it. */
export async function resolvedAs(
  checkout: Checkout,
  { tree, conflicts }: MergedTree,
  source: string,
): Promise<string> {
  if (conflicts.length === 0) return tree
  return withScratchIndex(checkout, async (scratch) => {
    await git(scratch, ['read-tree', tree])
    await gitOnPaths(scratch, ['--literal-pathspecs', 'reset', '--quiet', source], conflicts)
    return gitLine(scratch, ['write-tree'])
  })
}
