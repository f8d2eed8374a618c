import type { Params, Result } from '#contract/requests'
import type { ChangeState } from '../apply/change-state'
import type { ProjectServices } from '../apply/run-context'
import type { Caller, Runs } from '../apply/runs'
import { git, type Checkout } from '../git/core'
import { askRemote } from '../git/remote/branches'
import { removeUnfinishedWorktrees, removeWorktree } from '../git/remove-worktree'
import { isAncestor, resolveCommit } from '../git/refs'
import { isWorktree } from '../git/worktree'
import { describeProblem, problemsOf, refusal } from '../system/problem'
import { holdsWorktree, type Trash } from './trash'

interface Cleanup extends Omit<Params<'cleanup.run'>, 'project'> {
  changes: ChangeState[]
  runs: Runs
  trash: Trash
  caller: Caller
}

/** Moves worktrees to the trash. One that cannot go is reported, and does not hold up the rest. */
export async function cleanUp(
  services: ProjectServices,
  cleanup: Cleanup,
): Promise<Result<'cleanup.run'>> {
  const { changes, runs, trash, caller, all, only, dryRun, deleteRemote } = cleanup
  const repository = { folder: services.store.root, environment: caller.environment }
  const report: Result<'cleanup.run'> = { removed: [], kept: [], warnings: [] }
  const warn = (error: unknown) => report.warnings.push(...problemsOf(error))
  const { remote } = services.settings.config.pr
  for (const change of changes) {
    const ids = change.spawned ? [change.spawned.id] : change.recordedIds
    const named = only?.filter((each) => each.change === change.name).map(({ task }) => task)
    for (const task of named ?? ids.filter((id) => holdsWorktree(change, id))) {
      const place = { change: change.name, task }
      try {
        await trash.remove(change, task, caller, { onlyDelivered: !all, dryRun })
        report.removed.push({
          ...place,
          worktree: change.worktree(task),
          branch: change.taskBranch(task),
        })
        if (deleteRemote && !dryRun && change.spawned?.ownsBranch)
          await deletePushedBranch(repository, remote, change, task).catch(warn)
      } catch (error) {
        const problems = problemsOf(error)
        if (problems.some(({ code }) => code === 'consent_required')) throw error
        report.kept.push({ ...place, why: problems.map(describeProblem).join(' ') })
      }
    }
    const isEmptied = !ids.some((id) => holdsWorktree(change, id)) && !runs.find(change.name)
    if (isEmptied && !dryRun) await removeScratchWorktrees(services, repository, change)
  }
  return report
}

/** The merge queue's, and any spare that a crash left. They hold nobody's work. */
async function removeScratchWorktrees(
  { store, worktreeQueue }: ProjectServices,
  repository: Checkout,
  change: ChangeState,
): Promise<void> {
  await worktreeQueue.run(() =>
    removeUnfinishedWorktrees(repository, store.worktreesOf(change.name)),
  )
  const folder = store.mergeWorktree(change.name)
  if (!isWorktree(folder)) return
  await change.mergeQueue.run(() => worktreeQueue.run(() => removeWorktree(repository, folder)))
}

/** Only while the remote has nothing that the snapshot lacks, such as a colleague's commit. */
async function deletePushedBranch(
  repository: Checkout,
  remote: string,
  change: ChangeState,
  task: string,
): Promise<void> {
  const ref = `refs/heads/${change.branch}`
  if (!(await resolveCommit(repository, `refs/remotes/${remote}/${change.branch}`))) return
  // The tracking branch may be stale: a host often deletes a branch when it is merged.
  const pushed = (await askRemote(repository, remote, [change.branch])).commits.get(change.branch)
  if (!pushed) return
  const head = change.record(task).snapshots.at(-1)?.head ?? ''
  if (!(await isAncestor(repository, pushed, head)))
    throw refusal(
      `${remote}/${change.branch} has commits that the agent lacks, so it was not deleted.`,
    )
  await git(repository, [
    'push',
    '--quiet',
    `--force-with-lease=${ref}:${pushed}`,
    '--',
    remote,
    `:${ref}`,
  ])
}
