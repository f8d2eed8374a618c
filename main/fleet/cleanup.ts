import { joined, msg } from '#contract/message'
import type { Params, Result } from '#contract/requests'
import type { Caller } from '../apply/consent'
import type { RunServices } from '../apply/run'
import type { Runs } from '../apply/runs'
import type { Checkout } from '../git/core'
import { isAncestor, resolveCommit } from '../git/refs'
import { askRemote, deleteRemoteBranch } from '../git/remote/branches'
import type { Config } from '../specs/config'
import { problemMessage, problemsOf, refusal } from '../system/problem'
import type { Job, JobGroup } from '../tasks/job'
import { readLineage } from '../tasks/lineage'
import { remotesOf } from '../tasks/remotes'
import { holdsWorktree, type Trash } from './trash'

interface Cleanup extends Omit<Params<'cleanup.run'>, 'project'> {
  groups: JobGroup[]
  runs: Runs
  trash: Trash
  caller: Caller
}

/** Moves worktrees to the trash. One that cannot go is reported, and does not hold up the rest. */
export async function cleanUp(
  { settings, worktrees, checks }: Pick<RunServices, 'settings' | 'worktrees' | 'checks'>,
  { groups, runs, trash, caller, all, only, dryRun, deleteRemote }: Cleanup,
): Promise<Result<'cleanup.run'>> {
  const repository = worktrees.repositoryFor(caller)
  const report: Result<'cleanup.run'> = { removed: [], kept: [], warnings: [] }
  const warn = (error: unknown) => report.warnings.push(...problemsOf(error))

  for (const group of groups) {
    const owner = group.branchOwner
    const occupied = () =>
      (owner ? [owner, ...owner.sides] : group.recordedJobs).filter(holdsWorktree)
    const named = only?.filter(({ change }) => change === group.name).map(({ task }) => task)
    const keep = (task: string, error: unknown) => {
      const problems = problemsOf(error)
      if (problems.some(({ code }) => code === 'consent_required')) throw error
      const why = joined(problems.map(problemMessage), 'sentences')
      report.kept.push({ change: group.name, task, why })
    }
    const wanted = [...new Set(named ?? occupied().map(({ id }) => id))].flatMap((task) => {
      try {
        return group.job(task)
      } catch (error) {
        keep(task, error)
        return []
      }
    })
    // A task takes its candidates and its tester with it.
    const jobs = wanted.filter(({ parent }) => !parent || !wanted.includes(parent))
    const results = await trash.removeAll(jobs, caller, { onlyDelivered: !all, dryRun })
    for (const [index, job] of jobs.entries()) {
      const result = results[index]
      if (result?.status === 'rejected') {
        keep(job.id, result.reason)
        continue
      }
      const { worktree, branch, ownsBranch } = job.place
      report.removed.push({ ...job.address, worktree, branch })
      if (deleteRemote && !dryRun && job === owner && ownsBranch)
        await deletePushedBranch(repository, settings.config, job).catch(warn)
    }
    if (!dryRun && occupied().length === 0 && !runs.find(group))
      await worktrees.removeScratch(group, repository)
  }
  if (
    !dryRun &&
    runs.all.length === 0 &&
    !groups.some(({ recordedJobs }) => recordedJobs.some(holdsWorktree))
  ) {
    for (const pool of [checks.checkouts, checks.sealedCheckouts])
      await pool.removeIdle(repository.environment)
    await worktrees.installs.expire(Infinity)
  }
  return report
}

/** Only while the remote has nothing that the snapshot lacks, such as a colleague's commit. */
async function deletePushedBranch(
  repository: Checkout,
  config: Config,
  { place: { branch }, state, group }: Job,
): Promise<void> {
  const { pushRemote: remote } = await remotesOf(repository, config, group)
  if (!(await resolveCommit(repository, `refs/remotes/${remote}/${branch}`))) return
  // The tracking branch may be stale: a host often deletes a branch when it is merged.
  const pushed = (await askRemote(repository, remote, [branch])).commits.get(branch)
  if (!pushed) return
  const isOurs = readLineage(group).deliveries.some(({ commit }) => commit === pushed)
  if (!isOurs && !(await isAncestor(repository, pushed, state.snapshots.at(-1)?.head ?? '')))
    throw refusal(msg('cleanup.remoteAhead', { remote, branch }))
  await deleteRemoteBranch(repository, remote, { commit: pushed, branch })
}
