import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import type { Checkout } from '../git/core'
import { listWorktrees, repairWorktrees } from '../git/repair'
import { isInside } from '../system/files'
import { recoveries } from '../system/json'
import { refusal } from '../system/problem'
import { ProjectStore } from '../system/project-store'
import { Election } from './election'

/**
 * A store is named after its repository's path. After a move, the old one is found by the worktrees
 * that the repository has in it, and takes the new name. Each step can be done again after a crash.
 */
export async function followMove(repository: Checkout): Promise<void> {
  const store = new ProjectStore(repository.folder)
  const { owner } = store
  if (owner === store.root) return
  const candidates = owner
    ? [new ProjectStore(owner)]
    : ProjectStore.all().filter(({ root }) => !fs.existsSync(root))
  if (candidates.length === 0) return

  const worktrees = await listWorktrees(repository)
  const old = owner
    ? candidates[0]
    : candidates.find(({ folder }) => worktrees.some((each) => isInside(folder, each)))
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
