import type { CheckRun } from '#contract/evidence'
import { joined, msg, type Message } from '#contract/message'
import type { Reason } from '#contract/reason'
import { hasFailed, type CheckRunner } from '../gate/check-runner'
import { checksFor } from '../gate/checks'
import { latestRuns } from '../gate/evidence'
import { describeCheck } from '../gate/failures'
import type { Checkout } from '../git/core'
import type { Config } from '../specs/config'
import { errorMessage } from '../system/problem'
import type { ProjectStore } from '../system/project-store'
import { reason } from '../system/reason'
import { shortened } from '../system/text'
import type { Job, JobGroup } from '../tasks/job'
import type { ProjectSettings } from '../tasks/project-settings'
import { mergeOf } from '../tasks/state'
import { readTip } from './queue'

/**
 * Keeps agents from starting on a change branch whose checks already fail: each would spend its rounds
 * on a fault that is not its own. Whatever the gate merges has passed, so one look at the start is enough.
 */
export class BaseGuard {
  /** The user said to start anyway, as for a plan that is meant to mend the failure. */
  isWaived = false
  /** What was found, and with which commands. */
  private verdict: { commands: string; blocker: Reason | undefined } | undefined
  private checking: AbortController | undefined

  constructor(
    private readonly group: JobGroup,
    private readonly repository: Checkout,
    private readonly services: {
      store: ProjectStore
      settings: Pick<ProjectSettings, 'config'>
      checks: CheckRunner
    },
    private readonly onDone: () => void,
  ) {}

  get isChecking(): boolean {
    return this.checking !== undefined
  }

  /** Why no agent may start now. If that is not known yet, this starts finding out. */
  blocker(): Reason | undefined {
    const { config } = this.services.settings
    if (this.isWaived || Object.keys(config.gate.checks).length === 0) return undefined
    const commands = JSON.stringify([config.gate.checks, config.worktree.setup])
    if (this.verdict?.commands === commands) return this.verdict.blocker
    if (!this.checking) void this.check(config, commands)
    return reason('checking_base')
  }

  /** The user may have mended what failed, or waived or removed the check. */
  forgetFailure(): void {
    if (this.group.baseFailure) this.verdict = undefined
    this.group.baseFailure = undefined
  }

  /** What was accepted past its checks may have broken the branch, and what passed them has mended it. */
  afterMerge({ state }: Job): void {
    const skippedChecks = state.lastMerge?.override?.of === 'gate'
    if (skippedChecks) this.verdict = undefined
    else this.forgetFailure()
  }

  cancel(): void {
    this.checking?.abort()
  }

  private async check(config: Config, commands: string): Promise<void> {
    const { group } = this
    this.checking = new AbortController()
    const { signal } = this.checking
    const conclude = (runs: CheckRun[], why: Message) => {
      const blocker = why ? reason('base_fails', { why: shortened(why, 600) }) : undefined
      group.baseFailure = blocker && { reason: blocker, runs }
      this.verdict = { commands, blocker }
    }
    try {
      const failing = await group.mergeQueue.run(() => this.failingRuns(config, signal), signal)
      conclude(failing, failing.length > 0 ? joined(failing.map(describeCheck), 'clauses') : '')
    } catch (error) {
      if (!signal.aborted) conclude([], msg('check.couldNotRun', { why: errorMessage(error) }))
    }
    this.checking = undefined
    this.onDone()
  }

  private async failingRuns(config: Config, signal: AbortSignal): Promise<CheckRun[]> {
    const { group, repository, services } = this
    const { commit } = await readTip(repository, group.branch)
    const passed = this.passedOnMerging(commit)
    const checks = checksFor(config.gate.checks, []).filter(
      ({ command }) => !passed.includes(command),
    )
    if (checks.length === 0) return []
    const site = {
      checkout: repository,
      commit,
      tree: 'base',
      logFolder: services.store.baseLogs(group.key),
    } as const
    const runs = await services.checks.runAlone(group, { ...site, checks, config, signal })
    return runs.filter(hasFailed)
  }

  /** The commands that the merge queue has already seen pass on this very commit. */
  private passedOnMerging(commit: string): string[] {
    const merged = this.group.states.all.find((state) => {
      const merge = mergeOf(state)
      return merge?.commit === commit && merge.override?.of !== 'gate'
    })
    const runs = latestRuns(merged?.evidence.rounds.at(-1)?.checks ?? [])
    return runs.some(hasFailed) ? [] : runs.map(({ command }) => command)
  }
}
