import { msg } from '#contract/message'
import rewoundPrompt from '../../resources/prompts/rewound.md?raw'
import type { Caller } from '../apply/consent'
import type { RunServices } from '../apply/run'
import type { Runs } from '../apply/runs'
import { checkedOutBranch } from '../git/branches/fast-forward'
import { restoreFiles } from '../git/snapshot'
import { abandon, halfDoneCommand } from '../git/status'
import { isWorktree } from '../git/worktrees/worktree'
import { localTime } from '../system/local-time'
import { refusal } from '../system/problem'
import { reason } from '../system/reason'
import { fillTemplate } from '../system/text'
import type { Job } from '../tasks/job'
import { endLeftovers } from '../tasks/processes'
import { findByProducts } from '../worktrees/by-products'
import { JobWorktree } from '../worktrees/job-worktree'
import { keepingIgnored, KeptFiles } from '../worktrees/kept-files'
import { ownPlanningFiles } from '../worktrees/own-planning-files'
import { Bundles } from '../worktrees/secrets/bundles'
import { Snapshots } from '../worktrees/snapshots'

/** Puts a job's files and branch back. How they stood is saved first, so a rewind can itself be rewound. */
export async function rewind(
  { settings, worktrees }: Pick<RunServices, 'settings' | 'worktrees'>,
  runs: Runs,
  { job, snapshot, caller }: { job: Job; snapshot: number; caller: Caller },
): Promise<void> {
  const { id, destination } = job
  if (job.isTester) throw refusal(msg('tester.notForTester'))
  if (job.isAdopted)
    throw refusal(msg('contest.over', { id }), msg('contest.over.remedy', { task: job.owner.id }))
  const repository = worktrees.repositoryFor(caller)
  const checkout = { ...repository, folder: job.place.worktree }
  const snapshots = new Snapshots(repository, job, settings)
  const target = snapshots.get(snapshot)
  if (!isWorktree(checkout.folder))
    throw refusal(msg('worktree.none', { id }), msg('rewind.restoreFirst'))

  await runs.stopJob(job)
  await runs.withStartsHeld(job.group, async () => {
    if (runs.attemptAt(job)) throw refusal(msg('rewind.restarted', { id }))
    await new Bundles(repository, job).load()
    if (destination.kind === 'shared' && job.task.status === 'completed') {
      throw refusal(
        msg('rewind.merged', { id, branch: destination.branch }),
        msg('rewind.merged.remedy', { commit: target.commit.slice(0, 10) }),
      )
    }
    await endLeftovers(job)
    // A rebase that is half done has detached HEAD, and a reset would leave it so.
    const halfDone = halfDoneCommand(checkout.folder)
    await new JobWorktree(job, checkout, repository, settings).ensureOnBranch(
      await checkedOutBranch(checkout),
    )
    const before = await snapshots.take('rewind', msg('snapshot.beforeRewind', { id: target.id }))
    if (halfDone) await abandon(checkout, halfDone, job.place.branch)
    const staying = [
      ...job.state.worktree.copied,
      ...ownPlanningFiles(checkout.folder, settings.config.planning),
    ]
    const byProducts = await findByProducts(checkout)
    await keepingIgnored(checkout, new KeptFiles(job, before.id), staying, () =>
      restoreFiles(checkout, target, [...staying, ...byProducts]),
    )
    new KeptFiles(job, target.id).putBack()

    const { day, time } = localTime(new Date(target.at))
    const feedback = fillTemplate(rewoundPrompt, { time: `${day} ${time}` })
    job.dispatch({ type: 'rewound', reason: reason('rewound', { snapshot }), feedback })
  })
}
