import type { CheckRun } from '#contract/evidence'
import type { Check } from '../gate/checks'
import type { Config } from '../specs/config'
import type { Environment } from '../system/environment'
import { reservePort } from '../system/loopback'
import { ProcessTree } from '../system/process-tree'
import type { ChangeState } from './change-state'
import { openMergeWorktree } from './merge-queue'
import type { ProjectServices } from './run-context'
import { repositoryAt } from './task-worktree'
import { verify } from './verification'

export interface CommitChecks extends Pick<CheckRun, 'commit' | 'tree'> {
  change: ChangeState
  checks: Check[]
  config: Config
  environment: Environment
  logFolder: string
  signal: AbortSignal
}

/** Runs checks that belong to no task's round, on a clean checkout of a commit. The caller holds the merge queue. */
export async function checkCommit(
  services: ProjectServices,
  request: CommitChecks,
): Promise<CheckRun[]> {
  const { change, checks, config, commit, tree, logFolder, signal } = request
  const { store, worktreeQueue, commandQueue } = services
  // The tag is the same each time, so that what an engine that died left running is found.
  const processes = new ProcessTree(`${store.mergeWorktree(change.name)}.checks`)
  await processes.end()
  const reserved = await reservePort()
  try {
    const environment = {
      ...request.environment,
      WAVEDECK_CHANGE: change.name,
      WAVEDECK_PORT: String(reserved.port),
    }
    const repository = repositoryAt(store.root, environment, config)
    const checkout = await openMergeWorktree(
      { repository, store, change, worktreeQueue },
      commit,
      config,
    )
    return await verify({
      checks,
      site: { checkout, commit, tree, logFolder },
      config,
      queue: commandQueue,
      processes,
      signal,
    })
  } finally {
    reserved.dispose()
  }
}
