import type { CheckRun, Override, Round } from '#contract/evidence'
import type { Reason } from '#contract/reason'
import { checksFor, type Check } from '../gate/checks'
import { filesWithMarkers } from '../gate/conflict-markers'
import {
  areDocumentation,
  failedCheck,
  lowScore,
  markersLeft,
  mergeConflict,
  refusedCommit,
  type Failure,
} from '../gate/failures'
import { scoreTask } from '../gate/score'
import type { CommitRange } from '../git/changed-files'
import { readHead, type Commit } from '../git/commit'
import type { Checkout } from '../git/core'
import { differsFromHead } from '../git/status'
import type { Config } from '../specs/config'
import type { Task } from '../specs/plan/model'
import { refusal } from '../system/problem'
import type { ProcessTree } from '../system/process-tree'
import { reason } from '../system/reason'
import { oneLine } from '../system/text'
import type { Lock } from './lock'
import { mergeTask, openMergeWorktree } from './merge-queue'
import type { RunContext } from './run-context'
import type { Supervision } from './supervision'
import type { TaskWorkspace } from './task-workspace'
import { hasFailed, verify } from './verification'

export interface RoundInput {
  context: RunContext
  workspace: TaskWorkspace
  lock: Lock
  /** As the user's checkout defines them. The worktree's copies are the agent's to edit, and never count. */
  task: Task
  config: Config
  /** Sets aside the whole gate, or only the supervisor. */
  override: Override | null
  supervision: Supervision
  processes: ProcessTree
  signal: AbortSignal
  report(reason: Reason): void
  isPaused(): boolean
  /** Waits out a pause, and whatever holds the run. */
  checkpoint(): Promise<unknown>
  /** Waits until a person says to try again. */
  waitForUser(reason: Reason): Promise<void>
}

export type RoundResult =
  | { kind: 'merged' }
  | { kind: 'failed'; failures: Failure[] }
  /** It passed its checks, and was refused in review. That spends none of the gate's rounds. */
  | { kind: 'refused'; failures: Failure[]; deadlock: Reason | undefined }

/** A gate and its merge: commit, check, score, review, merge. */
export function playRound(input: RoundInput): Promise<RoundResult> {
  return new RoundInPlay(input).play()
}

class RoundInPlay {
  private readonly checks: Check[]
  private readonly skipsGate: boolean
  private readonly logFolder: string
  private readonly runs: CheckRun[] = []
  /** A merge that another clone overtakes is made again, and its round replaces this one. */
  private recorded: Round | undefined
  private checkedTree: string | null = null

  constructor(private readonly input: RoundInput) {
    const { context, task, config, override } = input
    this.checks = checksFor(config.gate.checks, task.checklist)
    this.skipsGate = override?.of === 'gate'
    this.logFolder = context.store.checkLogs(context.change.name, task.id)
  }

  async play(): Promise<RoundResult> {
    const { workspace, task, config, processes, signal } = this.input
    this.input.report(reason('scoring'))
    const unresolved = filesWithMarkers(workspace.checkout.folder, workspace.record.conflicts)
    if (unresolved.length > 0) return this.failUncommitted(markersLeft(unresolved))
    const { refused } = await workspace.commit(task, config, processes, signal)
    if (refused) return this.failUncommitted(refusedCommit(refused))
    const { head, base } = await workspace.readWork()
    const range = { base, head: head.id }
    const commands = this.checks.map(({ command }) => command)
    await Promise.all([
      workspace.snapshots.takeCommit(head.id, 'turn', workspace.record.lastMessage),
      workspace.inspect(range, commands),
    ])

    const shortfall = this.skipsGate ? undefined : await this.judge(head, range)
    signal.throwIfAborted()
    return shortfall ?? (this.input.context.change.spawned ? this.pass(head) : this.merge(head))
  }

  private async failUncommitted(failure: Failure): Promise<RoundResult> {
    const { workspace } = this.input
    await workspace.snapshots.take('turn', workspace.record.lastMessage)
    return this.fail(await readHead(workspace.checkout), [failure])
  }

  /** A spawned agent's work stays on its own branch, until the user lands it. */
  private async pass(head: Commit): Promise<RoundResult> {
    const { context, signal } = this.input
    await this.input.checkpoint()
    if (this.checks.length > 0 && !this.skipsGate && this.checkedTree !== head.tree) {
      const checkClean = () => this.checkMerged(head.id)
      this.runs.push(...(await context.change.mergeQueue.run(checkClean, signal)))
      signal.throwIfAborted()
      if (this.runs.some(hasFailed)) return this.fail(head, this.failedChecks())
    }
    this.commitToLanding(head, head.id, [])
    return { kind: 'merged' }
  }

