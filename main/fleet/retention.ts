import fs from 'node:fs'
import path from 'node:path'
import type { Caller } from '../apply/consent'
import type { RunServices } from '../apply/run'
import { isTemporaryName, unlessMissing } from '../system/files'
import { deleteIfOlder, logParts } from '../system/logs/rotating-log'
import { plainFs } from '../system/plain-fs'
import type { Job, JobGroup } from '../tasks/job'
import { Snapshots } from '../worktrees/snapshots'
import { trashLanded } from './auto-trash'
import { DAY_MS, type Trash } from './trash'

/**
 * Deletes old logs, old snapshots, and the trash of merged work. A worktree, a task's newest snapshot, what was rewound,
 * and the trash of unmerged work never expire.
 */
export async function applyRetention(
  services: Pick<RunServices, 'store' | 'settings' | 'worktrees' | 'terminals'>,
  { groups, trash, caller }: { groups: JobGroup[]; trash: Trash; caller: Caller },
): Promise<void> {
  const { store, settings, worktrees } = services
  const now = Date.now()
  const { keepDays } = settings.config
  const logCutoff = now - keepDays.logs * DAY_MS
  const snapshotCutoff = now - keepDays.snapshots * DAY_MS
  const repository = { folder: store.root, environment: caller.environment }
  for (const part of logParts(store.file('engine.log')).slice(1)) deleteIfOlder(part, logCutoff)

  const jobs = groups.flatMap(({ recordedJobs }) => recordedJobs)
  const folders = [
    ...[store.folder, store.sealedFolder].flatMap((folder) =>
      ['logs', 'results'].map((name) => path.join(folder, 'checks', name)),
    ),
    ...groups.map(({ key }) => store.baseLogs(key)),
    ...jobs.map(({ checkLogs }) => checkLogs),
  ]
  for (const folder of folders)
    for (const name of unlessMissing(() => fs.readdirSync(folder)) ?? [])
      deleteIfOlder(path.join(folder, name), logCutoff)
  await worktrees.installs.expire(logCutoff)

  // A spawned agent often gets a follow-up right after it has landed. A teardown runs only when someone is there.
  const isIdle = ({ parent, destination, state }: Job) =>
    !parent &&
    !state.worktree.wasRestored &&
    destination.kind === 'own' &&
    state.phase.kind === 'done' &&
    Date.parse(state.phase.since) < now - DAY_MS
  if (!settings.config.worktree.teardown)
    await trashLanded(services, trash, jobs.filter(isIdle), caller)
  for (const job of jobs) {
    for (const part of logParts(job.outputLog)) deleteIfOlder(part, logCutoff)
    const { snapshots, worktree } = job.state
    const kept = [snapshots.at(-1)?.id, worktree.removal?.snapshot]
    await new Snapshots(repository, job, settings).drop(
      ({ id, at, cause }) =>
        Date.parse(at) < snapshotCutoff && !kept.includes(id) && cause !== 'rewind',
    )
    const expiresAt = trash.expiryOf(job)
    if (expiresAt && Date.parse(expiresAt) < now) await trash.delete(job, caller)
  }
  await finishRemovals(store.file('worktrees'))
}

/** A worktree is renamed before it is deleted, and a crash may come between the two. */
async function finishRemovals(worktrees: string): Promise<void> {
  const list = (folder: string) => unlessMissing(() => fs.readdirSync(folder)) ?? []
  for (const group of list(worktrees)) {
    for (const name of list(path.join(worktrees, group)).filter(isTemporaryName))
      await plainFs.promises.rm(path.join(worktrees, group, name), { recursive: true, force: true })
  }
}
