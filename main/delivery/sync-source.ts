import { msg } from '#contract/message'
import { listCommits } from '../git/commit-log'
import { graft, type MergedTree } from '../git/graft'
import { mergeBase, treeOf } from '../git/history'
import { mergeTrees } from '../git/merge'
import { isAncestor, resolveCommit } from '../git/refs'
import { fetchBranches } from '../git/remote/branches'
import { forBranch, OwnWork } from '../merge/own-work'
import { badInput } from '../system/problem'
import { readLineage } from '../tasks/lineage'
import { remotesOf } from '../tasks/remotes'
import type { BaseUpdate } from '../tasks/state'
import type { DeliveryContext } from './context'
import { onlyTheirChanges } from './pull-request/their-commits'
import { baseBranchOf, baseCommitOf, noBase, pushedBranchOf } from './standing'

// Which commit an update merges into the work, for the branch that the user named.

export async function findSource(
  context: DeliveryContext,
  named: string | undefined,
): Promise<BaseUpdate> {
  const name = named ?? (await baseBranchOf(context))
  if (!name) throw noBase('--from')
  await fetchIfProposed(context, name)
  const commit = await resolveCommit(context.repository, named ?? `refs/heads/${name}`)
  if (commit) return { name, commit }
  throw badInput({
    message: msg('sync.noSource', { name }),
    remedy: msg('sync.noSource.remedy'),
  })
}

/** The user does not fetch the two sides of a pull request, so they are fetched when one is named. */
async function fetchIfProposed(
  { repository, services, change, record }: DeliveryContext,
  name: string,
) {
  const { pullRequest } = record.read()
  if (pullRequest?.state !== 'open') return
  const { remote, pushRemote } = await remotesOf(repository, services.settings.config, change)
  const isBranch = name === `${pushRemote}/${change.remoteBranch}`
  if (isBranch) await fetchBranches(repository, pushRemote, [change.remoteBranch])
  if (isBranch || name === `${remote}/${pullRequest.base}`)
    await fetchBranches(repository, remote, [pullRequest.base])
}

/**
 * The base takes the place of what the work was built on before, so what the user has amended away leaves the
 * branch, and what has landed does not conflict with itself. Any other branch is only added.
 */
export async function whatToMerge(
  context: DeliveryContext,
  source: BaseUpdate,
  head: string,
): Promise<Omit<BaseUpdate, 'name'> & { isPull?: boolean }> {
  const { repository, change } = context
  const isUsualBase = source.commit === (await baseCommitOf(context))
  const pushed = await resolveCommit(repository, `refs/remotes/${await pushedBranchOf(context)}`)
  if (source.commit === pushed && !isUsualBase) {
    const commit = await onlyTheirChanges(repository, change, { pushed, head })
    const base = await newerBaseIn(context, pushed, head)
    const known = [
      head,
      ...readLineage(change).deliveries.map(({ commit }) => commit),
      base ?? head,
    ]
    const added = ['--no-merges', '--ignore-missing', pushed, '--not', ...known]
    return {
      commit,
      base,
      isPull: true,
      isFromReviewers: (await listCommits(repository, added)).length > 0,
    }
  }

  const work = await OwnWork.read(repository, change, { target: source.commit, head })
  // Work that is to go into that branch alone needs an agent, if it cannot do without the commits under it.
  const isClean = ({ conflicts }: MergedTree) => conflicts.length === 0
  const replaces =
    isUsualBase ||
    work.delivered !== undefined ||
    (!isClean(await work.merge()) && isClean(await mergeTrees(repository, head, source.commit)))
  if (!replaces) return { commit: source.commit }
  const standIn = await work.standIn()
  const merged = work.isAmended ? await work.merge() : undefined
  if (!merged || !isClean(merged)) return { commit: standIn }
  // A merge in the worktree would bring back what the agent has amended away, so it gets the finished merge.
  const base = await fitToMerge(context, source, standIn)
  return { commit: await graft(repository, merged.tree, [head, base]), base }
}

/**
 * A stand-in is made anew for each update, so Git would not know it for one that is merged already, and would bring
 * back that merge's conflicts. The earlier one is used again, or becomes a parent of the new one.
 */
export async function afterEarlier(
  { repository, change }: DeliveryContext,
  source: BaseUpdate,
  { commit, isPull, head }: { commit: string; isPull?: boolean; head: string },
): Promise<{ commit: string; isKnown?: boolean }> {
  if (commit === source.commit) return { commit }
  const pending = change.taskStates.map(({ worktree }) => worktree.update)
  let earlier = pending.find((update) => update?.name === source.name)?.commit
  for (const pull of isPull ? readLineage(change).pulls.toReversed() : [])
    if (!earlier && (await isAncestor(repository, pull, head))) earlier = pull
  if (!earlier || (await isAncestor(repository, earlier, commit))) return { commit }
  const isSame =
    (await treeOf(repository, earlier)) === (await treeOf(repository, commit)) &&
    (await isAncestor(repository, source.commit, earlier))
  if (isSame) return { commit: earlier, isKnown: true }
  const [{ parents = [] } = {}] = await listCommits(repository, ['--max-count=1', commit])
  return { commit: await graft(repository, commit, [...parents, earlier]) }
}

/** What others pushed to a pull request joins the work, but not the commits that "Update branch" took from its base. */
async function newerBaseIn(
  { repository, services, change, record }: DeliveryContext,
  pushed: string,
  head: string,
): Promise<string | null> {
  const { pullRequest } = record.read()
  if (pullRequest?.state !== 'open') return null
  const { remote } = await remotesOf(repository, services.settings.config, change)
  const tip = await resolveCommit(repository, `refs/remotes/${remote}/${pullRequest.base}`)
  const base = tip && (await mergeBase(repository, tip, pushed))
  return base && base !== pushed && !(await isAncestor(repository, base, head)) ? base : null
}

/** A commit that stands in for the source joins the branch, and so needs a message and a signature. */
export async function fitToMerge(context: DeliveryContext, source: BaseUpdate, commit: string) {
  if (commit === source.commit) return commit
  return forBranch(context.repository, commit, mergeMessage(context, source))
}

export function mergeMessage({ change }: DeliveryContext, source: BaseUpdate): string {
  return `Merge ${source.name} into ${change.branch}`
}
