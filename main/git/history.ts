import { gitLine, gitLines, type Checkout } from './core'

export interface MergeCommit {
  id: string
  /** The merge's first parent. The next field is the commit that it merged. */
  onto: string
  merged: string
}

/** The merge base of `branch` and `heads`. Undefined if they share no history. */
export async function mergeBase(
  checkout: Checkout,
  branch: string,
  ...heads: string[]
): Promise<string | undefined> {
  return (await gitLine(checkout, ['merge-base', branch, ...heads], { accept: [1] })) || undefined
}

/** The newest commit that all of these descend from. */
export function commonAncestor(checkout: Checkout, commits: string[]): Promise<string> {
  return gitLine(checkout, ['merge-base', '--octopus', ...commits])
}

/** How many commits `head` has that none of `others` has. */
export async function countCommits(
  checkout: Checkout,
  head: string,
  others: string[],
): Promise<number> {
  const args = ['rev-list', '--count', '--ignore-missing', head, '--not', ...others, '--']
  return Number(await gitLine(checkout, args))
}

/** The merges that `head` has and `since` has not, oldest first. */
export async function listMerges(
  checkout: Checkout,
  since: string,
  head: string,
): Promise<MergeCommit[]> {
  const order = ['--merges', '--parents', '--topo-order', '--reverse', '--ignore-missing']
  const lines = await gitLines(checkout, ['rev-list', ...order, head, `^${since}`, '--'])
  return lines.map(parseMerge)
}

/** The last commit in `head`'s first-parent history that changed a file, or one line of it. */
export async function lastChangeTo(
  checkout: Checkout,
  head: string,
  { path, line }: { path: string; line?: number },
): Promise<MergeCommit | undefined> {
  const ask = (args: string[]) => gitLine(checkout, args, { accept: [128] })
  const walk = ['--literal-pathspecs', 'rev-list', '--first-parent', '--max-count=1']
  const blame = [
    'blame',
    '--no-ignore-revs-file',
    '--first-parent',
    '--porcelain',
    '-L',
    `${line},${line}`,
  ]
  const [commit] = (await ask([...(line ? blame : walk), head, '--', path])).split(/\s/)
  return commit ? parseMerge(await ask([...walk, '--parents', commit, '--'])) : undefined
}

export function treeOf(checkout: Checkout, commit: string): Promise<string> {
  return gitLine(checkout, ['rev-parse', `${commit}^{tree}`])
}

function parseMerge(line: string): MergeCommit {
  const [id = '', onto = '', merged = ''] = line.split(' ')
  return { id, onto, merged }
}
