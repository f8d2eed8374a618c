import type { Delivery, PullRequest } from '#contract/delivery'
import { msg } from '#contract/message'
import { gitLines } from '../git/core'
import { checkedOutBranch } from '../git/branches/fast-forward'
import { mergeBase, treeOf } from '../git/history'
import { isAncestor, readBranch, resolveCommit, type Branch } from '../git/refs'
import { OwnWork } from '../merge/own-work'
import { badInput, refusal, type ProblemError } from '../system/problem'
import { usualName } from '../tasks/branches'
import type { JobGroup } from '../tasks/job'
import { readLineage } from '../tasks/lineage'
import { remotesOf } from '../tasks/remotes'
import type { DeliveryContext } from './context'
import { hasAllWork, hasTheirCommits } from './pull-request/their-commits'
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
  { repository, change }: Pick<DeliveryContext, 'repository' | 'change'>,
  base: string,
  head: string,
  merging: string[] = [],
): Promise<string | undefined> {
  const { bases } = readLineage(change)
  // A worktree that is in the middle of an update has that base's files already.
  for (const commit of merging) if (bases.some((each) => each.commit === commit)) return commit
  const merged: string[] = []
  for (const { commit } of bases)
    if (await isAncestor(repository, commit, head)) merged.push(commit)
  const met = await mergeBase(repository, base, head, ...merging)
  const newest = merged.at(-1)
  return met && newest && !(await isAncestor(repository, newest, met)) ? newest : met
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
    const hasWorked = start ? ownWork : change.taskStates.some(({ lastMerge }) => lastMerge)
    return hasWorked ? 'landed' : 'empty'
  }
  if (!fork) return 'unlanded'
  const work = await OwnWork.read(repository, change, { target: base, head })
  if (!(await work.addsNothing())) return 'unlanded'
  if (work.delivered && (await isAncestor(repository, work.delivered, head))) return 'landed'
  const start = (await forkOf(context, base, head)) ?? fork
  return (await treeOf(repository, start)) === (await treeOf(repository, head)) ? 'empty' : 'landed'
}

/** The commits that we landed are the work itself, so it does not lack them. */
async function countBehind(
  { repository, change }: DeliveryContext,
  base: string,
  head: string,
): Promise<number> {
  const list = (...range: string[]) =>
    gitLines(repository, ['rev-list', '--ignore-missing', ...range, '--'])
  const lacking = new Set(await list(base, `^${head}`))
  for (const { commit, onto } of readLineage(change).deliveries)
    if (lacking.has(commit)) for (const id of await list(commit, `^${onto}`)) lacking.delete(id)
  return lacking.size
}

async function compareWithPullRequest(
  context: DeliveryContext,
  pullRequest: PullRequest | null,
  work: Branch | undefined,
): Promise<Pick<Delivery, 'isPushed' | 'remoteAhead' | 'conflictsWith'>> {
  if (!pullRequest || !work) return { isPushed: false, remoteAhead: null, conflictsWith: null }
  const isOpen = pullRequest.state === 'open'
  // The description of a push that was cut short still tells of the commit before.
  const isCutShort = isOpen && context.record.read().isPushing
  const isAhead =
    isOpen && (await hasTheirCommits(context, { pushed: pullRequest.head, head: work.commit }))
  const isPushed = !isCutShort && (await hasAllWork(context, pullRequest, work))
  const { repository, services, change } = context
  const conflicts = isOpen && isPushed && pullRequest.hasConflicts
  const remotes = conflicts && (await remotesOf(repository, services.settings.config, change))
  return {
    isPushed,
    remoteAhead: isAhead ? await pushedBranchOf(context) : null,
    conflictsWith: remotes ? `${remotes.remote}/${pullRequest.base}` : null,
  }
}

/** The remote-tracking branch of its pull request. */
export async function pushedBranchOf({ repository, services, change }: DeliveryContext) {
  const { pushRemote } = await remotesOf(repository, services.settings.config, change)
  return `${pushRemote}/${change.remoteBranch}`
}

export async function readDelivery(context: DeliveryContext): Promise<Delivery> {
  const { change, record } = context
  const [branch, base, baseCommit] = await Promise.all([
    readWorkBranch(context),
    baseBranchOf(context),
    baseCommitOf(context),
  ])
  const { pullRequest } = record.read()
  const known = {
    branch: change.branch,
    head: branch?.commit ?? null,
    base: base ?? null,
    pullRequest,
    ...(await compareWithPullRequest(context, pullRequest, branch)),
  }
  if (!branch || !baseCommit) return { ...known, state: 'empty', behind: 0 }
  const [state, behind] = await Promise.all([
    stateOf(context, baseCommit, branch.commit),
    countBehind(context, baseCommit, branch.commit),
  ])
  // Landing commits what is left in the worktree, so that is work to land too.
  const owner = state === 'unlanded' ? undefined : change.branchOwner?.id
  const hasLeftovers = owner && (await uncommittedTree(context, owner))
  return hasLeftovers
    ? { ...known, state: 'unlanded', isPushed: false, behind }
    : { ...known, state, behind }
}
