import { gitLines, gitSucceeds, type Checkout } from '../core'

export interface LocalBranch {
  name: string
  isCurrent: boolean
  checkedOutIn: string | undefined
}

/** Most recently changed first. */
export async function localBranches(checkout: Checkout): Promise<LocalBranch[]> {
  const format = '--format=%(refname:lstrip=2)%00%(HEAD)%00%(worktreepath)'
  const args = ['for-each-ref', '--sort=-committerdate', format, 'refs/heads/']
  return (await gitLines(checkout, args)).map((line) => {
    const [name = '', mark, worktree] = line.split('\0')
    return { name, isCurrent: mark === '*', checkedOutIn: worktree || undefined }
  })
}

export async function isBranchName(checkout: Checkout, name: string): Promise<boolean> {
  if (name.startsWith('-') || name === 'HEAD' || name.includes('\0')) return false
  return gitSucceeds(checkout, ['check-ref-format', `refs/heads/${name}`], { accept: [1] })
}

/** Such as `origin/fix`, where exactly one remote has a branch of that name. */
export async function soleRemoteBranch(
  checkout: Checkout,
  name: string,
): Promise<string | undefined> {
  const args = ['for-each-ref', '--format=%(refname)', `refs/remotes/*/${name}`]
  const [first, ...others] = await gitLines(checkout, args)
  return others.length === 0 ? first : undefined
}

/** The names of the branches that any remote is known to have under a prefix that ends in a slash. */
export async function remoteBranchesUnder(checkout: Checkout, prefix: string): Promise<string[]> {
  const args = ['for-each-ref', '--format=%(refname:lstrip=3)', `refs/remotes/*/${prefix}*`]
  return gitLines(checkout, args)
}
