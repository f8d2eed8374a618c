import { joined, msg, type Message } from '#contract/message'
import type { Reason } from '#contract/reason'
import type { AccessRequest } from '../agents/sandbox/access-requests'
import { CHECKS_OUTSIDE, foldersIn, hostsIn } from '../agents/sandbox/rules'
import type { CheckResult } from '../gate/check-results'
import type { CheckRunner } from '../gate/check-runner'
import { checksFor, hasFailed, type Check } from '../gate/checks'
import { describeCheck } from '../gate/failures'
import { failingTests } from '../gate/running/known-failures'
import { environmentFor, progressReports, type Trial } from '../gate/running/trial'
import { findSandboxNeeds } from '../gate/sandbox-needs'
import { readCommit } from '../git/commit'
import type { Checkout } from '../git/core'
import type { Config } from '../specs/config'
import { until } from '../system/async'
import { Emitter } from '../system/lifecycle'
import { errorMessage } from '../system/problem'
import { reason } from '../system/reason'
import { oneLine, someOf, shortened } from '../system/text'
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
  /** The user said no to what the checks need, or the sandbox is not why they fail. */
  private hasAskedForSandbox = false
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

  /** What the checks need of the sandbox, while the user is asked for it. */
  get request(): AccessRequest | undefined {
    const request = this.services.checks.sandbox.requests.of(this)
    return request?.isShown ? request : undefined
  }

  /** Why no agent may start now. If that is not known yet, this starts finding out. */
  blocker(): Reason | undefined {
    const { config } = this.services.settings
    if (this.isWaived || this.checksOf(config).length === 0) return undefined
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
      let failing = await this.failingChecks(config, signal)
      if (failing.length > 0 && (await this.widenSandbox(config, signal)))
        failing = await this.failingChecks(config, signal)
      // A set-up that fails for a reason of its own says so in each task.
      if (Object.keys(config.gate.checks).length === 0) failing = []
      conclude(failing, failing.length > 0 ? joined(failing.map(describeFailure), 'clauses') : '')
    } catch (error) {
      if (!signal.aborted) conclude([], msg('check.couldNotRun', { why: errorMessage(error) }))
    }
    this.checking = this.step = undefined
    this.changed.fire()
  }

  /** With no checks, a set-up alone may need more than the sandbox allows. */
  private checksOf({ gate, worktree }: Config): Check[] {
    const checks = checksFor(gate.checks, [])
    const triesSetup =
      checks.length === 0 && worktree.setup && this.services.checks.sandbox.coversChecks
    return triesSetup ? [{ name: null, command: 'true' }] : checks
  }

  private async failingChecks(config: Config, signal: AbortSignal): Promise<CheckResult[]> {
    const { group, repository, services } = this
    const base = group.branchOwner?.place.base ?? (await readTip(repository, group.branch)).commit
    const results = await services.checks.run(await this.trialOf(base, config, signal))
    return results.filter(({ run }) => hasFailed(run))
  }

  /** If the sandbox is why the checks fail, asks the user to open it. Gives whether they did. */
  private async widenSandbox(config: Config, signal: AbortSignal): Promise<boolean> {
    const { checks } = this.services
    const { sandbox } = checks
    if (!sandbox.coversChecks || this.hasAskedForSandbox) return false
    // The base may hold agents' work, which must not run outside unasked.
    const needs = await findSandboxNeeds(checks, await this.trialOf('HEAD', config, signal))
    this.hasAskedForSandbox = true
    if (!needs) return false
    const { rules, failing } = needs
    const why = shortened(joined(failing.map(describeFailure), 'clauses'), 400)
    const text = rules.includes(CHECKS_OUTSIDE)
      ? msg('sandbox.checksNeedOutside', { why })
      : msg('sandbox.checksNeed', { why, needs: [...hostsIn(rules), ...foldersIn(rules)] })
    this.step = reason('waits_for_answer')
    const subscription = sandbox.requests.onDidChange(() => this.changed.fire())
    const answer = await sandbox.request(
      this,
      { rules, reason: { code: 'permission', text } },
      signal,
    )
    subscription.dispose()
    signal.throwIfAborted()
    return answer === true
  }

  private async trialOf(revision: string, config: Config, signal: AbortSignal): Promise<Trial> {
    const { group, repository } = this
    const commit = await readCommit(repository, revision)
    return {
      commit,
      tree: 'base',
      checks: this.checksOf(config),
      environment: environmentFor(repository.environment, group.name),
      config,
      signal,
      subject: group.branchOwner || revision === 'HEAD' ? commit.id.slice(0, 7) : group.branch,
      // Every agent waits for it.
      isUrgent: () => true,
      ...progressReports((step) => {
        this.step = step
        this.changed.fire()
      }),
    }
  }
}

function describeFailure(result: CheckResult): Message {
  const names = failingTests(result).map((name) => `“${oneLine(name, 80)}”`)
  const what = describeCheck(result.run)
  if (result.run.outcome === 'timeout') return msg('check.mayWatch', { what })
  return names.length > 0 ? msg('check.withTests', { what, tests: someOf(names, 4) }) : what
}
