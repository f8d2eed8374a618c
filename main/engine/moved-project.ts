import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import type { Checkout } from '../git/core'
import { listRefs } from '../git/refs'
import { listWorktrees, repairWorktrees } from '../git/worktrees/repair'
import { isInside, unlessMissing } from '../system/files'
import { recoveries } from '../system/json'
import { refusal } from '../system/problem'
import { ProjectStore } from '../system/project-store'
import { RECORD_FILE } from '../tasks/task-store'
import { SNAPSHOT_REFS } from '../worktrees/snapshots'
import { Election } from './election'

/**
 * A store is named after its repository's path. After a move, the old one is found by the worktrees
 * or snapshots that the repository has in it, and takes the new name. Each step can be done again after a crash.
 */
export async function followMove(repository: Checkout, candidates: ProjectStore[]): Promise<void> {
  const store = new ProjectStore(repository.folder)
  const { owner } = store
  const worktrees = await listWorktrees(repository)
  const snapshots = [...(await listRefs(repository, `${SNAPSHOT_REFS}/`))]
  const isOurs = (candidate: ProjectStore) =>
    worktrees.some((folder) => isInside(candidate.folder, folder)) ||
    snapshots.some(([ref, commit]) => recordOf(candidate, ref)?.includes(commit))
  const old = owner ? candidates[0] : candidates.find(isOurs)
  if (!old || (!owner && fs.existsSync(store.folder))) return
  if (!owner) {
    if (new Election(old).current()) {
      throw refusal(
        msg('project.movedWhileOpen', { from: old.root }),
        msg('project.movedWhileOpen.remedy'),
      )
    }
    fs.renameSync(old.folder, store.folder)
  }

  const ours = worktrees.filter((folder) => isInside(old.folder, folder))
  await repairWorktrees(
    repository,
    ours.map((folder) => path.join(store.folder, path.relative(old.folder, folder))),
  )
  store.create()
  recoveries.push({
    code: 'environment',
    file: store.folder,
    message: msg('project.moved', { from: old.root }),
  })
}

/** The state of the task whose snapshot this is. No clone or fetch carries such a ref. */
function recordOf(store: ProjectStore, snapshot: string): string | undefined {
  const file = path.join(store.groupState(path.dirname(snapshot)), RECORD_FILE)
  return unlessMissing(() => fs.readFileSync(file, 'utf8'))
}
