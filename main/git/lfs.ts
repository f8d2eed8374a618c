import { msg } from '#contract/message'
import type { Problem } from '#contract/problem'
import { git, gitLine, type Checkout } from './core'

/**
 * Checked in advance, because without LFS Git only reports a broken filter, or silently leaves
 * pointers in place of files.
 */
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
  return [
    {
      code: 'environment',
      message: msg('git.noLfs'),
      remedy: msg(filter ? 'git.installLfs' : 'git.installOrSkipLfs'),
    },
  ]
}
