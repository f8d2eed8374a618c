import fs from 'node:fs'
import path from 'node:path'
import type { Fleet } from '../fleet/fleet'
import { rebuildDefinition, rebuildState } from '../fleet/rebuild'
import type { Roster } from '../fleet/roster'
import type { Checkout } from '../git/core'
import { isTemporaryName, unlessMissing } from '../system/files'
import type { ProjectStore } from '../system/project-store'
import type { ProjectSettings } from '../tasks/project-settings'

/** Mends what an earlier engine's death, or damage to its files, has left. It comes before any request. */
export async function recoverState(
  {
    store,
    files,
    roster,
    fleet,
  }: { store: ProjectStore; files: ProjectSettings; roster: Roster; fleet: Fleet },
  repository: Checkout,
): Promise<void> {
  for (const id of roster.lostIds.splice(0))
    roster.add(await rebuildDefinition(store, repository, id))
  for (const group of fleet.groups) {
    for (const id of group.states.lostIds)
      group.states.replaceLost(id, await rebuildState(repository, group.job(id), files.config))
  }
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
