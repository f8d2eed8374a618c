import type { CheckRun, Override, Round } from '#contract/evidence'
import type { Reason } from '#contract/reason'
import type { Failure } from '../../gate/failures'
import type { CheckRequest } from '../../gate/check-runner'
import { checksFor, type Check } from '../../gate/checks'
import { filesWithMarkers } from '../../gate/conflict-markers'
import { markersLeft, mergeConflict, refusedCommit } from '../../gate/failures'
import { failuresOf, judge, measure, type Submission } from '../../gate/judge'
import { scoreTask } from '../../gate/score'
import type { Refusal } from '../../gate/supervisor/supervisor'
import { readHead, type Commit } from '../../git/commit'
import type { Lock } from '../../locks/lock'
import { mergeJob, type MergeRequest } from '../../merge/queue'
import type { Config } from '../../specs/config/model'
import type { Task } from '../../specs/plan/model'
import { refusal } from '../../system/problem'
import { reason } from '../../system/reason'
import { oneLine } from '../../system/text'
import type { AttemptServices, Site } from './site'

interface RoundInput {
  task: Task
  config: Config
  lock: Lock
  /** Sets aside the whole gate, or only the supervisor. */
  override: Override | null
  signal: AbortSignal
}

export type RoundResult =
  { kind: 'merged' } | { kind: 'failed'; failures: Failure[]; refusal?: Refusal }

/** One round: the worktree commits the work, the gate judges it, and the queue merges it. This records what came of it. */
export class GateRound {
  private readonly checks: Check[]
  private readonly skipsGate: boolean
  private readonly runs: CheckRun[] = []

  constructor(
    private readonly services: Pick<AttemptServices, 'settings' | 'checks' | 'clock'>,
    private readonly site: Site,
    private readonly input: RoundInput,
  ) {
    this.checks = checksFor(input.config.gate.checks, input.task.checklist)
    this.skipsGate = input.override?.of === 'gate'
  }

  async play(): Promise<RoundResult> {
    const { job, worktree } = this.site
    const { task, config, signal } = this.input
    const { checkout, snapshots } = worktree
    const { lastMessage } = job.state.agent
    this.report(reason('scoring'))
    const uncommitted = await this.commit()
    if (uncommitted) {
      await snapshots.take('turn', lastMessage)
      return this.fail(await readHead(checkout), [uncommitted])
    }

    const { head, base } = await worktree.readWork()
    const submission = {
      task,
      config,
      checkout,
      head,
      range: { base, head: head.id },
      logFolder: job.checkLogs,
    }
    const [size] = await Promise.all([
      measure(submission),
      snapshots.takeCommit(head.id, 'turn', lastMessage),
    ])
    job.dispatch({ type: 'measured', ...size })
    if (this.skipsGate) return this.merge(submission, null)

    const { runs, checkedTree, failures, refusal } = await judge(submission, {
      runChecks: () => this.services.checks.run(this.checkRequest(head.id, 'task')),
      review: (runs) => this.review(submission, runs),
    })
    signal.throwIfAborted()
    this.runs.push(...runs)
    return failures.length > 0
      ? this.fail(head, failures, refusal)
      : this.merge(submission, checkedTree)
  }

  /** Gives what kept the work from being committed. */
  private async commit(): Promise<Failure | undefined> {
    const { job, worktree, processes } = this.site
    const unresolved = filesWithMarkers(worktree.checkout.folder, job.state.worktree.conflicts)
    if (unresolved.length > 0) return markersLeft(unresolved)
    const { refused } = await worktree.commit(
      this.input.config,
      processes.checks,
      this.input.signal,
    )
    return refused ? refusedCommit(refused) : undefined
  }

  private async review({ range }: Submission, runs: CheckRun[]): Promise<Refusal | undefined> {
    if (this.input.override) return undefined
    await this.checkpoint()
    return this.site.supervisor.judge(range, runs, this.input.signal)
  }

  private async merge(submission: Submission, checkedTree: string | null): Promise<RoundResult> {
    const { job, repository, worktree, progress } = this.site
    const { lock, override, signal } = this.input
    const { head } = submission
    const verify = (commit: string) =>
      this.services.checks.runClean(job.group, this.checkRequest(commit, 'merged'))
    const request: MergeRequest = {
      ...{ job, repository, head, override, checkedTree },
      shared: lock.shared,
      verify: this.checks.length > 0 && !this.skipsGate ? verify : null,
      isPaused: () => progress.isPaused,
      report: (why) => this.report(why),
      beforeAdvance: (commit, checks) => this.recordIntent(head, commit, checks),
    }

    for (;;) {
      // Checks can take minutes, and a pause during them must keep the work from being merged.
      await this.checkpoint()
      if (job.destination.kind === 'shared') this.report(reason('merging'))
      const result = await mergeJob(request, signal)
      if (result.kind === 'merged') return result
      if (result.kind === 'checked_out')
        await progress.waitForRetry(
          reason('branch_checked_out', { branch: job.group.branch, folder: result.folder }),
          signal,
        )
      if (result.kind === 'paused' || result.kind === 'checked_out') continue

      signal.throwIfAborted()
      const caught = await worktree.catchUp()
      const files = result.kind === 'conflict' && caught.length === 0 ? result.files : caught
      if (result.kind === 'failed') this.runs.push(...result.checks)
      return this.fail(head, [
        ...failuresOf(this.runs, submission),
        ...(files.length > 0 ? [mergeConflict(files)] : []),
      ])
    }
  }

  private recordIntent(head: Commit, commit: string, checks: CheckRun[]): void {
    const { lock, override, signal } = this.input
    signal.throwIfAborted()
    const loss = lock.confirm()
    if (loss) throw refusal(loss.text)
    // Accepting proves nothing, so it is not a round, and the last real one stays on show.
    const round = this.skipsGate ? null : this.describe(head, [], checks)
    this.site.job.dispatch({ type: 'merging', merge: { commit, head: head.id, override }, round })
  }

  private fail(head: Commit, failures: Failure[], refusal?: Refusal): RoundResult {
    this.input.signal.throwIfAborted()
    this.site.job.dispatch({ type: 'roundFailed', round: this.describe(head, failures) })
    return { kind: 'failed', failures, refusal }
  }

  private describe(head: Commit, failures: Failure[], merged: CheckRun[] = []): Round {
    const { task, config } = this.input
    return {
      at: new Date(this.services.clock.now()).toISOString(),
      commit: head.id,
      score: scoreTask(task.checklist, config.scoring).total,
      checks: [...this.runs, ...merged],
      failures: failures.map(({ summary }) => summary),
    }
  }

  private checkRequest(commit: string, tree: CheckRun['tree']): CheckRequest {
    const { job, worktree, processes } = this.site
    const { config, signal } = this.input
    return {
      ...{ commit, tree, config, signal },
      checks: this.checks,
      checkout: worktree.checkout,
      logFolder: job.checkLogs,
      processes: processes.checks,
      onStart: (command) => this.report(reason('checking', { command: oneLine(command) })),
    }
  }

  private checkpoint(): Promise<unknown> {
    return this.site.progress.checkpoint(this.services.settings, this.input.signal)
  }

  private report(why: Reason): void {
    this.site.progress.report({ state: 'reviewing', reason: why })
  }
}
