import type { CheckRun } from '#contract/evidence'
import { msg } from '#contract/message'
import type { Params, Result } from '#contract/requests'
import { hasFailed } from '../gate/checks'
import { describeCheck } from '../gate/failures'
import { describeVerdicts } from '../gate/verdict'
import { changedFiles } from '../git/changed-files'
import { commitTree } from '../git/commit'
import { fastForward, filesDifferingFrom, isBeingRebased } from '../git/fast-forward'
import { mergeBase, treeOf } from '../git/history'
import { mergeTrees } from '../git/merge'
import { isAncestor, moveBranch, readBranch, resolveCommit, type Branch } from '../git/refs'
import { badInput, ProblemError, refusal } from '../system/problem'
import { someOf } from '../system/text'

import { checkResult, describeResult, logOf } from './check-result'
import type { DeliveryContext } from './context'
import type { LandingPlan } from './delivery-record'
import { targetOf, titleOf } from './naming'
import { baseBranchOf, noBase, stateOf, workBranchOf } from './standing'
import { assertNoLeaks, commitLeftovers } from './worktree-work'

type Options = Omit<Params<'delivery.land'>, 'project' | 'change'>
type Landed = Result<'delivery.land'>
type Base = Branch & { name: string }

/**
 * Brings the work into the user's branch. The result is made and checked away from their checkout,
 * and their branch moves once, by a fast-forward. The work's own branch is left as it is, so a
 * crash at any step loses nothing.
 */
export async function land(
  context: DeliveryContext,
  options: Options,
  signal: AbortSignal,
): Promise<Landed> {
  const into = options.into ?? (await baseBranchOf(context))
  if (!into) throw noBase('--into')
  await workBranchOf(context)
  assertFinished(context, options)
  await commitLeftovers(context)
  return context.change.mergeQueue.run(async () => {
    for (;;) {
      const landed = await attemptLanding(context, into, options, signal)
      if (landed) return landed
    }
  }, signal)
}

function assertFinished({ change, agents }: DeliveryContext, { unfinished }: Options): void {
  const { tasks } = change
  const working = tasks.filter(({ id }) => agents.isUnderWay(id)).map(({ id }) => id)
  if (working.length > 0)
    throw refusal(msg('land.underWay', { tasks: someOf(working) }), msg('task.waitOrStop'))
  const open = tasks.filter(({ status }) => status !== 'completed').map(({ id }) => id)
  if (open.length > 0 && !unfinished) {
    throw refusal(msg('land.unfinished', { tasks: someOf(open) }), msg('land.unfinished.remedy'))
  }
}

/** Undefined if the user's branch moved meanwhile, which voids the checks. */
async function attemptLanding(
  context: DeliveryContext,
  into: string,
  options: Options,
  signal: AbortSignal,
): Promise<Landed | undefined> {
  const { repository, change, record } = context
  const work = await workBranchOf(context)
  const base = await readBase(context, into)
  const names = { branch: change.branch, into }
  const state = await stateOf(context, base.commit, work.commit)
  if (state === 'empty') throw refusal(msg('land.noChanges', { branch: change.branch }))
  if (state === 'landed')
    return { ...names, how: 'already', commit: base.commit, checks: [], verdict: [] }

  const planned = await prepare(context, base, work, options)
  await assertNoLeaks(context, { base: base.commit, head: planned.commit })
  await assertNothingUncommitted(context, base, planned)
  const { checks, landing } = options.skipChecks
    ? { checks: [], landing: planned }
    : await prove(context, planned, into, signal)

  const now = await readBase(context, into)
  if (now.commit !== base.commit) return undefined
  await assertNothingUncommitted(context, now, landing)
  signal.throwIfAborted()
  record.update(() => ({ landing }))
  await advance(context, now, landing.commit)
  if (!(await isAncestor(repository, landing.commit, `refs/heads/${into}`)))
    throw refusal(msg('land.notMoved', { into, branch: change.branch }), msg('remedy.tryAgain'))
  const verdict = [
    await describeResult(context, landing.commit),
    ...describeVerdicts(change, context.services.settings.config),
  ]
  return { ...names, how: landing.how, commit: landing.commit, checks, verdict }
}

async function readBase({ repository, change }: DeliveryContext, name: string): Promise<Base> {
  const branch = name === change.branch ? undefined : await readBranch(repository, name)
  if (!branch) {
    throw badInput({
      message: msg('land.noBranch', { into: name, branch: change.branch }),
      remedy: msg('land.noBranch.remedy'),
    })
  }
  if (await isBeingRebased(repository, name))
    throw refusal(msg('land.beingRebased', { branch: name }), msg('land.beingRebased.remedy'))
  return { ...branch, name }
}

