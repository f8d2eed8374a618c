import { msg } from '#contract/message'
import type { Problem } from '#contract/problem'
import { gitSucceeds, type Checkout } from './core'

/**
 * Checked in advance, because without LFS Git only reports a broken filter, or silently leaves
 * pointers in place of files.
 */
export async function lfsProblems(
  checkout: Checkout,
  { wanted }: { wanted: boolean },
): Promise<Problem[]> {
  const search = ['grep', '--cached', '--quiet', 'filter=lfs', '--', ':(glob)**/.gitattributes']
  if (!(await gitSucceeds(checkout, search, { accept: 'any' }))) return []
  if (await gitSucceeds(checkout, ['lfs', 'version'], { accept: 'any' })) return []
  const settings = ['config', '--get-regexp', '^filter\\.lfs\\.']
  const hasFilter = await gitSucceeds(checkout, settings, { accept: [1] })
  if (!wanted && !hasFilter) return []
  const remedy = msg(hasFilter ? 'git.installLfs' : 'git.installOrSkipLfs')
  return [{ code: 'environment', message: msg('git.noLfs'), remedy }]
}
