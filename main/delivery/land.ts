import { msg, type Message } from '#contract/message'
import type { Params, Result } from '#contract/requests'
import { assertNoLeaks } from '../gate/secrets/leaks'
import { describeVerdicts } from '../gate/verdict'
import { changedFiles } from '../git/changed-files'
import { fastForward, filesDifferingFrom, isBeingRebased } from '../git/branches/fast-forward'
import { mergeBase } from '../git/history'
import { isAncestor, moveBranch, readBranch, resolveCommit, type Branch } from '../git/refs'
import { OwnWork } from '../merge/own-work'
import { badInput, explained, refusal } from '../system/problem'
import { quoteForShell } from '../system/programs/shell'
import { someOf } from '../system/text'
import { recordDelivery } from '../tasks/lineage'
import { describeResult } from './check-result'
import type { DeliveryContext } from './context'
import type { LandingPlan } from './delivery-record'
import { HistoryWriter, styleOf } from './history/write'
import { targetOf } from './naming'
import { assertFinished, prove } from './readiness'
import { baseBranchOf, forkOf, noBase, stateOf, workBranchOf } from './standing'
import { commitLeftovers } from './worktree-work'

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
  assertIdle(context)
  assertFinished(context, options)
  await commitLeftovers(context)
  return context.change.branchLock.run(async () => {
    for (;;) {
      const landed = await attemptLanding(context, into, options, signal)
      if (landed) return landed
    }
  }, signal)
}

function assertIdle({ change, agents }: DeliveryContext): void {
  const working = change.tasks.filter(({ id }) => agents.isUnderWay(id)).map(({ id }) => id)
  if (working.length > 0)
    throw refusal(msg('land.underWay', { tasks: someOf(working) }), msg('task.waitOrStop'))
}

/** Undefined if the user's branch moved meanwhile, which voids the checks. */
async function attemptLanding(
  context: DeliveryContext,
  into: string,
  options: Options,
  signal: AbortSignal,
): Promise<Landed | undefined> {
  const { repository, change, record, services } = context
  const { config } = services.settings
  const work = await workBranchOf(context)
  const base = await readBase(context, into)
  const names = { branch: change.branch, into }
  const state = await stateOf(context, base.commit, work.commit)
  if (state === 'empty') throw refusal(msg('land.noChanges', { branch: change.branch }))
  if (state === 'landed')
    return { ...names, how: 'already', commit: base.commit, checks: [], verdict: [] }

  const writer = await HistoryWriter.open(context, signal)
  const planned = await prepare(context, writer, { base, work }, options)
  const assertClean = (head: string) =>
    assertNoLeaks(repository, { branch: change.branch, base: base.commit, head }, config)
  await assertClean(planned.commit)
  await assertNothingUncommitted(context, base, planned)
  const explain = (result: Message) =>
    explained('land.checkFailed', { result, into, target: targetOf(change) })
  const { checks, tree } = options.skipChecks
    ? { checks: [], tree: undefined }
    : await prove(context, planned.commit, explain, signal)
  const isOurs = planned.how !== 'fast_forward'
  const commit = tree ? await writer.withTree(planned.commit, tree, { isOurs }) : planned.commit
  if (commit !== planned.commit) await assertClean(commit)
  const landing = { ...planned, commit }

  const now = await readBase(context, into)
  if (now.commit !== base.commit) return undefined
  await assertNothingUncommitted(context, now, landing)
  signal.throwIfAborted()
  record.update(() => ({ landing }))
  recordDelivery(change, { head: landing.head, onto: landing.onto, commit })
  await advance(context, now, landing.commit)
  if (!(await isAncestor(repository, landing.commit, `refs/heads/${into}`)))
    throw refusal(msg('land.notMoved', { into, branch: change.branch }), msg('remedy.tryAgain'))
  const verdict = [
    await describeResult(context, landing.commit),
    ...describeVerdicts(change, config),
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

/** Writes the commits that the user's branch is to move to. */
async function prepare(
  { repository, change }: DeliveryContext,
  writer: HistoryWriter,
  { base, work: { commit: head } }: { base: Base; work: Branch },
  options: Options,
): Promise<LandingPlan> {
  if (!(await mergeBase(repository, base.commit, head)))
    throw refusal(msg('delivery.unrelated', { branch: change.branch, base: base.name }))
  const work = await OwnWork.read(repository, change, { target: base.commit, head })
  const { tree, conflicts } = await work.merge()
  if (conflicts.length > 0) {
    const target = options.into ? `${targetOf(change)} --from ${base.name}` : targetOf(change)
    throw refusal(
      msg('land.conflicts', { branch: change.branch, base: base.name, files: someOf(conflicts) }),
      msg('land.conflicts.remedy', { target }),
    )
  }
  const style = styleOf(options)
  const commit = await writer.write(work, {
    style,
    tree,
    into: base.name,
    message: options.message,
  })
  const fork = (await forkOf({ repository, change }, base.commit, head)) ?? base.commit
  const how = style === 'merge' && commit === head ? 'fast_forward' : style
  return { fork, head, onto: base.commit, commit, how }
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
      msg('land.uncommitted.remedy', { command: stashCommand(folder, edited) }),
    )
  }
}

/** It names the files, because a bare `git stash` would also take the plan and the user's other edits. */
function stashCommand(folder: string, files: string[]): string {
  const pathspecs = files.map((file) => (/^:|[*?[\\]/.test(file) ? `:(literal)${file}` : file))
  const words = ['git', '-C', folder, 'stash', 'push', '--', ...pathspecs]
  return words.map((word) => quoteForShell(word)).join(' ')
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
