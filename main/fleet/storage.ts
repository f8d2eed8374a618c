import fs from 'node:fs'
import path from 'node:path'
import type { Storage } from '#contract/fleet'
import type { RunServices } from '../apply/run'
import { gitLine, type Checkout } from '../git/core'
import type { JobGroup } from '../tasks/job'
import { SNAPSHOT_REFS } from '../worktrees/snapshots'

export async function measureStorage(
  { store, settings }: Pick<RunServices, 'store' | 'settings'>,
  groups: JobGroup[],
  repository: Checkout,
): Promise<Storage> {
  const seen = new Set<string>()
  const sizeOf = (file: string) => sizeOnDisk(file, seen)
  const worktrees: Storage['worktrees'] = []
  for (const { address, place, state } of groups.flatMap(({ recordedJobs }) => recordedJobs)) {
    if (state.worktree.exists) worktrees.push({ ...address, bytes: await sizeOf(place.worktree) })
  }
  const onlyInSnapshots = [
    `--glob=${SNAPSHOT_REFS}/*`,
    '--not',
    '--branches',
    '--remotes',
    '--tags',
  ]
  const logs = await Promise.all(
    ['tasks', 'checks', 'logs', 'engine.log'].map((name) => sizeOf(store.file(name))),
  )
  const { keepDays } = settings.config
  return {
    worktrees,
    snapshotBytes: Number(
      await gitLine(repository, ['rev-list', '--disk-usage', '--objects', ...onlyInSnapshots]),
    ),
    cacheBytes: (await sizeOf(store.file('merge'))) + (await sizeOf(store.file('installs'))),
    logBytes: logs.reduce((sum, bytes) => sum + bytes, 0),
    snapshotDays: keepDays.snapshots,
    logDays: keepDays.logs,
  }
}

/** Links are not followed, a file with several names counts once, and what goes while we count is left out. */
async function sizeOnDisk(file: string, seen: Set<string>): Promise<number> {
  const stat = await fs.promises.lstat(file).catch(() => undefined)
  if (!stat) return 0
  if (!stat.isDirectory()) {
    const identity = `${stat.dev}:${stat.ino}`
    if (seen.has(identity)) return 0
    if (stat.nlink > 1) seen.add(identity)
    return stat.size
  }
  const names = await fs.promises.readdir(file).catch(() => [])
  const sizes = await Promise.all(names.map((name) => sizeOnDisk(path.join(file, name), seen)))
  return sizes.reduce((sum, bytes) => sum + bytes, 0)
}