/** Makes the commit that the user's branch is to move to. */
async function prepare(
  context: DeliveryContext,
  base: Base,
  work: Branch,
  { squash, message }: Options,
): Promise<LandingPlan> {
  const { repository, change } = context
  const fork = await mergeBase(repository, base.commit, work.commit)
  if (!fork) throw refusal(msg('delivery.unrelated', { branch: change.branch, base: base.name }))
  const sides = { fork, head: work.commit, onto: base.commit }
  if (fork === base.commit && !squash) return { ...sides, commit: work.commit, how: 'fast_forward' }

  const { tree, conflicts } = await mergeTrees(repository, base.commit, work.commit)
  if (conflicts.length > 0) {
    throw refusal(
      msg('land.conflicts', { branch: change.branch, base: base.name, files: someOf(conflicts) }),
      msg('land.conflicts.remedy', { target: targetOf(change) }),
    )
  }
  const commit = await commitTree(repository, {
    tree,
    parents: squash ? [base.commit] : [base.commit, work.commit],
    message: `${message ?? (squash ? squashMessage(context) : `Merge ${change.branch}`)}\n`,
  })
  return { ...sides, commit, how: squash ? 'squash' : 'merge' }
}

function squashMessage({ change }: DeliveryContext): string {
  const title = titleOf(change)
  const completed = change.tasks.filter(({ status }) => status === 'completed')
  const body = change.prompt ?? completed.map(({ name }) => `- ${name}`).join('\n')
  return body.trim() === title ? title : `${title}\n\n${body}`
}

/** Runs the checks that have not yet passed on the result. What they rewrite is landed with it. */
async function prove(
  context: DeliveryContext,
  landing: LandingPlan,
  into: string,
  signal: AbortSignal,
): Promise<{ checks: CheckRun[]; landing: LandingPlan }> {
  const { repository, change } = context
  const { tree, results } = await checkResult(context, landing.commit, signal)
  const checks = results.flatMap(({ run, isReused }) => (isReused ? [] : run))
  const problems = checks.filter(hasFailed).map((run) => ({
    code: 'refused' as const,
    file: logOf(context, run),
    message: msg('land.checkFailed', { result: describeCheck(run), into }),
    remedy: msg('land.checkFailed.remedy', { target: targetOf(change) }),
  }))
  if (problems.length > 0) throw new ProblemError(problems)
  if (tree === (await treeOf(repository, landing.commit))) return { checks, landing }
  const commit = await commitTree(repository, {
    tree,
    parents: [landing.commit],
    message: 'Apply what the checks rewrote\n',
  })
  return { checks, landing: { ...landing, commit } }
}

async function assertNothingUncommitted(
  { repository, record }: DeliveryContext,
  { checkedOutIn: folder, commit }: Base,
  { head, commit: result }: LandingPlan,
): Promise<void> {
  if (!folder) return
  const checkout = { ...repository, folder }
  let files = await filesDifferingFrom(checkout, commit)

  // A landing that was cut short may have written its files and not moved the branch. They are ours.
  const earlier = record.read().landing
  const wasCutShort = earlier?.onto === commit && earlier.head === head
  if (wasCutShort && (await resolveCommit(checkout, earlier.commit))) {
    const unlikeOurs = new Set(await filesDifferingFrom(checkout, earlier.commit))
    files = files.filter((file) => unlikeOurs.has(file))
  }
  // Edits to other files stay as they are, uncommitted.
  const changes = await changedFiles(repository, { base: commit, head: result })
  const touched = new Set(changes.flatMap(({ path, oldPath }) => [path, oldPath]))
  const edited = files.filter((file) => touched.has(file))
  if (edited.length > 0) {
    throw refusal(
      msg('land.uncommitted', { folder, files: someOf(edited) }),
      msg('land.uncommitted.remedy'),
    )
  }
}

async function advance({ repository }: DeliveryContext, base: Base, to: string): Promise<void> {
  if (!base.checkedOutIn) return moveBranch(repository, base.name, { from: base.commit, to })
  const refused = await fastForward({ ...repository, folder: base.checkedOutIn }, to)
  if (refused)
    throw refusal(
      msg('land.gitRefused', { branch: base.name, output: refused }),
      msg('land.gitRefused.remedy'),
    )
}
