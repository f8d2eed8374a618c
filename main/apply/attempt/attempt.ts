import { randomUUID } from 'node:crypto'
import type { Override } from '#contract/evidence'
import { joined, msg, type Message } from '#contract/message'
import { inEnglish } from '#contract/messages/render'
import type { Reason } from '#contract/reason'
import refusedPrompt from '../../../resources/prompts/refused.md?raw'
import sentBackPrompt from '../../../resources/prompts/sent-back.md?raw'
import { AgentEnded } from '../../agents/agent-runner'
import type { Failure } from '../../gate/failures'
import type { PinnedGate } from '../../gate/pinned-gate'
import type { Checkout } from '../../git/core'
import { isAncestor } from '../../git/refs'
import type { Lock } from '../../locks/lock'
import type { MergeTrain } from '../../merge/train'
import { errorMessage, ProblemError } from '../../system/problem'
import { reason } from '../../system/reason'
import { fillTemplate, shortened } from '../../system/text'
import { assignmentOf, type Agent } from '../../tasks/assignment'
import { isBriefOutdated } from '../../tasks/briefed'
import type { Job } from '../../tasks/job'
import { endLeftovers, processesFor } from '../../tasks/processes'
import { definitionOf } from '../../tasks/change/projection'
import { agentCount, isContested, isTesterDue } from '../../tasks/second-opinions'
import { overrideOf, statusOf } from '../../tasks/state'
import { SpanRecorder } from '../../tasks/timeline/span-recorder'
import { closeOldTerminals } from '../job-terminal'
import type { SideJobs } from '../side-jobs'
import { Contest } from './contest'
import { openContext, type AttemptServices, type AttemptContext } from './context'
import { handOverIfNew } from './hand-over'
import { JobAgent } from './job-agent'
import { prepareWorktree } from './prepare-worktree'
import { Progress } from './progress'
import { GateRound, type RoundResult } from './round'
import { sealTests } from './tester-round'

export interface AttemptStart {
  job: Job
  repository: Checkout
  gate: PinnedGate
  train: MergeTrain
  sides: SideJobs
  lock: Lock
  isUrgent: () => boolean
  /** Waits for the checks on the base, and gives the reason if no agent may start. */
  checkBase: (signal: AbortSignal, report: (why: Reason) => void) => Promise<Reason | undefined>
  queuedSince: number | undefined
  /** Replaces the timeout of the job's profile. */
  timeoutMs: number | undefined
}

type Outcome =
  | { type: 'merged' }
  | { type: 'stopped'; reason: Reason }
  | { type: 'failed'; reason: Reason; isTimeout: boolean }

/**
 * One try at a job, from its lock to its release: brief, work, gate, and back again until it is merged.
 * However that ends, the processes end and the result is recorded.
 */
export class Attempt {
  readonly progress: Progress
  /** It only waits for its candidates or its tester, and so needs no slot. */
  isIdle: boolean
  /** How many agents it will ask for. Zero once it has. */
  expects: number
  private readonly ending = new AbortController()
  private readonly processTag = randomUUID()
  private spans: SpanRecorder | undefined
  private context: AttemptContext | undefined
  private agent: JobAgent | undefined

  constructor(
    private readonly services: AttemptServices,
    private readonly start: AttemptStart,
  ) {
    this.progress = new Progress(start.job, services.clock)
    this.isIdle = isContested(start.job)
    this.expects = agentCount(start.job, services.settings.config)
    start.lock.onDidLose(() => this.stop())
    if (start.lock.loss) this.stop()
  }

  get job(): Job {
    return this.start.job
  }

  get lock(): Lock {
    return this.start.lock
  }

  get isOpenToSides(): boolean {
    return this.expects === 0 && !this.isEnding
  }

  /** It does no more work, and is only ending its processes. */
  get isEnding(): boolean {
    return this.ending.signal.aborted
  }

  /** Whether the last span of its timeline is still growing. */
  get hasOpenSpan(): boolean {
    return this.spans?.isOpen ?? false
  }

  /** `force` gives its processes no time to tidy up. */
  stop({ force = false } = {}): void {
    this.ending.abort()
    if (force) for (const tree of Object.values(processesFor(this.processTag))) tree.kill()
  }

  /** Gives whether the job was merged. Never rejects. */
  async run(): Promise<boolean> {
    const outcome = await this.perform().catch((error) => this.outcomeOf(error))
    this.progress.dispose()
    this.ending.abort()
    const { context, agent } = this
    const { sides } = this.start
    const helpers = sides.of(this.job)
    sides.stop(helpers)
    // Each step is tried, whatever became of the one before.
    for (const step of [
      () =>
        Promise.all([
          agent?.end() ?? context?.terminal.endProgram(),
          sides.settled(helpers),
          context?.supervisor.settled(),
          context?.worktree.snapshots.settled(),
        ]),
      () => outcome.type !== 'merged' && context?.worktree.snapshots.afterAgent(),
      () => agent && context?.planning.keep(),
      () => context?.briefing.mirrorTicks(),
      () => this.spans?.dispose(),
      () => this.conclude(outcome),
      () => this.start.lock.release(),
      () => closeOldTerminals(this.services.terminals, this.job.group),
    ]) {
      try {
        await step()
      } catch (error) {
        this.services.log.error({ err: error, ...this.job.address }, 'A task could not be wound up')
      }
    }
    return outcome.type === 'merged'
  }