  /** The supervisor costs money, so it sees only work that has passed everything else. */
  private async judge(head: Commit, range: CommitRange): Promise<RoundResult | undefined> {
    const { workspace, task, config, override, supervision, signal } = this.input
    // Edits that are kept out of the commit, such as to a script in `.cc-spec/`, may be what passes.
    if (this.checks.length > 0 && !(await differsFromHead(workspace.checkout)))
      this.checkedTree = head.tree
    this.runs.push(...(await this.runChecks(workspace.checkout, head.id, 'task')))
    const score = scoreTask(task.checklist, config.scoring)
    const failures = [
      ...this.failedChecks(),
      ...(score.passed ? [] : [lowScore(score, task.checklist, config.scoring)]),
    ]
    signal.throwIfAborted()
    if (failures.length > 0) return this.fail(head, failures)
    if (override) return undefined

    await this.input.checkpoint()
    const refusal = await supervision.judge(range, this.runs, signal)
    return (
      refusal && {
        ...this.fail(head, [refusal.failure]),
        kind: 'refused',
        deadlock: refusal.deadlock,
      }
    )
  }

  private async merge(head: Commit): Promise<RoundResult> {
    const { context, workspace, task, override, signal } = this.input
    // Checks can take minutes, and a pause during them must keep the work from landing.
    await this.input.checkpoint()
    this.input.report(reason('merging'))
    const trailers = [`Wavedeck-Task: ${task.id}`]
    if (override) trailers.push(`Wavedeck-Override: ${override.by}: ${oneLine(override.why)}`)
    const request = {
      head,
      checkedTree: this.checkedTree,
      message: `Merge ${task.id}: ${task.name}\n\n${trailers.join('\n')}\n`,
      isPaused: () => this.input.isPaused(),
      shared: this.input.lock.shared,
      report: (why: Reason) => this.input.report(why),
      verify:
        this.checks.length > 0 && !this.skipsGate
          ? (commit: string) => this.checkMerged(commit)
          : null,
      beforeAdvance: (commit: string, checks: CheckRun[]) =>
        this.commitToLanding(head, commit, checks),
    }

    const result = await mergeTask(context, request, signal)
    switch (result.kind) {
      case 'merged':
        return result
      case 'paused':
        return this.merge(head)
      case 'checked_out':
        await this.input.waitForUser(
          reason('branch_checked_out', {
            branch: context.change.branch,
            folder: result.folder,
          }),
        )
        return this.merge(head)
      case 'conflict': {
        signal.throwIfAborted()
        const files = await workspace.catchUp()
        return this.fail(head, [mergeConflict(files.length > 0 ? files : result.files)])
      }
      case 'failed': {
        signal.throwIfAborted()
        this.runs.push(...result.checks)
        const files = await workspace.catchUp()
        return this.fail(head, [
          ...this.failedChecks(),
          ...(files.length > 0 ? [mergeConflict(files)] : []),
        ])
      }
    }
  }

  private async checkMerged(commit: string): Promise<CheckRun[]> {
    const { context, workspace, config } = this.input
    const { folder } = await openMergeWorktree(context, commit, config)
    return this.runChecks({ ...workspace.checkout, folder }, commit, 'merged')
  }

  private commitToLanding(head: Commit, commit: string, checks: CheckRun[]): void {
    const { workspace, lock, override, signal } = this.input
    signal.throwIfAborted()
    const loss = lock.confirm()
    if (loss) throw refusal(loss.text)
    // Accepting proves nothing, so it is not a round, and the last real one stays on show.
    const rounds = this.skipsGate ? workspace.record.rounds : this.roundsWith(head, [], checks)
    workspace.remember({ rounds, landing: { commit, head: head.id, override } })
  }

  private runChecks(
    checkout: Checkout,
    commit: string,
    tree: CheckRun['tree'],
  ): Promise<CheckRun[]> {
    const { context, config, processes, signal } = this.input
    return verify({
      checks: this.checks,
      site: { checkout, commit, tree, logFolder: this.logFolder },
      config,
      queue: context.commandQueue,
      processes,
      signal,
      onStart: (command) => this.input.report(reason('checking', { command: oneLine(command) })),
    })
  }

  private failedChecks(): Failure[] {
    const { task, config } = this.input
    return this.runs.filter(hasFailed).map((run) => {
      const proved = task.checklist.filter(
        ({ verify }) => run.name === null && verify === run.command,
      )
      return {
        ...failedCheck(run, this.logFolder),
        isDocumentation: areDocumentation(proved, config.scoring),
      }
    })
  }

  private fail(head: Commit, failures: Failure[]): RoundResult & { kind: 'failed' } {
    this.input.workspace.remember({ rounds: this.roundsWith(head, failures), landing: null })
    return { kind: 'failed', failures }
  }

  private roundsWith(head: Commit, failures: Failure[], merged: CheckRun[] = []): Round[] {
    const { workspace, task, config } = this.input
    const round = {
      at: new Date().toISOString(),
      commit: head.id,
      score: scoreTask(task.checklist, config.scoring).total,
      checks: [...this.runs, ...merged],
      failures: failures.map(({ summary }) => summary),
    }
    const earlier = workspace.record.rounds.filter(({ at }) => at !== this.recorded?.at)
    this.recorded = round
    return [...earlier, round]
  }
}
