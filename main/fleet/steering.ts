import type { DialogAnswer } from '#contract/dialog'
import type { Approval, Override } from '#contract/evidence'
import type { Image } from '#contract/fleet'
import { msg } from '#contract/message'
import type { Result } from '#contract/requests'
import { assertFits, dialogGone } from '../agents/pending-prompts'
import { consentItems, type Caller } from '../apply/consent'
import { setHold } from '../apply/holds'
import type { Preflight } from '../apply/preflight'
import type { RunServices } from '../apply/run'
import type { Runs } from '../apply/runs'
import { openDoubts } from '../gate/judge'
import { verdictOf } from '../gate/verdict'
import { refusal } from '../system/problem'
import { reason } from '../system/reason'
import { agentsIn, assignmentOf, executorOf, knownAgent } from '../tasks/assignment'
import { grantBudgetAgain } from '../tasks/budget'
import type { TaskEvent } from '../tasks/events'
import type { Job } from '../tasks/job'
import { endLeftovers } from '../tasks/processes'
import { holdOf, type BaseUpdate } from '../tasks/state'
import { withImages } from '../worktrees/images'
import { JobWorktree } from '../worktrees/job-worktree'
import { noteAdded } from './notes'

/** What a person tells a job: a note, an answer, a verdict, another agent, or just to go on. */
export class Steering {
  constructor(
    private readonly services: Pick<
      RunServices,
      'settings' | 'approvals' | 'launcher' | 'worktrees'
    >,
    private readonly preflight: Preflight,
    private readonly runs: Runs,
  ) {}

  /** Whichever agent next takes a turn of the job is given the message, once. */
  async message(
    job: Job,
    { text, images }: { text: string; images?: Image[] },
    caller: Caller,
  ): Promise<Result<'task.message'>> {
    const event = noteAdded(withImages(text, images, job.imageFolder))
    const isExpected = this.runs.includes(job) && !this.runs.attemptAt(job)?.isEnding
    if (isExpected || keepsItsPlace(job)) {
      job.dispatch(event)
      return { delivery: 'queued' }
    }
    // A task that it builds on is being redone, as after comments on both. It follows once that is merged.
    if (job.task.dependencies.some((id) => job.group.find(id)?.status !== 'completed')) {
      job.dispatch(event)
      if (job.task.status !== 'pending') job.dispatch({ type: 'reopened' })
      this.runs.steer(job.group, (run) => run.request(job.id))
      return { delivery: 'queued' }
    }
    await this.runs.runJob(job, caller, { events: [event] })
    return { delivery: 'restarted' }
  }

  withdraw(job: Job, id: string): void {
    if (!job.state.notes.some((note) => note.id === id)) throw refusal(msg('steer.alreadyGiven'))
    job.dispatch({ type: 'noteWithdrawn', id })
  }

  /** Starts its agent again, with a note that may be empty. */
  rework(job: Job, note: string, caller: Caller): Promise<void> {
    return this.runs.runJob(job, caller, {
      events: [noteAdded(note, { isRework: true })],
      restart: true,
    })
  }

  /** Like `rework`, but the job waits for the next run. */
  sendBack(job: Job, note: string): void {
    if (this.runs.attemptAt(job))
      throw refusal(msg('task.underWay', { task: job.id }), msg('draft.underWay.remedy'))
    job.dispatch(noteAdded(note, { isRework: true }))
    if (job.task.status !== 'pending') job.dispatch({ type: 'reopened' })
    this.runs.steer(job.group, (run) => run.reopen(job.id))
  }

  accept(job: Job, override: Override, caller: Caller): Promise<void> {
    if (job.task.status !== 'completed' && !job.state.worktree.exists)
      throw refusal(msg('steer.nothingToAccept', { task: job.id }))
    return this.runs.runJob(job, caller, {
      events: [{ type: 'accepted', override }],
      restart: true,
    })
  }

