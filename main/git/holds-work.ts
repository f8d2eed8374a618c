import { gitFields, gitLine, gitLines, type Checkout } from './core'
import { treeOf } from './history'
import { mergeTrees } from './merge'
import { isAncestor } from './refs'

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
