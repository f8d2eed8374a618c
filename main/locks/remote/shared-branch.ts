import { msg } from '#contract/message'
import type { Checkout } from '../../git/core'
import { isAncestor, moveBranch, readBranch } from '../../git/refs'
import { ProblemError, refusal } from '../../system/problem'

/** The local change branch is checked out, and so cannot follow the remote's. */
export class BranchInUse extends ProblemError {}

/** Brings the local change branch up to the remote's `tip`. Gives its commit if it is ahead instead. */
export async function followTip(
  repository: Checkout,
  name: string,
  tip: string | undefined,
): Promise<string | undefined> {
  const local = await readBranch(repository, name)
  if (!tip) return local?.commit
  if (!local) return void (await moveBranch(repository, name, { to: tip }))
  if (local.commit === tip) return undefined

  if (!(await isAncestor(repository, local.commit, tip))) {
    if (await isAncestor(repository, tip, local.commit)) return local.commit
    // One that only stands where the user's own branch does holds nothing that could be lost.
    if (!(await isAncestor(repository, local.commit, 'HEAD'))) {
      throw refusal(
        msg('lock.diverged', { name }),
        msg('lock.diverged.remedy', { commit: tip.slice(0, 10) }),
      )
    }
  }
  const folder = local.checkedOutIn
  if (folder)
    throw new BranchInUse({ code: 'refused', message: msg('lock.branchInUse', { name, folder }) })
  await moveBranch(repository, name, { from: local.commit, to: tip })
  return undefined
}