  /** Waives these doubts and no others. With the last one, the work goes through the gate again, and needs no agent. */
  async approve(
    job: Job,
    ids: string[],
    decision: Omit<Approval, 'doubt'>,
    caller: Caller,
  ): Promise<void> {
    const open = openDoubts(verdictOf(job, this.services.settings.config)?.proofs ?? [])
    const gone = ids.find((id) => !open.some((each) => each.id === id))
    if (gone)
      throw refusal(msg('doubt.gone', { task: job.id, doubt: gone }), msg('doubt.gone.remedy'))

    const approvals = ids.map((doubt) => ({ doubt, ...decision }))
    const retired = open
      .filter(({ id, proof }) => proof === 'checks' && ids.includes(id))
      .map(({ before }) => before)
    this.runs.find(job.group)?.gate.release(({ command }) => retired.includes(command))
    const isAtWork = this.runs.attemptAt(job)?.isEnding === false
    const isLast = !isAtWork && open.every(({ id }) => ids.includes(id))
    const event = { type: 'approved', approvals, isLast } as const
    if (isLast) await this.runs.runJob(job, caller, { events: [event] })
    else job.dispatch(event)
  }

  /** An agent that has ended since it asked is started again, and told the answer. */
  async answer(job: Job, dialog: string, answer: DialogAnswer, caller: Caller): Promise<void> {
    if (this.runs.find(job.group)?.baseRequest?.dialog.id === dialog)
      return this.services.launcher.sandbox.requests.answer(dialog, answer)
    const attempt = this.runs.attemptAt(job)
    if (attempt && !attempt.isEnding) return attempt.progress.answer(dialog, answer)
    const asked = job.state.question?.dialog
    if (asked?.id !== dialog || asked.kind !== 'question' || job.state.notes.length > 0)
      throw dialogGone()
    assertFits(asked, answer)
    const refused = `I will not answer that. ${answer.kind === 'deny' ? answer.message : ''}`.trim()
    const replies = asked.questions.map(
      ({ question }, index) =>
        `You asked: ${question}\n${answer.kind === 'answers' ? `My answer: ${answer.answers[index]}` : refused}`,
    )
    await this.message(job, { text: replies.join('\n\n') }, caller)
  }

  /** Leaves a question unanswered, and has the gate judge the work as it is. Only work that falls short needs its agent again. */
  async checkNow(job: Job, caller: Caller): Promise<void> {
    const { question, notes } = job.state
    const shown = this.runs.attemptAt(job)?.progress.status ?? question
    if (shown?.reason.code !== 'question' || notes.length > 0) throw dialogGone()
    await this.runs.runJob(job, caller, { events: [{ type: 'checkRequested' }], restart: true })
  }

  /** Merges a commit into a job's work. Work that was finished is judged again, and the rest stays as it was: stopped or failed. */
  async mergeIn(job: Job, update: BaseUpdate, caller: Caller): Promise<{ isRunning: boolean }> {
    const assertAtRest = () => {
      if (this.runs.includes(job))
        throw refusal(msg('task.underWay', { task: job.id }), msg('draft.unfinished.remedy'))
    }
    assertAtRest()
    // A job with a shared destination is one that was made for this merge.
    if (job.destination.kind === 'shared' || job.task.status === 'completed') {
      await this.runs.runJob(job, caller, {
        events: [{ type: 'updateRequested', update, isFinished: true }],
      })
      return { isRunning: true }
    }
    await this.runs.withStartsHeld(job.group, async () => {
      const { worktrees } = this.services
      const repository = worktrees.repositoryFor(caller)
      assertAtRest()
      await endLeftovers(job)
      await worktrees.open(job, repository)
      job.dispatch({ type: 'updateRequested', update, isFinished: false })
      await new JobWorktree(
        job,
        await worktrees.checkoutOf(job, repository),
        repository,
        this.services.settings,
      ).mergeUpdate()
    })
    return { isRunning: false }
  }

