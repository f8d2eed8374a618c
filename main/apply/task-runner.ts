import { randomUUID } from 'node:crypto'
import { inEnglish } from '#contract/messages/render'
import type { Reason } from '#contract/reason'
import type { TaskStatus } from '#contract/task'
import { AgentEnded } from '../agents/agent-runner'
import { isAncestor } from '../git/refs'
import type { Task } from '../specs/plan/model'
import { messageOf, ProblemError } from '../system/problem'
import { ProcessTree } from '../system/process-tree'
import { reason } from '../system/reason'
import { oneLine } from '../system/text'
import type { Lock } from './lock'
import type { RunContext } from './run-context'
import { SpanRecorder } from './span-recorder'
import { TaskProgress } from './task-progress'
import { mergedReason, type Landing, type TaskRecord } from './task-records'
import type { TaskTrees } from './task-site'
import { openTaskTerminal } from './task-terminal'
import { TaskWork, type Intent } from './task-work'
import { TaskWorkspace } from './task-workspace'

type Outcome =
  | { status: 'completed'; landing: Landing }
  | { status: 'failed' | 'timeout' | 'pending'; reason: Reason }

/** One task from its lock to its release. However its work ends, the processes end and the result is written. */
export class TaskRunner {
  readonly progress = new TaskProgress()
  private readonly stopping = new AbortController()
  private spans: SpanRecorder | undefined
  private work: TaskWork | undefined
  private workspace: TaskWorkspace | undefined

  constructor(
    private readonly context: RunContext,
    private readonly task: Task,
    private readonly lock: Lock,
    private readonly queuedSince?: number,
  ) {
    lock.onDidLose(() => this.stop())
    if (lock.loss) this.stop()
  }

  get isStopping(): boolean {
    return this.stopping.signal.aborted
  }

  /** Whether the last span of its record is still growing. */
  get hasOpenSpan(): boolean {
    return this.spans?.isOpen ?? false
  }

  /** `force` gives its processes no time to tidy up. */
  stop({ force = false } = {}): void {
    this.stopping.abort()
    const { processTag } = this.context.change.record(this.task.id)
    if (force && processTag) for (const tree of Object.values(treesFor(processTag))) tree.kill()
  }

  /** Never rejects. */
  async run(intent: Intent): Promise<TaskStatus> {
    const outcome = await this.perform(intent).catch((error) => this.outcomeOf(error))
    this.progress.detach()
    await this.attempt(() => this.work?.end())
    await this.attempt(() => this.workspace?.briefing.mirrorTicks())
    await this.attempt(() => this.conclude(outcome))
    this.spans?.dispose()
    await this.attempt(() => this.lock.release())
    return outcome.status
  }

  private async perform(intent: Intent): Promise<Outcome> {
    const { context, task, lock, progress } = this
    const { change } = context
    const { id } = task
    const earlier = change.record(id)
    const wasCutShort = task.status === 'in_progress'

    // An agent that outlived its engine must be gone before its worktree is used again.
    await endLeftovers(earlier)
    if (wasCutShort && earlier.landing && (await this.hasLanded(earlier.landing))) {
      return { status: 'completed', landing: earlier.landing }
    }

    this.spans = new SpanRecorder(change, id, progress, this.queuedSince)
    const processTag = randomUUID()
    const now = new Date().toISOString()
    const reopenedAt = task.status === 'completed' ? now : earlier.reopenedAt
    change.updateRecord(id, {
      processTag,
      freshAt: now,
      reopenedAt,
      landing: null,
      merged: null,
      ended: null,
    })
    await change.markStarted(id)
    context.status?.noteTask(id, {
      status: 'in_progress',
      wave: task.wave,
      agent_id: lock.agentId,
      started_at: now,
      completed_at: null,
      error: null,
    })

    const port = await context.ports.portOf(change.name, id)
    const workspace = new TaskWorkspace(context, id, port)
    const terminal = openTaskTerminal(context, change.name, id).terminal
    const trees = treesFor(processTag)
    this.workspace = workspace
    this.work = new TaskWork({
      context,
      task,
      workspace,
      terminal,
      lock,
      progress,
      trees,
      signal: this.stopping.signal,
    })
    const verdict = await this.work.run(intent, { wasCutShort, wasMerged: earlier.merged !== null })
    if (!verdict.merged) return { status: 'failed', reason: verdict.reason }
    const { landing } = workspace.record
    if (!landing) throw new Error(`${id} was merged without a record of it.`)
    return { status: 'completed', landing }
  }

