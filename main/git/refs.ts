import { git, gitLine, type Checkout } from './core'

export async function resolveCommit(
  checkout: Checkout,
  revision: string,
): Promise<string | undefined> {
  const args = ['rev-parse', '--quiet', '--verify', '--end-of-options', `${revision}^{commit}`]
  return (await gitLine(checkout, args, { accept: [1] })) || undefined
}

export interface Branch {
  commit: string
  tree: string
  /** The working tree that has it checked out. */
  checkedOutIn: string | undefined
}

export async function readBranch(checkout: Checkout, name: string): Promise<Branch | undefined> {
  const ref = `refs/heads/${name}`
  const format = '--format=%(refname)%00%(objectname)%00%(tree)%00%(worktreepath)'
  const [found, commit, tree, worktree] = (
    await gitLine(checkout, ['for-each-ref', format, ref])
  ).split('\0')
  if (found !== ref || !commit || !tree) return undefined
  return { commit, tree, checkedOutIn: worktree || undefined }
}

/** Moves a branch only if it is still at `from`. With no `from`, creates it only if it does not exist. */
export function moveBranch(
  checkout: Checkout,
  name: string,
  { from, to }: { from?: string; to: string },
): Promise<void> {
  return updateRef(checkout, `refs/heads/${name}`, to, from ?? '')
}

/** False too where either commit no longer exists. */
export async function isAncestor(
  checkout: Checkout,
  ancestor: string,
  descendant: string,
): Promise<boolean> {
  const { exitCode } = await git(checkout, ['merge-base', '--is-ancestor', ancestor, descendant], {
    accept: [1, 128],
  })
  return exitCode === 0
}

/** The commit of each branch under a prefix that ends in a slash, by the rest of its name. */
export async function listBranches(
  checkout: Checkout,
  prefix: string,
): Promise<Map<string, string>> {
  const refs = `refs/heads/${prefix}`
  const { stdout } = await git(checkout, [
    'for-each-ref',
    '--format=%(objectname) %(refname)',
    refs,
  ])
  const lines = stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split(' '))
  return new Map(lines.map(([commit = '', ref = '']) => [ref.slice(refs.length), commit]))
}

/** The folder whose entries change when a branch moves. It is shared by all worktrees. */
export function branchesFolder(checkout: Checkout): Promise<string> {
  return gitLine(checkout, ['rev-parse', '--path-format=absolute', '--git-path', 'refs/heads'])
}

/** For a ref outside `refs/heads/`, which only Wavedeck writes. */
export function setRef(checkout: Checkout, ref: string, commit: string): Promise<void> {
  return updateRef(checkout, ref, commit)
}

export async function deleteRefs(checkout: Checkout, refs: string[]): Promise<void> {
  const input = refs.map((ref) => `delete ${ref}\n`).join('')
  if (input) await git(checkout, ['update-ref', '--stdin'], { input })
}

/** Only if it is still at that commit. */
export async function deleteBranch(checkout: Checkout, name: string, at: string): Promise<void> {
  await git(checkout, ['update-ref', '-d', `refs/heads/${name}`, at])
}

/** `from` is the commit that the ref must be at. An empty one means that the ref must not exist. */
async function updateRef(
  checkout: Checkout,
  ref: string,
  to: string,
  from?: string,
): Promise<void> {
  const expected = from === undefined ? [] : [from]
  await git(checkout, ['update-ref', '-m', 'wavedeck', ref, to, ...expected])
}
