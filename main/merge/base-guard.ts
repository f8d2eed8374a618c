import { joined, msg, type Message } from '#contract/message'
import type { Reason } from '#contract/reason'
import type { CheckRunner } from '../gate/check-runner'
import type { CheckResult } from '../gate/check-results'
import { failingTests } from '../gate/running/known-failures'
import { environmentFor, progressReports } from '../gate/running/trial'
import { until } from '../system/async'
import { Emitter } from '../system/lifecycle'
import { oneLine, someOf } from '../system/text'
import { checksFor, hasFailed } from '../gate/checks'
import { describeCheck } from '../gate/failures'
import { readCommit } from '../git/commit'
import type { Checkout } from '../git/core'
import type { Config } from '../specs/config'
import { errorMessage } from '../system/problem'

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
  /** What its checks are doing now. */
  private step: Reason | undefined
  private readonly changed = new Emitter()
  readonly onDidChange = this.changed.event

  constructor(
    private readonly group: JobGroup,
    private readonly repository: Checkout,
    private readonly services: {
      settings: Pick<ProjectSettings, 'config'>
      checks: CheckRunner
    },
  ) {}

  get isChecking(): boolean {
    return this.checking !== undefined
  }

  /** Why no agent may start now. If that is not known yet, this starts finding out. */
  blocker(): Reason | undefined {
    const { config } = this.services.settings
    if (this.isWaived || Object.keys(config.gate.checks).length === 0) return undefined
    const commands = JSON.stringify([
      config.gate.checks,
      config.gate.knownFailures,
      config.worktree.setup,
    ])
    if (this.verdict?.commands === commands) return this.verdict.blocker
    if (!this.checking) void this.check(config, commands)
    const waits = msg(this.group.branchOwner ? 'reason.checkingAgentBase' : 'reason.checking_base')
    return {
      code: 'checking_base',
      text: this.step ? msg('text.labelled', { label: waits, value: this.step.text }) : waits,
    }
  }

  /** Waits until it is known whether an agent may start. */
  async settled(signal: AbortSignal, report: (why: Reason) => void): Promise<Reason | undefined> {
    const read = () => {
      const blocker = this.blocker()
      if (blocker?.code !== 'checking_base') return { blocker }
      report(blocker)
      return undefined
    }
    return (await until(this.onDidChange, read, signal)).blocker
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
    const conclude = (failing: CheckResult[], why: Message) => {
      const text = msg(group.branchOwner ? 'reason.agentBaseFails' : 'reason.base_fails', {
        why: shortened(why, 600),
      })
      const blocker: Reason | undefined = why ? { code: 'base_fails', text } : undefined
      group.baseFailure = blocker && {
        reason: blocker,
        runs: failing.map(({ run }) => run),
        tests: [...new Set(failing.flatMap(failingTests))],
      }
      this.verdict = { commands, blocker }
    }
    try {
      const failing = await this.failingChecks(config, signal)
      conclude(failing, failing.length > 0 ? joined(failing.map(describeFailure), 'clauses') : '')
    } catch (error) {
      if (!signal.aborted) conclude([], msg('check.couldNotRun', { why: errorMessage(error) }))
    }
    this.checking = this.step = undefined
    this.changed.fire()
  }

  private async failingChecks(config: Config, signal: AbortSignal): Promise<CheckResult[]> {
    const { group, repository, services } = this
    const base = group.branchOwner?.place.base ?? (await readTip(repository, group.branch)).commit
    const results = await services.checks.run({
      commit: await readCommit(repository, base),
      tree: 'base',
      checks: checksFor(config.gate.checks, []),
      environment: environmentFor(repository.environment, group.name),
      config,
      signal,
      subject: group.branchOwner ? base.slice(0, 7) : group.branch,
      // Every agent waits for it.
      isUrgent: () => true,
      ...progressReports((step) => {
        this.step = step
        this.changed.fire()
      }),
    })
    return results.filter(({ run }) => hasFailed(run))
  }
}

function describeFailure(result: CheckResult): Message {
  const names = failingTests(result).map((name) => `“${oneLine(name, 80)}”`)
  const what = describeCheck(result.run)
  if (result.run.outcome === 'timeout') return msg('check.mayWatch', { what })
  return names.length > 0 ? msg('check.withTests', { what, tests: someOf(names, 4) }) : what
}