  private hasLanded({ commit }: Landing): Promise<boolean> {
    const { repository, change } = this.context
    return isAncestor(repository, commit, `refs/heads/${change.branch}`)
  }

  private outcomeOf(error: unknown): Outcome {
    if (this.lock.loss) return { status: 'pending', reason: this.lock.loss }
    if (this.isStopping) return { status: 'pending', reason: reason('stopped') }
    if (error instanceof AgentEnded) {
      const status = ({ crashed: 'failed', timeout: 'timeout', quit: 'pending' } as const)[
        error.how
      ]
      return { status, reason: error.reason }
    }
    if (!(error instanceof ProblemError))
      this.context.log.error({ err: error, task: this.task.id }, 'A task broke down')
    return {
      status: 'failed',
      reason: reason('error', { message: oneLine(messageOf(error), 1000) }),
    }
  }

  private conclude(outcome: Outcome): void {
    const { change, status, terminals, log } = this.context
    const { id } = this.task
    const loss = outcome.status === 'completed' ? undefined : this.lock.confirm()
    if (loss) return this.concludeLost(loss)

    const merged = outcome.status === 'completed' ? outcome.landing : null
    if (outcome.status === 'completed') {
      this.progress.report({ state: 'reviewing', reason: reason('merging') })
      this.progress.report({
        state: 'finished',
        reason: mergedReason(outcome.landing, { isSpawned: change.spawned !== null }),
      })
    } else {
      this.progress.report({
        state: outcome.status === 'pending' ? 'pending' : 'failed',
        reason: outcome.reason,
      })
    }
    const ended = this.progress.status
    const hasFailed = ended.state === 'failed'
    change.updateRecord(id, {
      processTag: null,
      merged,
      ended,
      ...(merged && { feedback: [], mergeFirst: null }),
    })
    change.setStatus(id, outcome.status)
    status?.noteTask(id, {
      status: outcome.status,
      completed_at: merged && ended.since,
      commit: merged?.commit ?? null,
      error: hasFailed ? inEnglish(ended.reason.text) : null,
      retry_count: this.work?.crashes ?? 0,
    })
    terminals.findForTask(change.name, id)?.note(inEnglish(ended.reason.text))
    log.info(
      { change: change.name, task: id, status: outcome.status, reason: ended.reason.code },
      'A task ended',
    )
  }

  /** Whoever took the lock now speaks for the task. On this machine, they write to this very plan. */
  private concludeLost(loss: Reason): void {
    const { change, terminals, log } = this.context
    const { id } = this.task
    this.progress.report({ state: 'pending', reason: loss })
    change.updateRecord(id, { processTag: null, ended: this.progress.status })
    if (this.lock.shared) change.setStatus(id, 'pending')
    terminals.findForTask(change.name, id)?.note(inEnglish(loss.text))
    log.warn({ change: change.name, task: id, reason: loss.code }, 'A task lost its lock')
  }

  /** Each step of winding up is tried, whatever became of the one before. */
  private async attempt(step: () => unknown): Promise<void> {
    try {
      await step()
    } catch (error) {
      this.context.log.error({ err: error, task: this.task.id }, 'A task could not be wound up')
    }
  }
}

/** Ends what an engine that died left running for a task. */
export async function endLeftovers({ processTag }: TaskRecord): Promise<void> {
  if (processTag) await Promise.all(Object.values(treesFor(processTag)).map((tree) => tree.end()))
}

export function treesFor(tag: string): TaskTrees {
  const tree = (part: string) => new ProcessTree(`${tag}.${part}`)
  return {
    agent: tree('agent'),
    checks: tree('checks'),
    review: tree('review'),
    executor: tree('executor'),
  }
}
