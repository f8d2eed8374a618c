import type { Checkout } from '../../git/core'
import { isAncestor, moveBranch, readBranch } from '../../git/refs'
import { refusal } from '../../system/problem'

/** The local change branch is checked out, and so cannot follow the remote's. */
export class BranchInUse extends Error {}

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
        `${name} has commits here that the remote's lacks, and the other way round.`,
        `Merge ${tip.slice(0, 10)} into it, and run again.`,
      )
    }
  }
  if (local.checkedOutIn)
    throw new BranchInUse(`${name} is checked out in ${local.checkedOutIn}. Switch away from it.`)
  await moveBranch(repository, name, { from: local.commit, to: tip })
  return undefined
}
