import fs from 'node:fs'
import path from 'node:path'
import type { Storage } from '#contract/fleet'
import type { ChangeState } from '../apply/change-state'
import type { ProjectServices } from '../apply/run-context'
import { SNAPSHOT_REFS } from '../apply/task-snapshots'
import { gitLine, type Checkout } from '../git/core'

export async function measureStorage(
  { store, settings }: ProjectServices,
  changes: ChangeState[],
  repository: Checkout,
): Promise<Storage> {
  const worktrees: Storage['worktrees'] = []
  for (const change of changes) {
    for (const task of change.recordedIds.filter((id) => change.record(id).hasWorktree))
      worktrees.push({ change: change.name, task, bytes: await sizeOf(change.worktree(task)) })
  }
  const onlyInSnapshots = [
    `--glob=${SNAPSHOT_REFS}/*`,
    '--not',
    '--branches',
    '--remotes',
    '--tags',
  ]
  const logs = await Promise.all(
    ['tasks', 'logs', 'engine.log'].map((name) => sizeOf(store.file(name))),
  )
  const { keepDays } = settings.config
  return {
    worktrees,
    snapshotBytes: Number(
      await gitLine(repository, ['rev-list', '--disk-usage', '--objects', ...onlyInSnapshots]),
    ),
    logBytes: logs.reduce((sum, bytes) => sum + bytes, 0),
    snapshotDays: keepDays.snapshots,
    logDays: keepDays.logs,
  }
}

/** Links are not followed, and what goes while we count is left out. */
async function sizeOf(file: string): Promise<number> {
  const stat = await fs.promises.lstat(file).catch(() => undefined)
  if (!stat?.isDirectory()) return stat?.size ?? 0
  const names = await fs.promises.readdir(file).catch(() => [])
  const sizes = await Promise.all(names.map((name) => sizeOf(path.join(file, name))))
  return sizes.reduce((sum, bytes) => sum + bytes, 0)
}
