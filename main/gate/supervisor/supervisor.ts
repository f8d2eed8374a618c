import path from 'node:path'
import type { Message } from '#contract/message'
import { inEnglish } from '#contract/messages/render'
import type { Reason } from '#contract/reason'
import type { Review } from '#contract/review'
import answeredPrompt from '../../../resources/prompts/answered.md?raw'
import type { AgentStatus } from '../../agents/status'
import { readPatch, type CommitRange } from '../../git/changed-files'
import { JobQueue } from '../../system/async'
import type { Event } from '../../system/lifecycle'
import { reason } from '../../system/reason'
import { fillTemplate, shortened } from '../../system/text'
import { assignmentOf, type Agent } from '../../tasks/assignment'
import { jobDocuments } from '../../tasks/documents'
import { refusedByReview, type Failure } from '../failures'
import type { PlanningFiles } from '../planning/read'
import { deadlockAfter, saysTheSame, type Deadlock } from './deadlock'
import { requestRuling, type Dispute, type Ruling } from './dispute'
import { requestReview } from './review'
import type { ReviewInput, WorkInput } from './review-input'
import { reviewRequestFor, type ReviewSite } from './review-request'

interface SupervisorSite extends ReviewSite {
  planning: { read(): PlanningFiles | null; whatIsOpen(): Message | undefined }
  progress: {
    readonly status: AgentStatus
    report(status: AgentStatus): void
    onDidWake: Event<void>
  }
  onReview: (review: Review) => void
  /** Aborts when the attempt ends. */
  stopped: AbortSignal
}

type GateEvidence = Pick<WorkInput, 'checks' | 'doubts' | 'logFolder'>

export interface Refusal {
  failure: Failure
  /** Set when the agent must not be sent back again, and a person has to look. */
  deadlock: Reason | undefined
}

/** The supervisor's part in one attempt. */
export class Supervisor {
  private readonly ofWork: Review[] = []
  private readonly ofQuestions: Review[] = []
  /** Reviews share a folder and a process tree, and one that was cancelled may still be ending. */
  private readonly queue = new JobQueue()

  constructor(private readonly site: SupervisorSite) {}

  /** Judges work that passed its checks, and its doubts with it. With neither answer, nobody is to review it. */
  async judge(
    range: CommitRange,
    gate: GateEvidence,
    signal: AbortSignal,
  ): Promise<{ refusal?: Refusal; approval?: Review }> {
    const { job, planning, progress } = this.site
    const round = job.state.evidence.rounds.length + 1
    const open = planning.whatIsOpen()
    if (open)
      return { refusal: this.refusalOf(this.keep(planningRefusal(open, range.head, round))) }

    // A candidate's work has been reviewed already when it is picked.
    const last = job.state.evidence.reviews.at(-1)
    const isReviewed = last?.verdict === 'approved' && last.commit === range.head
    if (isReviewed && job.state.contest && !gate.doubts?.length) return { approval: last }

    while (this.isOn) {
      progress.report({ state: 'reviewing', reason: reason('supervising') })
      const review = await this.ask(await this.inputOnWork(range, gate, round), signal)
      if (!review || review.verdict === 'approved') return { approval: review }
      const refusal = this.refusalOf(review)
      // With no verdict there is nothing to tell the agent, so the supervisor is asked again.
      if (review.verdict === 'refused' || refusal.deadlock) return { refusal }
    }
    return {}
  }

  /** Null if the supervisor is off. Else the message that answers a question, or undefined if the user must. */
  triage(question: string, signal: AbortSignal): Promise<string | undefined> | null {
    return this.isOn ? this.answer(question, signal) : null
  }

  /** Undefined if the supervisor is off, or gave no ruling. */
  async rule(dispute: Dispute, signal: AbortSignal): Promise<Ruling | undefined> {
    const { reviewer, site } = this
    if (!reviewer) return undefined
    const supervising = { state: 'reviewing', reason: reason('supervising') } as const
    const onPause = (reason: Reason | undefined) =>
      site.progress.report(reason ? { state: 'paused', reason } : supervising)
    onPause(undefined)
    const request = reviewRequestFor(reviewer, site, onPause, signal)
    const ask = () => requestRuling(request, dispute, signal)
    const { review, ruling } = await this.queue.run(ask, signal)
    site.onReview(review)
    return ruling
  }

  /** Resolves when no review is running any more. */
  async settled(): Promise<void> {
    await this.queue.run(() => Promise.resolve())
  }

  private async answer(question: string, signal: AbortSignal): Promise<string | undefined> {
    const { maxIterations } = this.site.settings.config.supervisor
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

  get isOn(): boolean {
    return this.reviewer !== null
  }

  private get reviewer(): Agent | null {
    return assignmentOf(this.site.job, this.site.settings.config).reviewer
  }

  /** Undefined if the supervisor was switched off meanwhile. */
  private async ask(input: ReviewInput, cancelled: AbortSignal): Promise<Review | undefined> {
    const { progress, stopped } = this.site
    const { reviewer } = this
    if (!reviewer) return undefined
    const switchedOff = new AbortController()
    const subscription = progress.onDidWake(() => this.isOn || switchedOff.abort())
    const signal = AbortSignal.any([cancelled, stopped, switchedOff.signal])
    const before = progress.status
    const onPause = (reason: Reason | undefined) =>
      progress.report(reason ? { state: 'paused', reason } : before)
    try {
      const request = { ...reviewRequestFor(reviewer, this.site, onPause, signal), input }
      return this.keep(await this.queue.run(() => requestReview(request, signal), signal))
    } catch (error) {
      if (switchedOff.signal.aborted && !cancelled.aborted && !stopped.aborted) return undefined
      throw error
    } finally {
      subscription.dispose()
    }
  }

  private keep(review: Review): Review {
    const ofThisRun = review.subject === 'work' ? this.ofWork : this.ofQuestions
    ofThisRun.push(review)
    this.site.onReview(review)
    return review
  }

  private refusalOf(review: Review): Refusal {
    const deadlock = deadlockAfter(this.ofWork, this.site.settings.config.supervisor.maxIterations)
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

  private async inputOnWork(
    range: CommitRange,
    gate: GateEvidence,
    round: number,
  ): Promise<ReviewInput> {
    const { job, checkout } = this.site
    const { evidence, agent } = job.state
    const diff = await readPatch(checkout, range)
    const work = { commit: range.head, round, diff, ...gate }
    return {
      ...this.aboutTask(),
      ...work,
      subject: 'work',
      flags: evidence.flags,
      lastMessage: agent.lastMessage,
    }
  }

  /** The task and its documents come from the user's checkout, where the agent could not edit them. */
  private aboutTask(): Pick<ReviewInput, 'task' | 'documents' | 'planning' | 'earlierFeedback'> {
    const { job, planning } = this.site
    const folder = job.group.documentsFolder
    return {
      task: job.task,
      documents: folder ? jobDocuments(folder).map((file) => path.join(folder, file)) : [],
      planning: planning.read(),
      earlierFeedback: job.state.feedback,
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
