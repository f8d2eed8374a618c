import type { FileVersion } from './changed-files'
import { git, gitFailure, gitFields, gitLine, gitLines, nulSeparated, type Checkout } from './core'
import { graft, type MergedTree } from './graft'
import { mergeBase, treeOf } from './history'
import { isAncestor, resolveCommit } from './refs'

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

type Stages = Record<'ancestor' | 'ours' | 'theirs', FileVersion | null>
const STAGES = ['ancestor', 'ours', 'theirs'] as const

export interface StagedMerge extends MergedTree {
  /** The three versions of each file in conflict. Git has followed renames to find them. */
  stages: Map<string, Stages>
}

/** As `mergeTrees`, with what each conflict is between. */
export async function stagedMerge(
  checkout: Checkout,
  ours: string,
  theirs: string,
): Promise<StagedMerge> {
  const flags = ['--write-tree', '--no-messages', '-z', '--allow-unrelated-histories']
  const args = ['merge-tree', ...flags, ours, theirs]
  const result = await git(checkout, args, { accept: [1] })
  const [tree, ...entries] = nulSeparated(result.stdout)
  if (!tree) throw gitFailure(args, result)
  const stages = new Map<string, Stages>()
  for (const entry of entries) {
    const [mode = '', id = '', number] = entry.split(/[ \t]/, 3)
    const path = entry.slice(entry.indexOf('\t') + 1)
    const versions = stages.get(path) ?? { ancestor: null, ours: null, theirs: null }
    const stage = STAGES[Number(number) - 1]
    if (stage) stages.set(path, { ...versions, [stage]: { id, mode } })
  }
  return { tree, conflicts: [...stages.keys()], stages }
}

/** Applies what changed between two trees, or commits, to a third. */
export async function applyChange(
  checkout: Checkout,
  { from, to, onto }: { from: string; to: string; onto: string },
): Promise<MergedTree> {
  // Before Git 2.40, a merge takes its base only from history. With fixed dates, asking again stores nothing new.
  const date = '2000-01-01T00:00:00Z'
  const environment = { ...checkout.environment, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date }
  const fixed = { ...checkout, environment }
  const base = await graft(fixed, from, [])
  const [ours, theirs] = await Promise.all([graft(fixed, onto, [base]), graft(fixed, to, [base])])
  return mergeTrees(checkout, ours, theirs)
}

/** Merges a commit into a working tree and gives the files in conflict, with their markers left in place. */
export async function mergeInto(
  checkout: Checkout,
  commit: string,
  message: string,
): Promise<string[]> {
  // The commits are the agents' and ours, so nobody has vouched for them with a signature.
  const flags = [
    '--quiet',
    '--ff',
    '--no-squash',
    '--commit',
    '--no-edit',
    '--autostash',
    '--no-verify-signatures',
  ]
  const args = ['merge', ...flags, '-m', message, commit]
  const result = await git(checkout, args, { accept: 'any' })
  // Success too can leave conflicts, where uncommitted work was put back on top of the merge.
  const conflicts = await gitFields(checkout, ['diff', '--name-only', '--diff-filter=U', '-z'])
  if (result.exitCode === 0 || conflicts.length > 0) return conflicts
  // A hook refused. The merge is staged, and the next commit asks again.
  if (await resolveCommit(checkout, 'MERGE_HEAD')) return []
  throw gitFailure(args, result)
}

/** Whether `head` is `commit` with nothing added but a clean merge from `branch`. */
export async function onlyMergesFrom(
  checkout: Checkout,
  { commit, head, branch }: { commit: string; head: string; branch: string },
): Promise<boolean> {
  if (!(await isAncestor(checkout, commit, head))) return false
  const merged = await mergeBase(checkout, branch, head)
  if (!merged) return false
  const { tree, conflicts } = await mergeTrees(checkout, commit, merged)
  return conflicts.length === 0 && tree === (await treeOf(checkout, head))
}

/** How many commits back a squash is looked for. */
const MAX_SQUASH_AGE = 200

/** Whether `target` has all the work of `commit`: after a merge, and after a squash too. The history of `others` is not its work. */
export async function holdsWork(
  checkout: Checkout,
  target: string,
  commit: string,
  others: string[] = [],
): Promise<boolean> {
  if (await isAncestor(checkout, commit, target)) return true
  const base = await gitLine(checkout, ['merge-base', commit, target, ...others], {
    accept: [1, 128],
  })
  if (!base) return false
  const file = await firstLacking(checkout, target, commit, others)
  if (file === undefined) return true

  // Later edits to the same lines hide a squash at the tip, so earlier commits are checked too.
  const args = ['rev-list', '--first-parent', `--max-count=${MAX_SQUASH_AGE}`, `${base}..${target}`]
  for (const candidate of await gitLines(checkout, ['--literal-pathspecs', ...args, '--', file])) {
    if ((await firstLacking(checkout, candidate, commit, others)) === undefined) return true
  }
  return false
}

/** A file that a merge of `commit` would change in `target`, if there is one. */
async function firstLacking(
  checkout: Checkout,
  target: string,
  commit: string,
  others: string[],
): Promise<string | undefined> {
  const standIn = others.length > 0 ? await graft(checkout, target, [target, ...others]) : target
  const { tree, conflicts } = await mergeTrees(checkout, standIn, commit)
  if (conflicts.length > 0) return conflicts[0]
  return (await gitFields(checkout, ['diff-tree', '-r', '--name-only', '-z', target, tree]))[0]
}