  private async perform(): Promise<Outcome> {
    const { job, progress, processTag } = this
    const { repository, lock, queuedSince } = this.start
    // An agent that outlived its engine must be gone before its worktree is used again.
    await endLeftovers(job)
    const before = job.state
    const { phase } = before
    if (
      phase.kind === 'merging' &&
      (await isAncestor(repository, phase.merge.commit, `refs/heads/${job.destination.branch}`))
    )
      return { type: 'merged' }

    const wasCutShort = job.task.status === 'in_progress'
    job.dispatch({ type: 'started', processTag, lockId: lock.agentId })
    const spans = (this.spans = new SpanRecorder(job, queuedSince))
    spans.follow(progress.status)
    progress.onDidChange(() => spans.follow(progress.status))
    const end = await this.startSides()
    if (end) return end

    const { sides } = this.start
    const processes = processesFor(processTag)
    const context = (this.context = await openContext(
      this.services,
      { job, repository, processes, progress, sides, idle: (wait) => this.idle(wait) },
      this.ending.signal,
    ))
    await prepareWorktree(this.services, context, {
      before: { ...before, worktree: job.state.worktree },
      wasCutShort,
      isUrgent: this.start.isUrgent,
      signal: this.ending.signal,
      waitForBase: () => this.waitForBase(),
      giveFeedback: (text) => this.giveFeedback(text),
    })
    const blocker = await this.waitForBase()
    if (blocker) return { type: 'stopped', reason: blocker }
    return (await this.judgeFinishedWork(context)) ?? this.workUntilMerged(context)
  }

  /** Starts its tester and its candidates. With candidates, it goes on only once one's work has become its own. */
  private async startSides(): Promise<Outcome | undefined> {
    const { job, progress, services } = this
    const { sides } = this.start
    if (job.parent) return undefined
    const contestContext = { ...this.start, progress, signal: this.ending.signal }
    const contest = isContested(job) ? new Contest(services, contestContext) : undefined
    const blocker = contest && (await this.waitForBase())
    if (blocker) return { type: 'stopped', reason: blocker }
    const candidates = (await contest?.open()) ?? []
    const needsTests = isTesterDue(job, services.settings.config) && !overrideOf(job.state)
    const wanted = needsTests ? [job.sideJob('tests'), ...candidates] : candidates
    this.ending.signal.throwIfAborted()
    const expected = this.expects
    this.expects = 0
    if (expected > 1 || wanted.length + sides.of(job).length > 0) sides.request(wanted)
    if (!contest) return undefined

    const end = await contest.decide()
    if (end) return end.type === 'failed' ? failed(end.reason) : { ...end, type: 'stopped' }
    this.isIdle = false
    services.links.afterAttempt(job, { ...this.start.repository, needsConsent: true })
    return undefined
  }

  private async idle(wait: () => Promise<void>): Promise<void> {
    this.isIdle = true
    this.start.sides.notify()
    await wait().finally(() => (this.isIdle = false))
  }

  private waitForBase(): Promise<Reason | undefined> {
    return this.start.checkBase(this.ending.signal, (why) =>
      this.progress.report({ state: 'starting', reason: why }),
    )
  }

  /** Work that was finished before this attempt needs an agent only if it falls short. Undefined if it needs one. */
  private async judgeFinishedWork(context: AttemptContext): Promise<Outcome | undefined> {
    const { job } = this
    if (job.state.next.step !== 'gate') return undefined
    const override = overrideOf(job.state)
    const noteCame = new AbortController()
    const subscription = job.onDidDispatch(({ type }) => type === 'noteAdded' && noteCame.abort())
    try {
      const result = await this.runRound(
        context,
        { override, isLast: false },
        AbortSignal.any([this.ending.signal, noteCame.signal]),
      )
      if (result.kind === 'merged') return { type: 'merged' }
      if (result.kind === 'edited') return undefined
      const { why, details } = summarize(result.failures)
      this.giveFeedback(details)
      if (!override) return result.forPerson && failed(result.forPerson)
      return failed(reason('error', { message: msg('run.notMerged', { why }) }))
    } catch (error) {
      if (this.isEnding || !noteCame.signal.aborted) throw error
      return undefined
    } finally {
      subscription.dispose()
    }
  }

