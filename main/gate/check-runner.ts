import type { CheckRun } from '#contract/evidence'
import type { Config } from '../specs/config/model'
import { JobQueue } from '../system/async'
import { reservePort } from '../system/loopback'
import { ProcessTree } from '../system/process-tree'
import type { JobGroup } from '../tasks/job'
import type { ProjectSettings } from '../tasks/project-settings'
import { dueSetup } from '../worktrees/setup'
import type { Worktrees } from '../worktrees/worktrees'
import { runCheck, type Check, type CheckSite } from './checks'

export interface CheckRequest extends Omit<CheckSite, 'timeoutMs'> {
  checks: Check[]
  config: Config
  processes: ProcessTree
  signal: AbortSignal
  onStart?(command: string): void
}

/** Runs a project's checks, and limits how many heavy commands run at once. */
export class CheckRunner {
  /** Set-up and a lead's commands wait here too. */
  readonly queue: JobQueue

  constructor(
    settings: Pick<ProjectSettings, 'config'>,
    private readonly worktrees: Worktrees,
  ) {
    this.queue = new JobQueue(() => settings.config.gate.maxParallel)
  }

  /** Runs checks one after another, since they share a worktree's files, after any set-up that is due. */
  async run(request: CheckRequest): Promise<CheckRun[]> {
    const { checks, config, processes, signal } = request
    if (checks.length === 0) return []
    const site = { ...request, timeoutMs: config.gate.timeoutMs }
    const run = (check: Check) => {
      request.onStart?.(check.command)
      return this.queue.run(() => runCheck(check, site, processes, signal), signal)
    }

    const runs: CheckRun[] = []
    const setup = await dueSetup(site.checkout, config.worktree.setup)
    if (setup) {
      runs.push(await run({ name: 'set-up', command: setup.command }))
      if (runs.some(hasFailed)) return runs
      setup.markDone()
    }
    for (const check of checks) runs.push(await run(check))
    return runs
  }

  /** Runs them on a clean checkout of the commit, with the environment of `request.checkout`. The caller holds the merge queue. */
  async runClean(group: JobGroup, request: CheckRequest): Promise<CheckRun[]> {
    const { worktrees } = this
    const repository = worktrees.repositoryFor(request.checkout)
    const checkout = await worktrees.openClean(group, request.commit, repository, request.config)
    return this.run({ ...request, checkout })
  }

  /** The same, for checks that belong to no attempt, and so need processes and a port of their own. */
  async runAlone(group: JobGroup, request: Omit<CheckRequest, 'processes'>): Promise<CheckRun[]> {
    // The tag is the same each time, so that what an engine that died left running is found.
    const processes = new ProcessTree(`${this.worktrees.store.mergeWorktree(group.key)}.checks`)
    await processes.end()
    const reserved = await reservePort()
    const variables = { WAVEDECK_CHANGE: group.name, WAVEDECK_PORT: String(reserved.port) }
    const checkout = {
      ...request.checkout,
      environment: { ...request.checkout.environment, ...variables },
    }
    return this.runClean(group, { ...request, checkout, processes }).finally(() =>
      reserved.dispose(),
    )
  }
}

export function hasFailed({ outcome }: CheckRun): boolean {
  return outcome !== 'passed'
}