  /** The agent at work is stopped only once the other is known to be able to start. */
  async handOver(
    job: Job,
    { agent, note }: { agent: string; note: string },
    caller: Caller,
  ): Promise<void> {
    const { config } = this.services.settings
    const handedTo = knownAgent(config, agent)
    const isShared = job.destination.kind === 'shared'
    if (isShared && job.task.status === 'completed')
      throw refusal(msg('steer.alreadyMerged', { task: job.id }))
    const { agent: next, overseer } = executorOf(config, handedTo)
    const assignment = { agent: next, reviewer: overseer, delegate: null, documenter: null }
    this.services.approvals.require(
      consentItems(config, { tasks: [] }, agentsIn([assignment])),
      caller,
    )
    await this.preflight.assertReady([assignment], caller)

    const events: TaskEvent[] = [
      { type: 'handedOver', agent: handedTo },
      ...(note.trim() ? [noteAdded(note.trim())] : []),
    ]
    if (!isShared || job.state.worktree.exists)
      return this.runs.runJob(job, caller, { events, restart: true })
    // A task that has not begun keeps its place in the plan.
    for (const event of events) job.dispatch(event)
    this.runs.reconcile()
  }

  pause(job: Job): void {
    if (this.runs.attemptAt(job)?.isEnding !== false)
      throw refusal(msg('steer.notUnderWay', { task: job.id }))
    setHold(job, 'user', reason('paused'))
    // Its candidates and its tester stand still with it.
    this.runs.reconcile()
  }

  /** Lets this one job out of every pause that the user has set. A spent budget is a decision of its own. */
  unpause(job: Job): void {
    const overBudget = holdOf(job.state, 'budget')
    if (overBudget) throw refusal(overBudget.text)
    if (job.state.holds.length === 0) return
    // The key that ends the pause would also be the answer, and could run a command.
    if (this.runs.attemptAt(job)?.progress.asksForPermission)
      throw refusal(
        msg('steer.pausedAtRequest', { task: job.id }),
        msg('steer.pausedAtRequest.remedy'),
      )
    setHold(job, 'user', undefined)
    this.runs.steer(job.group, (run) => run.awake.add(job.id))
  }

  /** Goes on from what the job shows that it waits for. It lifts no pause of the run or of the project. */
  async resume(job: Job, caller: Caller): Promise<void> {
    const { phase } = job.state
    if (phase.kind === 'stopped' && phase.reason.code === 'base_fails')
      return this.runs.runJob(job, caller, { despiteFailingChecks: true })
    const { settings, launcher } = this.services
    const { state } = job
    const progress = this.runs.attemptAt(job)?.progress
    const code = (progress?.status.reason ?? this.runs.find(job.group)?.waitOf(job.id))?.code
    if (code === 'rate_limited')
      launcher.rateLimits.lift(
        agentsIn([assignmentOf(job, settings.config)]).map(({ name }) => name),
      )
    else if (code === 'over_task_budget' || code === 'over_change_budget')
      grantBudgetAgain(job, settings.config.budget)
    else if (code === 'needs_consent' || code === 'plan_unusable')
      this.runs.approve(job.group, caller)
    else if (holdOf(state, 'user')) setHold(job, 'user', undefined)
    else if (holdOf(state, 'task')) setHold(job.owner, 'user', undefined)
    else if (holdOf(state, 'project'))
      throw refusal(msg('steer.allPaused'), msg('steer.allPaused.remedy'))
    else if (holdOf(state, 'run'))
      throw refusal(msg('steer.runPaused'), msg('steer.runPaused.remedy'))
    else if (code === 'startup_dialog')
      throw refusal(msg('agent.promptOpen'), msg('agent.promptOpen.remedy'))
    else if (progress) progress.proceed()
    else throw refusal(msg('steer.notUnderWay', { task: job.id }))
    this.runs.reconcile()
  }
}

/** A task that has not begun starts when its plan says so, and not because someone wrote to it. */
function keepsItsPlace({ destination, task, state }: Job): boolean {
  return destination.kind === 'shared' && task.status === 'pending' && state.agent.starts === 0
}
