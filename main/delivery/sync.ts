import { msg } from '#contract/message'
import type { Result } from '#contract/requests'
import { hasFailed } from '../gate/checks'
import { assertNoLeaks } from '../gate/secrets/leaks'
import { commitTree } from '../git/commit'
import { listCommits } from '../git/commit-log'
import { graft, type MergedTree } from '../git/graft'
import { mergeBase } from '../git/history'
import { mergeTrees } from '../git/merge'
import { isAncestor, moveBranch, resolveCommit, type Branch } from '../git/refs'
import { fetchBranches } from '../git/remote/branches'
import { adoptBase, forBranch, OwnWork } from '../merge/own-work'
import { badInput, refusal } from '../system/problem'
import { readLineage } from '../tasks/lineage'
import { remotesOf } from '../tasks/remotes'
import { baseIn, type BaseUpdate } from '../tasks/state'
import { checkResult } from './check-result'
import type { DeliveryContext } from './context'
import { onlyTheirChanges } from './pull-request/their-commits'
import { baseBranchOf, baseCommitOf, noBase, pushedBranchOf, workBranchOf } from './standing'
import { commitLeftovers } from './worktree-work'

/** Merges the base into the work. What does not merge cleanly, or then fails a check, goes to an agent. */
export async function sync(
  context: DeliveryContext,
  named: string | undefined,
  signal: AbortSignal,
): Promise<Result<'delivery.sync'>> {
  const { repository, change, agents } = context
  let source = await findSource(context, named)

  const outcome = await change.branchLock.run(async () => {
    const work = await workBranchOf(context)
    const fork = await mergeBase(repository, source.commit, work.commit)
    if (!fork)
      throw refusal(msg('delivery.unrelated', { branch: change.branch, base: source.name }))
    const { commit, ...about } = await whatToMerge(context, source, work.commit)
    const { tree, conflicts } = await mergeTrees(repository, work.commit, commit)
    if (fork === source.commit && conflicts.length === 0 && tree === work.tree)
      return { wasCurrent: true, conflicts: [], isDone: true }

    source = { ...source, ...about, commit: await fitToMerge(context, source, commit) }
    const adopted = baseIn(source)
    if (adopted) await adoptBase(repository, change, { commit: adopted, head: work.commit })
    // A spawned agent's branch is checked out in its worktree, so it can only be moved from there.
    const needsTask = conflicts.length > 0 || change.branchOwner !== undefined
    const isDone = !needsTask && (await mergeIfSound(context, { work, source, tree }, signal))
    return { wasCurrent: false, conflicts, isDone }
  }, signal)

  const { isDone, ...found } = outcome
  if (isDone) return { ...found, from: source.name, task: null }
  agents.assertConsent()
  const task = change.branchOwner?.id ?? taskFor(context, source)
  if (agents.isUnderWay(task)) throw refusal(msg('task.underWay', { task }), msg('task.waitOrStop'))
  // Git would stash what is not committed, and a conflict with a stash is no merge that the gate could judge.
  await commitLeftovers(context)
  const { isRunning } = await agents.mergeIn(task, source)
  const conflicts = isRunning ? found.conflicts : change.states.get(task).worktree.conflicts
  return { ...found, conflicts, from: source.name, task: isRunning ? task : null }
}

async function findSource(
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
async function whatToMerge(
  context: DeliveryContext,
  source: BaseUpdate,
  head: string,
): Promise<Omit<BaseUpdate, 'name'>> {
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
    return { commit, base, isFromReviewers: (await listCommits(repository, added)).length > 0 }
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
async function fitToMerge(context: DeliveryContext, source: BaseUpdate, commit: string) {
  if (commit === source.commit) return commit
  return forBranch(context.repository, commit, mergeMessage(context, source))
}

function mergeMessage({ change }: DeliveryContext, source: BaseUpdate): string {
  return `Merge ${source.name} into ${change.branch}`
}

async function mergeIfSound(
  context: DeliveryContext,
  { work, source, tree }: { work: Branch; source: BaseUpdate; tree: string },
  signal: AbortSignal,
): Promise<boolean> {
  const { repository, change } = context
  if (work.checkedOutIn) {
    throw refusal(
      msg('branch.checkedOut', { branch: change.branch, folder: work.checkedOutIn }),
      msg('sync.switchAway'),
    )
  }
  const commitOf = (tree: string) =>
    commitTree(repository, {
      tree,
      parents: [work.commit, source.commit],
      message: mergeMessage(context, source),
    })
  const merged = await commitOf(tree)
  const { tree: settled, results } = await checkResult(context, merged, signal)
  if (results.some(({ run }) => hasFailed(run))) return false
  const commit = settled === tree ? merged : await commitOf(settled)
  if (commit !== merged) {
    const range = {
      branch: change.branch,
      base: work.commit,
      head: commit,
      others: [source.commit],
    }
    await assertNoLeaks(repository, range, context.services.settings.config)
  }
  await moveBranch(repository, change.branch, { from: work.commit, to: commit })
  return true
}

/** The task of the plan that does the merge. One that an earlier attempt left unfinished is used again. */
function taskFor({ change, agents }: DeliveryContext, source: BaseUpdate): string {
  const isSync = (id: string) => /^SYNC-\d+$/.test(id)
  const { tasks } = change
  const unfinished = tasks.find(({ id, status }) => isSync(id) && status !== 'completed')
  if (unfinished) return unfinished.id

  let number = 1
  while (change.find(`SYNC-${number}`)) number++
  const id = `SYNC-${number}`
  agents.editPlan({
    op: 'add_task',
    id,
    name: `Update from ${source.name}`,
    wave: Math.max(0, ...tasks.map(({ wave }) => wave)) + 1,
    dependencies: [],
    description:
      'The base has moved, and is merged into your worktree. Resolve any conflicts and mend what fails, so that the work of both sides is kept.',
    items: ['The work of both sides is kept'],
  })
  return id
}
