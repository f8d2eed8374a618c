import rewoundPrompt from '../../resources/prompts/rewound.md?raw'
import type { ChangeState } from '../apply/change-state'
import { ownPlanningFiles } from '../apply/own-planning-files'
import type { ProjectServices } from '../apply/run-context'
import type { Caller, Runs } from '../apply/runs'
import { endLeftovers } from '../apply/task-runner'
import { TaskSnapshots } from '../apply/task-snapshots'
import { repositoryAt } from '../apply/task-worktree'
import { restoreFiles } from '../git/snapshot'
import { isWorktree } from '../git/worktree'
import { localTime } from '../system/local-time'
import { refusal } from '../system/problem'
import { reason } from '../system/reason'
import { fillTemplate } from '../system/text'

interface Rewind {
  change: ChangeState
  id: string
  snapshot: number
  caller: Caller
}

/** Puts a task's files and branch back. How they stood is saved first, so a rewind can itself be rewound. */
export async function rewind(
  { store, settings }: ProjectServices,
  runs: Runs,
  { change, id, snapshot, caller }: Rewind,
): Promise<void> {
  const repository = repositoryAt(store.root, caller.environment, settings.config)
  const checkout = { ...repository, folder: change.worktree(id) }
  const snapshots = new TaskSnapshots(repository, change, id)
  const target = snapshots.get(snapshot)
  if (!isWorktree(checkout.folder)) throw refusal(`${id} has no worktree.`, 'Restore it first.')

  await runs.stopTask(change.name, id)
  await runs.undisturbed(change.name, async () => {
    if (runs.find(change.name)?.runners.has(id))
      throw refusal(`${id} has been started again meanwhile.`)
    if (!change.spawned && change.task(id).status === 'completed') {
      throw refusal(
        `${id} is merged into ${change.branch}, which other tasks build on.`,
        `Send it a follow-up. Its files at that turn are in commit ${target.commit.slice(0, 10)}.`,
      )
    }
    await endLeftovers(change.record(id))
    await snapshots.take('rewind', `Before the rewind to ${target.id}`)
    const { copied, feedback } = change.record(id)
    await restoreFiles(checkout, target, [
      ...copied,
      ...ownPlanningFiles(checkout.folder, settings.config.planning),
    ])

    const { day, time } = localTime(new Date(target.at))
    change.updateRecord(id, {
      feedback: [...feedback, fillTemplate(rewoundPrompt, { time: `${day} ${time}` })],
      conflicts: [],
      mergeFirst: null,
      landing: null,
      merged: null,
      diff: null,
      flags: [],
    })
    change.markStopped(id, reason('rewound', { snapshot }))
  })
}
