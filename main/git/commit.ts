import { git, gitLine, outputOf, type Checkout } from './core'
import { resolveCommit } from './refs'

export interface Commit {
  id: string
  tree: string
}

interface CommitOptions {
  message: string
  /** Paths that are committed as `like` has them, whatever the working tree or earlier commits say. */
  unchanged: { paths: string[]; like: string }
}

/** Commits whatever is uncommitted, running the user's hooks. `refused` is the output of one that said no. */
export async function commitAll(
  checkout: Checkout,
  options: CommitOptions,
): Promise<{ head: Commit; refused?: string }> {
  const { paths, like } = options.unchanged
  await git(checkout, ['add', '--all'])
  await git(checkout, ['--literal-pathspecs', 'reset', '--quiet', like, '--', ...paths])
  const [head, staged] = await Promise.all([readHead(checkout), gitLine(checkout, ['write-tree'])])
  if (staged === head.tree && !(await resolveCommit(checkout, 'MERGE_HEAD'))) return { head }

  const result = await git(checkout, ['commit', '--quiet', '--file=-'], {
    input: options.message,
    accept: 'any',
  })
  if (result.exitCode !== 0)
    return { head, refused: outputOf(result) || 'A Git hook refused the commit.' }
  return { head: await readHead(checkout) }
}

export async function readHead(checkout: Checkout): Promise<Commit> {
  const [id = '', tree = ''] = (
    await gitLine(checkout, ['rev-parse', 'HEAD', 'HEAD^{tree}'])
  ).split(/\s+/)
  return { id, tree }
}

/** Makes a commit that no branch points to yet. */
export async function commitTree(
  checkout: Checkout,
  commit: { tree: string; parents: string[]; message: string },
): Promise<string> {
  // Unlike `git commit`, this command ignores the setting unless it is told.
  const signs = await gitLine(checkout, ['config', '--type=bool', '--get', 'commit.gpgSign'], {
    accept: [1],
  })
  const flags = [
    ...(signs === 'true' ? ['-S'] : []),
    ...commit.parents.flatMap((parent) => ['-p', parent]),
  ]
  return gitLine(checkout, ['commit-tree', ...flags, commit.tree], { input: commit.message })
}

/**
 * Takes back, keeping their work staged, the commits since `base` from the first that touches one of
 * `paths`. False if none does.
 */
export async function uncommitPaths(
  checkout: Checkout,
  base: string,
  paths: string[],
): Promise<boolean> {
  const touchesAny = async (tip: string) => {
    const args = [
      'rev-list',
      '-1',
      '--full-history',
      '--no-merges',
      `${base}..${tip}`,
      '--',
      ...paths,
    ]
    return (await gitLine(checkout, ['--literal-pathspecs', ...args])) !== ''
  }
  let back = 0
  while (paths.length > 0 && (await touchesAny(`HEAD~${back}`))) back++
  if (back > 0) await git(checkout, ['reset', '--quiet', '--soft', `HEAD~${back}`])
  return back > 0
}
