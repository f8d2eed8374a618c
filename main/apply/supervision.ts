import path from 'node:path'
import type { CheckRun } from '#contract/evidence'
import type { Message } from '#contract/message'
import { inEnglish } from '#contract/messages/render'
import type { Reason } from '#contract/reason'
import type { Review } from '#contract/review'
import answeredPrompt from '../../resources/prompts/answered.md?raw'
import { refusedByReview, type Failure } from '../gate/failures'
import type { Dossier } from '../gate/supervisor/dossier'
import { deadlockAfter, saysTheSame, type Deadlock } from '../gate/supervisor/patience'
import { requestReview } from '../gate/supervisor/review'
import { readPatch, type CommitRange } from '../git/changed-files'
import { JobQueue } from '../system/async'
import type { ProcessTree } from '../system/process-tree'
import { reason } from '../system/reason'
import { fillTemplate, shortened } from '../system/text'
import { listDocuments } from './brief'
import { castOf, type Agent } from './cast'
import { reviewRequestFor } from './review-request'
import type { RunContext } from './run-context'
import type { TaskPlanning } from './task-planning'
import type { TaskProgress } from './task-progress'
import type { TaskWorkspace } from './task-workspace'

interface SupervisionInput {
  context: RunContext
  id: string
  workspace: TaskWorkspace
  planning: TaskPlanning
  progress: TaskProgress
  processes: ProcessTree
  /** Aborts when the task is stopped. */
  stopped: AbortSignal
}

export interface Refusal {
  failure: Failure
  /** Set when the agent must not be sent back again, and a person has to look. */
  deadlock: Reason | undefined
}

/** The supervisor's part in one run of one task. */
export class Supervision {
  private readonly ofWork: Review[] = []
  private readonly ofQuestions: Review[] = []
  /** Reviews share a folder and a process tree, and one that was cancelled may still be ending. */
  private readonly queue = new JobQueue()

  constructor(private readonly input: SupervisionInput) {}

  /** Judges work that passed its checks. Undefined lets it through: it is approved, or nobody is to review it. */
  async judge(
    range: CommitRange,
    checks: CheckRun[],
    signal: AbortSignal,
  ): Promise<Refusal | undefined> {
    const { workspace, planning, progress } = this.input
    const round = workspace.record.rounds.length + 1
    const open = planning.whatIsOpen()
    if (open) return this.refusalOf(this.note(planningRefusal(open, range.head, round)))

    while (this.isOn) {
      progress.report({ state: 'reviewing', reason: reason('supervising') })
      const review = await this.ask(await this.dossierOnWork(range, checks, round), signal)
      if (!review || review.verdict === 'approved') return undefined
      const refusal = this.refusalOf(review)
      // With no verdict there is nothing to tell the agent, so the supervisor is asked again.
      if (review.verdict === 'refused' || refusal.deadlock) return refusal
    }
    return undefined
  }

  /** Null if the supervisor is off. Else the message that answers a question, or undefined if the user must. */
  triage(question: string, signal: AbortSignal): Promise<string | undefined> | null {
    return this.isOn ? this.answer(question, signal) : null
  }

  /** Resolves when no review is running any more. */
  async settled(): Promise<void> {
    await this.queue.run(() => Promise.resolve())
  }

  private async answer(question: string, signal: AbortSignal): Promise<string | undefined> {
    const { maxIterations } = this.input.context.settings.config.supervisor
    const answered = this.ofQuestions.filter(({ verdict }) => verdict === 'refused')
    // An agent that asks the same again was not helped, and a person should see that.
    if (
      answered.length >= maxIterations ||
      answered.some((review) => saysTheSame(review.question ?? '', question))
    )
      return undefined
    const review = await this.ask({ ...this.aboutTask(), subject: 'question', question }, signal)
    if (
      review?.verdict !== 'refused' ||
      answered.some(({ feedback }) => saysTheSame(inEnglish(feedback), inEnglish(review.feedback)))
    )
      return undefined
    return fillTemplate(answeredPrompt, { answer: inEnglish(review.feedback) })
  }

  private get isOn(): boolean {
    return this.reviewer !== null
  }

  private get reviewer(): Agent | null {
    const { context, id } = this.input
    return castOf(context.change, id, context.settings.config).reviewer
  }

  /** Undefined if the supervisor was switched off meanwhile. */
  private async ask(dossier: Dossier, cancelled: AbortSignal): Promise<Review | undefined> {
    const { progress, stopped } = this.input
    const { reviewer } = this
    if (!reviewer) return undefined
    const switchedOff = new AbortController()
    const subscription = progress.onDidWake(() => this.isOn || switchedOff.abort())
    const signal = AbortSignal.any([cancelled, stopped, switchedOff.signal])
    const before = progress.status
    const onPause = (reason: Reason | undefined) =>
      progress.report(reason ? { state: 'paused', reason } : before)
    try {
      const request = { ...reviewRequestFor(reviewer, { ...this.input, signal, onPause }), dossier }
      return this.note(await this.queue.run(() => requestReview(request, signal), signal))
    } catch (error) {
      if (switchedOff.signal.aborted && !cancelled.aborted && !stopped.aborted) return undefined
      throw error
    } finally {
      subscription.dispose()
    }
  }

  private note(review: Review): Review {
    const { workspace } = this.input
    const ofThisRun = review.subject === 'work' ? this.ofWork : this.ofQuestions
    ofThisRun.push(review)
    workspace.remember({ reviews: [...workspace.record.reviews, review] })
    return review
  }

  private refusalOf(review: Review): Refusal {
    const deadlock = deadlockAfter(
      this.ofWork,
      this.input.context.settings.config.supervisor.maxIterations,
    )
    return {
      failure: refusedByReview(review),
      deadlock: deadlock && this.explain(deadlock, review),
    }
  }

  private explain(deadlock: Deadlock, last: Review): Reason {
    const feedback = shortened(last.feedback, 600)
    if (deadlock === 'silent') return reason('supervisor_silent', { why: feedback })
    if (deadlock === 'repeating') return reason('supervisor_repeating', { feedback })
    return reason('supervisor_exhausted', { count: this.ofWork.length, feedback })
  }

  private async dossierOnWork(
    range: CommitRange,
    checks: CheckRun[],
    round: number,
  ): Promise<Dossier> {
    const { context, id, workspace } = this.input
    const { flags, lastMessage } = workspace.record
    const diff = await readPatch(workspace.checkout, range)
    const logFolder = context.store.checkLogs(context.change.name, id)
    return {
      ...this.aboutTask(),
      subject: 'work',
      commit: range.head,
      round,
      diff,
      checks,
      logFolder,
      flags,
      lastMessage,
    }
  }

  /** The task and its documents come from the user's checkout, where the agent could not edit them. */
  private aboutTask(): Pick<Dossier, 'task' | 'documents' | 'planning' | 'earlierFeedback'> {
    const { context, id, workspace, planning } = this.input
    const folder = context.change.home.documentsFolder
    return {
      task: context.change.task(id),
      documents: folder ? listDocuments(folder).map((file) => path.join(folder, file)) : [],
      planning: planning.read(),
      earlierFeedback: workspace.record.feedback,
    }
  }
}

function planningRefusal(feedback: Message, commit: string, round: number): Review {
  const at = new Date().toISOString()
  return {
    at,
    subject: 'work',
    by: 'planning',
    verdict: 'refused',
    feedback,
    question: null,
    planUpdates: [],
    commit,
    round,
    costUsd: null,
    durationMs: 0,
  }
}
