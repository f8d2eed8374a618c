import { git, gitSucceeds, type Checkout } from './core'

/** Whether a tracked file outside `ignoring` differs from HEAD. */
export async function hasUncommittedEdits(checkout: Checkout, ignoring: string): Promise<boolean> {
  const status = ['--no-optional-locks', 'status', '--porcelain', '--untracked-files=no']
  return (await git(checkout, [...status, '--', '.', `:(exclude)${ignoring}`])).stdout !== ''
}

/** Whether any tracked file is not as the last commit has it. */
export async function differsFromHead(checkout: Checkout): Promise<boolean> {
  return !(await gitSucceeds(checkout, ['diff', '--quiet', 'HEAD', '--'], { accept: [1] }))
}

/** True while a merge, a rebase or the like has conflicts left. It never writes the index. */
export async function hasUnmergedFiles(checkout: Checkout): Promise<boolean> {
  return (await git(checkout, ['ls-files', '--unmerged'])).stdout !== ''
}
