import { git, gitFailure, gitFields, gitLine, gitLines, nulSeparated, type Checkout } from './core'
import { treeOf } from './history'
import { isAncestor, resolveCommit } from './refs'

export interface MergedTree {
  tree: string
  conflicts: string[]
}

/** Merges two commits in the object store, touching no working tree and no ref. */
export async function mergeTrees(
  checkout: Checkout,
  ours: string,
  theirs: string,
): Promise<MergedTree> {
  const args = ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', ours, theirs]
  const result = await git(checkout, args, { accept: [1] })
  const [tree, ...files] = nulSeparated(result.stdout)
  if (!tree) throw gitFailure(args, result)
  // Some conflicts, such as those over a renamed folder, name no file.
  const unnamed = result.exitCode === 1 && files.length === 0
  return { tree, conflicts: unnamed ? ['.'] : files }
}

/** Merges a commit into a working tree and gives the files in conflict, with their markers left in place. */
export async function mergeInto(
  checkout: Checkout,
  commit: string,
  message: string,
): Promise<string[]> {
  const args = ['merge', '--quiet', '--ff', '--no-edit', '--autostash', '-m', message, commit]
  const result = await git(checkout, args, { accept: 'any' })
  // Success too can leave conflicts, where uncommitted work was put back on top of the merge.
  const conflicts = await gitFields(checkout, ['diff', '--name-only', '--diff-filter=U', '-z'])
  if (result.exitCode === 0 || conflicts.length > 0) return conflicts
  // A hook refused. The merge is staged, and the next commit asks again.
  if (await resolveCommit(checkout, 'MERGE_HEAD')) return []
  throw gitFailure(args, result)
}

/** How many commits back a squash is looked for. */
const MAX_SQUASH_AGE = 200

/** Whether `target` has all the work of `commit`: after a merge, and after a squash too. */
export async function holdsWork(
  checkout: Checkout,
  target: string,
  commit: string,
): Promise<boolean> {
  if (await isAncestor(checkout, commit, target)) return true
  const base = await gitLine(checkout, ['merge-base', target, commit], { accept: [1, 128] })
  if (!base) return false
  if (await addsNothing(checkout, target, commit)) return true

  // Later edits to the same lines hide a squash at the tip, so earlier commits are checked too.
  const [file = ''] = await gitFields(checkout, [
    'diff-tree',
    '-r',
    '--name-only',
    '-z',
    base,
    commit,
  ])
  const args = ['rev-list', '--first-parent', `--max-count=${MAX_SQUASH_AGE}`, `${base}..${target}`]
  for (const candidate of await gitLines(checkout, ['--literal-pathspecs', ...args, '--', file])) {
    if (await addsNothing(checkout, candidate, commit)) return true
  }
  return false
}

async function addsNothing(checkout: Checkout, target: string, commit: string): Promise<boolean> {
  const { tree, conflicts } = await mergeTrees(checkout, target, commit)
  return conflicts.length === 0 && tree === (await treeOf(checkout, target))
}
