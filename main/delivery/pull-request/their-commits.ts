import type { PullRequest } from '#contract/delivery'
import type { Checkout } from '../../git/core'
import { graft } from '../../git/graft'
import { countCommits, mergeBase, treeOf } from '../../git/history'
import { applyChange } from '../../git/merge'
import { isAncestor, resolveCommit, type Branch } from '../../git/refs'
import { holdsOwnWork } from '../../merge/delivered'
import { OwnWork } from '../../merge/own-work'
import type { JobGroup } from '../../tasks/job'
import { readLineage } from '../../tasks/lineage'
import type { DeliveryContext } from '../context'

// Reviewers push to a pull request too, and so does a forge's "Update branch".

/** A branch of the user's, or one that other clones merge into, must be the same here and on the remote. */
export function isPushedAsItIs({ change, services }: DeliveryContext): boolean {
  const owner = change.branchOwner
  return owner ? !owner.place.ownsBranch : services.settings.config.lock.remote !== null
}

/** Whether `pushed` has commits that Wavedeck did not push, and that the work at `head` lacks. */
export async function hasTheirCommits(
  context: DeliveryContext,
  { pushed, head }: { pushed: string; head: string },
): Promise<boolean> {
  const { repository, change } = context
  const ours = isPushedAsItIs(context)
    ? []
    : readLineage(change).deliveries.map(({ commit }) => commit)
  if (pushed === head || ours.includes(pushed)) return false
  if (!(await resolveCommit(repository, pushed))) return true
  return (await countCommits(repository, pushed, [head, ...ours])) > 0
}

/** Whether the pull request has all of the work, whatever others have added. */
export async function hasAllWork(
  { repository, change }: DeliveryContext,
  { head: pushed }: PullRequest,
  work: Branch,
): Promise<boolean> {
  const versions = readLineage(change).deliveries.flatMap(({ head, commit }) =>
    head === work.commit ? commit : [],
  )
  if ([work.commit, ...versions].includes(pushed)) return true
  if (!(await resolveCommit(repository, pushed))) return false
  if (work.tree === (await treeOf(repository, pushed))) return true
  // After an update from the base, it has the same work and still needs a push.
  if (versions.length > 0) return holdsOwnWork(repository, change, pushed, work.commit)
  return isAncestor(repository, work.commit, pushed)
}

/**
 * What to merge into the work at `head`, to add what others did on its pull request and nothing else. The pull request
 * has the work under other ids, and without the user's commits under it. That must not read as their removal.
 */
export async function onlyTheirChanges(
  repository: Checkout,
  group: JobGroup,
  { pushed, head }: { pushed: string; head: string },
): Promise<string> {
  const { delivered } = await OwnWork.read(repository, group, { target: pushed, head })
  if (!delivered) return pushed
  // An agent may have amended what was pushed.
  const onto = (await isAncestor(repository, delivered, head)) ? delivered : head
  const common = await mergeBase(repository, onto, pushed)
  if (!common || common === delivered) return pushed
  const ours = await OwnWork.read(repository, group, { target: common, head: delivered })
  const { tree: from } = await ours.merge()
  const { tree, conflicts } = await applyChange(repository, { from, to: pushed, onto })
  return conflicts.length > 0 ? pushed : graft(repository, tree, [onto, pushed])
}
