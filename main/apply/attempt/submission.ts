import { msg } from '#contract/message'
import type { Reason } from '#contract/reason'
import type { CheckRunner } from '../../gate/check-runner'
import type { Terms } from '../../gate/judge'
import type { PinnedGate } from '../../gate/pinned-gate'
import type { Submission } from '../../gate/proofs/proof'
import { environmentFor, progressReports, type Trial } from '../../gate/running/trial'
import { changedFiles, type ChangedFile } from '../../git/changed-files'
import type { Commit } from '../../git/commit'
import { gitLine, type Checkout } from '../../git/core'
import { resolvedAs } from '../../git/graft'
import { treeOf } from '../../git/history'
import { mergeTrees } from '../../git/merge'
import { isAncestor, resolveCommit } from '../../git/refs'
import { findStashedWork } from '../../git/stashed-work'
import { scratchCommit } from '../../git/trees'
import type { Config } from '../../specs/config/model'
import type { Task } from '../../specs/plan/model'
import { pathMatcher } from '../../system/path-patterns'
import type { Job } from '../../tasks/job'
import { baseIn } from '../../tasks/state'
import { findWorkMerges } from './work-merges'

export interface GateContext {
  job: Job
  repository: Checkout
  checks: CheckRunner
  gate: PinnedGate
  signal: AbortSignal
  isUrgent: () => boolean
  report: (reason: Reason) => void
}

/** A job's commit, where its work begins, and the files between the two. */
export interface Work {
  head: Commit
  base: Commit
  files: ChangedFile[]
  /** What of that is the job's own, as `ownWork` gives it. */
  own: Pick<Submission, 'base' | 'files' | 'resolved' | 'reviewed'>
}

/** What a job's checks have in common, whichever commit they run on. */
export function trialFor(
  { job, repository, signal, isUrgent, report }: GateContext,
  config: Config,
) {
  return {
    config,
    signal,
    environment: environmentFor(repository.environment, job.group.name, job.owner.id),
    isUrgent,
    subject: job.id,
    ...progressReports(report),
  } satisfies Partial<Trial>
}

/** Puts a job's commit to the gate. */
export async function submit(
  context: GateContext,
  work: Work,
  definition: { task: Task; config: Config },
  checkMerged: Terms['checkMerged'],
): Promise<{ submission: Submission; terms: Terms }> {
  const { job, repository, checks, gate, report } = context
  // Its `verify:` commands are its task's, under that id.
  const task = { ...definition.task, id: job.owner.id }
  const { lastMerge, approvals, worktree } = job.state
  const rules = gate.rulesFor(task, await tasksUnder(context, work.head), definition.config)
  const { head, own } = work
  const merges = await findWorkMerges(repository, job, { base: work.base.id, head: head.id })
  const stashed = await Promise.all(
    [job.stateFolder, job.executorFolder].map((folder) =>
      findStashedWork(repository, folder, work.head.id),
    ),
  )
  const trial = trialFor(context, rules.config)
  const onStart = () => report({ code: 'checking', text: msg('reason.provingTests') })
  const bases = [
    own.base.id,
    own.resolved?.base.id,
    own.reviewed?.base.id,
    ...merges.flatMap(({ ours, theirs }) => [ours.commit, theirs.commit]),
  ]
  const sideOf = (commit: Commit) =>
    commit !== head && bases.includes(commit.id) ? 'base' : 'task'

  return {
    submission: {
      ...{ ...own, head, merges, task, repository },
      stashed: stashed.flat(),
      config: rules.config,
      logFolder: checks.logFolder,
      isAnnounced: pathMatcher(rules.announced),
      run: (commit, list, options) =>
        checks.run({ ...trial, ...options, onStart, commit, checks: list, tree: sideOf(commit) }),
      known: (commit, list) =>
        checks.known({ ...trial, commit, checks: list, tree: sideOf(commit), reuse: 'any' }),
    },
    terms: {
      approvals,
      checkMerged,
      checks: rules.checks,
      retired: rules.retired,
      mayBeEmpty:
        rules.isReadOnly ||
        worktree.update !== null ||
        (lastMerge !== null && job.destination.kind === 'shared'),
      isUnchanged: await isUnchanged(context, work),
      settle: (list) => checks.settle({ ...trial, commit: work.head, checks: list, tree: 'task' }),
    },
  }
}

async function isUnchanged({ job, repository }: GateContext, { head, files }: Work) {
  const { lastMerge, worktree } = job.state
  if (!lastMerge || worktree.update) return false
  if (job.destination.kind === 'shared') return files.length === 0
  const before = await resolveCommit(repository, lastMerge.head)
  return before !== undefined && head.tree === (await treeOf(repository, before))
}

/** The proved tasks whose merges the commit has. The others meet it in the merge train. */
async function tasksUnder(
  {
    job: {
      group,
      owner: { id },
    },
    repository,
  }: GateContext,
  head: Commit,
): Promise<Task[]> {
  const proved = group.provedTasks.filter((task) => task.id !== id)
  if (
    proved.length === 0 ||
    group.tasks.every(({ checklist }) => checklist.every(({ verify }) => !verify))
  )
    return proved
  const lacking = await gitLine(repository, [
    'rev-list',
    '--first-parent',
    `${head.id}..refs/heads/${group.branch}`,
    '--',
  ])
  return proved.filter(
    (task) => !lacking.includes(group.states.get(task.id).lastMerge?.commit ?? ''),
  )
}

/** What an update from the user's branch brought is part of the base, changed tests included. */
export async function ownWork(
  { job, repository }: GateContext,
  { head, ...work }: Omit<Work, 'own'>,
): Promise<Work['own']> {
  const { update, reviewed } = job.state.worktree
  const isOwn = job.destination.kind === 'own'
  const since = async (tree: string) => {
    const base = await scratchCommit(repository, tree, work.base.id)
    return { base, files: await changedFiles(repository, { base: base.id, head: head.id }) }
  }
  // What came from its pull request has the job's own work in it, and so is no base.
  if (!update || update.commit === work.base.id || (isOwn && baseIn(update) !== update.commit)) {
    if (!isOwn || !reviewed || !(await isAncestor(repository, reviewed, head.id))) return work
    const merged = await mergeTrees(repository, work.base.id, reviewed)
    return { ...work, reviewed: await since(await resolvedAs(repository, merged, head.id)) }
  }
  const merged = await mergeTrees(repository, work.base.id, update.commit)
  const own = await since(merged.tree)
  if (merged.conflicts.length === 0) return own
  return { ...own, resolved: await since(await resolvedAs(repository, merged, head.id)) }
}
