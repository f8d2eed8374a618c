import fs from 'node:fs'
import path from 'node:path'
import type { ChangeState } from '../apply/change-state'
import type { ProjectServices } from '../apply/run-context'
import type { Caller } from '../apply/runs'
import { TaskSnapshots } from '../apply/task-snapshots'
import { isTemporaryName, unlessMissing } from '../system/files'
import { plainFs } from '../system/plain-fs'
import { deleteIfOlder, logParts } from '../system/logs/rotating-log'
import { DAY_MS, type Trash } from './trash'

/**
 * Deletes old logs, old snapshots, and the trash of merged work. A worktree, a task's newest snapshot
 * and the trash of unmerged work never expire.
 */
export async function applyRetention(
  { store, settings }: ProjectServices,
  { changes, trash, caller }: { changes: ChangeState[]; trash: Trash; caller: Caller },
): Promise<void> {
  const now = Date.now()
  const { keepDays } = settings.config
  const logCutoff = now - keepDays.logs * DAY_MS
  const snapshotCutoff = now - keepDays.snapshots * DAY_MS
  const repository = { folder: store.root, environment: caller.environment }
  for (const part of logParts(store.file('engine.log')).slice(1)) deleteIfOlder(part, logCutoff)

  for (const change of changes) {
    for (const id of change.recordedIds) {
      for (const part of logParts(store.outputLog(change.name, id))) deleteIfOlder(part, logCutoff)
      const { snapshots, removal } = change.record(id)
      const kept = [snapshots.at(-1)?.id, removal?.snapshot]
      await new TaskSnapshots(repository, change, id).drop(
        (snapshot) => Date.parse(snapshot.at) < snapshotCutoff && !kept.includes(snapshot.id),
      )
    }
    for (const { task, expiresAt } of trash.entriesOf(change)) {
      if (expiresAt !== null && Date.parse(expiresAt) < now)
        await trash.delete(change, task, caller)
    }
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
