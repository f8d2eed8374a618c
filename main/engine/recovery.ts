import fs from 'node:fs'
import path from 'node:path'
import type { Fleet } from '../fleet/fleet'
import { rebuildRecord, rebuildSpawned } from '../fleet/rebuild'
import { userEnvironment } from '../system/environment'
import { isTemporaryName, unlessMissing } from '../system/files'

/** Mends what an earlier engine's death, or damage to its files, has left. It comes before any request. */
export async function recoverState(fleet: Fleet): Promise<void> {
  const { services, roster } = fleet
  const repository = { folder: services.store.root, environment: userEnvironment() }
  const lostAgents = roster.lostIds.splice(0)
  for (const id of lostAgents) roster.add(await rebuildSpawned(services, repository, id))
  for (const change of fleet.everyChange()) {
    for (const id of change.lostIds)
      change.replaceLostRecord(
        id,
        await rebuildRecord(repository, change, id, services.settings.config),
      )
  }
  for (const id of lostAgents) roster.find(id)?.markStopped(id)
}

/** A write that was cut short leaves its temporary file, which would show in the user's `git status`. */
export function sweepTemporaryFiles(folder: string): void {
  for (const entry of unlessMissing(() => fs.readdirSync(folder, { withFileTypes: true })) ?? []) {
    const file = path.join(folder, entry.name)
    // Locks are written by other processes too.
    if (entry.isDirectory() && entry.name !== 'locks') sweepTemporaryFiles(file)
    else if (entry.isFile() && isTemporaryName(entry.name)) fs.rmSync(file, { force: true })
  }
}
