import type { CheckRun } from '#contract/evidence'
import { joined, type Message } from '#contract/message'
import type { Reason } from '#contract/reason'
import { checksFor } from '../gate/checks'
import { latestRuns } from '../gate/evidence'
import { describeCheck } from '../gate/failures'
import type { Config } from '../specs/config'
import { messageOf } from '../system/problem'
import { reason } from '../system/reason'
import { shortened } from '../system/text'
import { checkCommit } from './commit-checks'
import { readTip } from './merge-queue'
import type { RunContext } from './run-context'
import { hasFailed } from './verification'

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
    private readonly context: RunContext,
    private readonly onDone: () => void,
  ) {}

  get isChecking(): boolean {
    return this.checking !== undefined
  }

  /** Why no agent may start now. If that is not known yet, this starts finding out. */
  blocker(): Reason | undefined {
    const { config } = this.context.settings
    if (this.isWaived || Object.keys(config.gate.checks).length === 0) return undefined
    const commands = JSON.stringify([config.gate.checks, config.worktree.setup])
    if (this.verdict?.commands === commands) return this.verdict.blocker
    if (!this.checking) void this.check(config, commands)
    return reason('checking_base')
  }

  /** The user may have mended what failed, or waived or removed the check. */
  forgetFailure(): void {
    const { change } = this.context
    if (change.baseFailure) this.verdict = undefined
    change.baseFailure = undefined
  }

  /** What was accepted past its checks may have broken the branch, and what passed them has mended it. */
  noteMerge(id: string): void {
    const skippedChecks = this.context.change.record(id).merged?.override?.of === 'gate'
    if (skippedChecks) this.verdict = undefined
    else this.forgetFailure()
  }

  cancel(): void {
    this.checking?.abort()
  }

  private async check(config: Config, commands: string): Promise<void> {
    const { change } = this.context
    this.checking = new AbortController()
    const { signal } = this.checking
    const conclude = (runs: CheckRun[], why: Message) => {
      const blocker = why ? reason('base_fails', { why: shortened(why, 600) }) : undefined
      change.baseFailure = blocker && { reason: blocker, runs }
      this.verdict = { commands, blocker }
    }
    try {
      const failing = await change.mergeQueue.run(() => this.failingRuns(config, signal), signal)
      conclude(failing, failing.length > 0 ? joined(failing.map(describeCheck), 'clauses') : '')
    } catch (error) {
      if (!signal.aborted) conclude([], `the checks could not run: ${messageOf(error)}`)
    }
    this.checking = undefined
    this.onDone()
  }

  private async failingRuns(config: Config, signal: AbortSignal): Promise<CheckRun[]> {
    const { change, store, repository } = this.context
    const { commit } = await readTip(this.context)
    const passed = this.passedOnMerging(commit)
    const checks = checksFor(config.gate.checks, []).filter(
      ({ command }) => !passed.includes(command),
    )
    if (checks.length === 0) return []
    const site = {
      commit,
      tree: 'base',
      logFolder: store.baseLogs(change.name),
      environment: repository.environment,
    } as const
    const runs = await checkCommit(this.context, { ...site, change, checks, config, signal })
    return runs.filter(hasFailed)
  }

  /** The commands that the merge queue has already seen pass on this very commit. */
  private passedOnMerging(commit: string): string[] {
    const { change } = this.context
    const records = change.plan.tasks.map(({ id }) => change.record(id))
    const record = records.find(
      ({ merged }) => merged?.commit === commit && merged.override?.of !== 'gate',
    )
    const runs = latestRuns(record?.rounds.at(-1)?.checks ?? [])
    return runs.some(hasFailed) ? [] : runs.map(({ command }) => command)
  }
}
