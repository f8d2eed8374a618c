import type { Delivery } from '#contract/delivery'
import { msg } from '#contract/message'
import { checkedOutBranch } from '../git/fast-forward'
import { countCommits, mergeBase, treeOf } from '../git/history'
import { holdsWork } from '../git/merge'
import { isAncestor, readBranch, resolveCommit, type Branch } from '../git/refs'
import { badInput, refusal, type ProblemError } from '../system/problem'
import { usualName } from '../tasks/branches'
import type { JobGroup } from '../tasks/job'
import type { DeliveryContext } from './context'
import { uncommittedTree } from './worktree-work'

/**
 * The branch that work lands in: the one that a spawned agent started from, or else the one that
 * the user is on. Undefined where HEAD is detached.
 */
export async function baseBranchOf({ repository, change }: DeliveryContext) {
  const isUsers = (name: string) =>
    name !== change.branch && !usualName(name).startsWith('wavedeck/')
  const started = originOf(change)
  if (started && isUsers(started) && (await readBranch(repository, started))) return started
  const current = await checkedOutBranch(repository)
  return current && isUsers(current) ? current : undefined
}

/** The branch or commit that work on a branch of its own started from. */
export function originOf({ destination }: JobGroup): string | undefined {
  return destination.kind === 'own' ? destination.origin : undefined
}

/** Undefined too where the branch of that name holds an earlier change's work. */
export async function readWorkBranch({
  repository,
  change,
}: DeliveryContext): Promise<Branch | undefined> {
  return change.isBranchInherited ? undefined : readBranch(repository, change.branch)
}

/** The commit that the work is compared with. */
export async function baseCommitOf(context: DeliveryContext): Promise<string | undefined> {
  const base = await baseBranchOf(context)
  const fallback = context.change.branchOwner?.place.base ?? 'HEAD'
  return resolveCommit(context.repository, base ? `refs/heads/${base}` : fallback)
}

/** Where the work's own commits begin. Undefined where it shares no history with `base`. */
export async function forkOf(
  context: DeliveryContext,
  base: string,
  ...heads: string[]
): Promise<string | undefined> {
  const { repository, change } = context
  const start = change.branchOwner?.place.base
  const met = await mergeBase(repository, base, ...heads)
  if (!met || !start || originOf(change) === (await baseBranchOf(context))) return met
  // An agent that began elsewhere, as on a tag, did not write the commits that lead there.
  return (await isAncestor(repository, met, start)) ? start : met
}

export async function workBranchOf(context: DeliveryContext): Promise<Branch> {
  const { change } = context
  const branch = await readWorkBranch(context)
  if (branch) return branch
  throw refusal(
    msg('delivery.noBranch', { branch: change.branch }),
    change.branchOwner
      ? msg('delivery.restoreAgent', { agent: change.branchOwner.id })
      : msg('delivery.applyFirst', { change: change.name }),
  )
}

export function noBase(flag: string): ProblemError {
  return badInput({
    message: msg('delivery.noBase'),
    remedy: msg('delivery.noBase.remedy', { flag }),
  })
}

/** Whether `base` has the work at `head`, by a merge or a squash, ours or anyone's. */
export async function stateOf(
  context: DeliveryContext,
  base: string,
  head: string,
): Promise<Delivery['state']> {
  const { repository, change, record } = context
  const { landing } = record.read()
  // Later edits of the same lines hide a squash from any comparison of contents.
  if (landing?.head === head && (await isAncestor(repository, landing.commit, base)))
    return 'landed'

  const fork = await mergeBase(repository, base, head)
  if (fork === head) {
    const start = change.branchOwner?.place.base
    // After a rewind, the branch no longer has what was landed.
    const ownWork = landing ? await isAncestor(repository, landing.head, head) : head !== start
    const hasWorked = start ? ownWork : change.states.all.some(({ lastMerge }) => lastMerge)
    return hasWorked ? 'landed' : 'empty'
  }
  if (!fork) return 'unlanded'
  if ((await treeOf(repository, fork)) === (await treeOf(repository, head))) return 'empty'
  return (await holdsWork(repository, base, head)) ? 'landed' : 'unlanded'
}

export async function readDelivery(context: DeliveryContext): Promise<Delivery> {
  const { repository, change, record } = context
  const [branch, base, baseCommit] = await Promise.all([
    readWorkBranch(context),
    baseBranchOf(context),
    baseCommitOf(context),
  ])
  const known = {
    branch: change.branch,
    head: branch?.commit ?? null,
    base: base ?? null,
    pullRequest: record.read().pullRequest,
  }
  if (!branch || !baseCommit) return { ...known, state: 'empty', behind: 0 }
  const [state, behind] = await Promise.all([
    stateOf(context, baseCommit, branch.commit),
    countCommits(repository, baseCommit, [branch.commit]),
  ])
  // Landing commits what is left in the worktree, so that is work to land too.
  const owner = state === 'unlanded' ? undefined : change.branchOwner?.id
  const hasLeftovers =
    owner && !context.agents.isUnderWay(owner) && (await uncommittedTree(context, owner))
  return { ...known, state: hasLeftovers ? 'unlanded' : state, behind }
}
