import type { Problem } from '#contract/problem'
import { git, gitLine, type Checkout } from './core'

/** Git's own word for a missing LFS is a broken filter, or nothing at all and pointers in place of files. */
export async function lfsProblems(
  checkout: Checkout,
  { wanted }: { wanted: boolean },
): Promise<Problem[]> {
  const search = ['grep', '--cached', '--quiet', 'filter=lfs', '--', ':(glob)**/.gitattributes']
  if ((await git(checkout, search, { accept: 'any' })).exitCode !== 0) return []
  if ((await git(checkout, ['lfs', 'version'], { accept: 'any' })).exitCode === 0) return []
  const filter = await gitLine(checkout, ['config', '--get-regexp', '^filter\\.lfs\\.'], {
    accept: [1],
  })
  if (!wanted && !filter) return []
  const alternative = filter ? '' : ', or set worktree.lfs to false to work without the large files'
  return [
    {
      code: 'environment',
      message: 'This repository uses Git LFS, and git-lfs is not installed.',
      remedy: `Install it from https://git-lfs.com${alternative}.`,
    },
  ]
}
