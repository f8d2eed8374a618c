import { msg } from '#contract/message'
import type { Result } from '#contract/requests'
import { hasFailed } from '../gate/checks'
import { assertNoLeaks } from '../gate/secrets/leaks'
import { commitTree } from '../git/commit'
import { mergeBase } from '../git/history'
import { mergeTrees } from '../git/merge'
import { moveBranch, resolveCommit, type Branch } from '../git/refs'
import { adoptBase } from '../merge/own-work'
import { refusal } from '../system/problem'
import { readLineage, recordPull, writeLineage } from '../tasks/lineage'
import { baseIn, type BaseUpdate } from '../tasks/state'
import { checkResult } from './check-result'
import type { DeliveryContext } from './context'
import { workBranchOf } from './standing'
import { afterEarlier, findSource, fitToMerge, mergeMessage, whatToMerge } from './sync-source'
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
    const { commit: fresh, isPull, ...about } = await whatToMerge(context, source, work.commit)
    const { commit, isKnown } = await afterEarlier(context, source, {
      commit: fresh,
      isPull,
      head: work.commit,
    })
    const { tree, conflicts } = await mergeTrees(repository, work.commit, commit)
    if (fork === source.commit && conflicts.length === 0 && tree === work.tree)
      return { wasCurrent: true, conflicts: [], isDone: true }

    source = {
      ...source,
      ...about,
      commit: isKnown ? commit : await fitToMerge(context, source, commit),
    }
    if (isPull) recordPull(change, source.commit)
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
  const { state, place } = change.job(task)
  const { update } = state.worktree
  if (
    update?.commit === source.commit &&
    state.phase.kind === 'failed' &&
    state.phase.reason.code === 'in_doubt'
  )
    throw refusal(msg('sync.inDoubt', { task, from: source.name }), msg('sync.inDoubt.remedy'))
  // The task's branch may have an earlier update, and with it the answer to these conflicts.
  const tip = update && (await resolveCommit(repository, `refs/heads/${place.branch}`))
  const ahead = tip ? await mergeTrees(repository, tip, source.commit) : found
  const { isRunning } = await agents.mergeIn(task, source)
  const conflicts = isRunning ? ahead.conflicts : change.states.get(task).worktree.conflicts
  return { ...found, conflicts, from: source.name, task: isRunning ? task : null }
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
  if (source.isFromReviewers)
    writeLineage(change, { ...readLineage(change), hasReviewerCommits: true })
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
