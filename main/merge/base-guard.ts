import type { CheckRun } from '#contract/evidence'
import { joined, msg, type Message } from '#contract/message'
import type { Reason } from '#contract/reason'
import { environmentFor, type CheckRunner } from '../gate/check-runner'
import { checksFor, hasFailed } from '../gate/checks'
import { describeCheck } from '../gate/failures'
import { readCommit } from '../git/commit'
import type { Checkout } from '../git/core'
import type { Config } from '../specs/config'
import { errorMessage } from '../system/problem'

import { reason } from '../system/reason'
import { shortened } from '../system/text'
import type { Job, JobGroup } from '../tasks/job'
import type { ProjectSettings } from '../tasks/project-settings'

import { readTip } from './queue'

/**
 * Keeps agents from starting on a base whose checks already fail: each would spend its rounds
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
    return this.group.branchOwner
      ? { code: 'checking_base', text: msg('reason.checkingAgentBase') }
      : reason('checking_base')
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
      const text = msg(group.branchOwner ? 'reason.agentBaseFails' : 'reason.base_fails', {
        why: shortened(why, 600),
      })
      const blocker: Reason | undefined = why ? { code: 'base_fails', text } : undefined
      group.baseFailure = blocker && { reason: blocker, runs }
      this.verdict = { commands, blocker }
    }
    try {
      const failing = await this.failingRuns(config, signal)
      conclude(failing, failing.length > 0 ? joined(failing.map(describeCheck), 'clauses') : '')
    } catch (error) {
      if (!signal.aborted) conclude([], msg('check.couldNotRun', { why: errorMessage(error) }))
    }
    this.checking = undefined
    this.onDone()
  }

  private async failingRuns(config: Config, signal: AbortSignal): Promise<CheckRun[]> {
    const { group, repository, services } = this
    const base = group.branchOwner?.place.base ?? (await readTip(repository, group.branch)).commit
    const results = await services.checks.run({
      commit: await readCommit(repository, base),
      tree: 'base',
      checks: checksFor(config.gate.checks, []),
      environment: environmentFor(repository.environment, group.name),
      config,
      signal,
    })
    return results.map(({ run }) => run).filter(hasFailed)
  }
}