  private async workUntilMerged(context: AttemptContext): Promise<Outcome> {
    const { job } = this
    const own = assignmentOf(job, (await this.checkpoint()).config).agent
    let agent = await this.startAgent(own, context)
    for (let spent = 0; ;) {
      const roundsLeft = () => this.services.settings.config.gate.maxRounds - spent
      const result = await agent.judgeNextTurn((signal) =>
        this.runRound(context, { override: null, isLast: roundsLeft() <= 1 }, signal),
      )
      if (result.kind === 'merged') return { type: 'merged' }
      if (result.kind === 'edited') {
        await agent.briefAgain((await this.checkpoint()).config)
        continue
      }
      const { isRefusal, forPerson, failures } = result
      const { why, details } = summarize(failures)
      if (!isRefusal) spent++
      const round = job.state.evidence.rounds.length
      const left = roundsLeft()
      // A prompt may have been a question, and then there is no work to insist on.
      const isOver =
        left <= 0 || (job.group.prompt !== null && failures.some(({ isEmpty }) => isEmpty))
      const end = forPerson ?? (!isRefusal && isOver && reason('gate_failed', { round, why }))
      if (end) {
        this.giveFeedback(
          `Your work was not merged, and the task has been started again.\n\n${details}`,
        )
        return failed(end)
      }

      const values = { round, rounds: round + left, details, taskFile: context.briefing.file.path }
      const feedback = fillTemplate(isRefusal ? refusedPrompt : sentBackPrompt, values)
      this.giveFeedback(feedback)
      const { config } = await this.checkpoint()
      context.briefing.show(feedback, config)
      const next =
        (failures.every(({ isDocumentation }) => isDocumentation) &&
          assignmentOf(job, config).documenter) ||
        own
      if (next.name === agent.name)
        await agent.runner.sendBack(feedback, reason('sent_back', { why }))
      else agent = await this.startAgent(next, context)
    }
  }

  private async startAgent(agent: Agent, context: AttemptContext): Promise<JobAgent> {
    await this.agent?.end()
    await handOverIfNew(context, agent)
    const { config } = await this.checkpoint()
    const options = { agent, config, timeoutMs: this.start.timeoutMs, stopped: this.ending.signal }
    return (this.agent = new JobAgent(this.services, context, options))
  }

  private async runRound(
    context: AttemptContext,
    terms: { override: Override | null; isLast: boolean },
    signal: AbortSignal,
  ): Promise<RoundResult> {
    const definition = await this.progress.checkpoint(this.services.settings, signal)
    if (!terms.override && isBriefOutdated(this.job)) return { kind: 'edited' }
    const { gate, train, lock, isUrgent } = this.start
    if (this.job.isTester)
      return sealTests(this.services, context, { ...definition, gate, isUrgent, signal })
    return new GateRound(this.services, context, {
      ...definition,
      ...terms,
      ...{ gate, train, lock, isUrgent, signal },
    }).run()
  }

  private checkpoint() {
    return this.progress.checkpoint(this.services.settings, this.ending.signal)
  }

  /** After a stop, the state may already hold what the user wants of the next attempt. */
  private giveFeedback(text: string): void {
    if (!this.isEnding || !overrideOf(this.job.state))
      this.job.dispatch({ type: 'feedbackGiven', text })
  }

  private outcomeOf(error: unknown): Outcome {
    if (this.isEnding) return { type: 'stopped', reason: reason('stopped') }
    if (error instanceof AgentEnded)
      return error.how === 'quit'
        ? { type: 'stopped', reason: error.reason }
        : failed(error.reason, error.how === 'timeout')
    if (!(error instanceof ProblemError))
      this.services.log.error({ err: error, ...this.job.address }, 'A task broke down')
    return failed(reason('error', { message: shortened(errorMessage(error), 1000) }))
  }

  private conclude(outcome: Outcome): void {
    const { job } = this
    const { lock } = this.start
    const crashes = this.agent?.runner.crashes ?? 0
    const loss = outcome.type === 'merged' ? undefined : lock.confirm()
    if (outcome.type === 'merged') {
      const task = job.group.find(job.id)
      job.dispatch({ type: 'merged', definition: task ? definitionOf(task) : null, crashes })
    } else if (loss) {
      // In this checkout, whoever took the lock writes to the same plan, and now reports on the task.
      job.dispatch({ type: 'stopped', reason: loss, isLost: !lock.shared })
    } else job.dispatch({ ...outcome, crashes })

    const why = loss ?? (outcome.type === 'merged' ? job.doneReason : outcome.reason)
    if (why) this.context?.terminal.note(inEnglish(why.text))
    this.services.log.info(
      { ...job.address, status: statusOf(job.state), reason: why?.code },
      'A task ended',
    )
  }
}

function failed(reason: Reason, isTimeout = false): Outcome {
  return { type: 'failed', reason, isTimeout }
}

function summarize(failures: Failure[]): { why: Message; details: string } {
  return {
    why: joined(
      failures.map(({ summary }) => summary),
      'clauses',
    ),
    details: failures.map(({ detail }) => detail).join('\n\n'),
  }
}
