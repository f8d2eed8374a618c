import { isDeepStrictEqual } from 'node:util'
import type { ReasonCode } from '#contract/reason'
import resumePrompt from '../../../resources/prompts/resume.md?raw'
import testerPrompt from '../../../resources/prompts/sealed/start.md?raw'
import startPrompt from '../../../resources/prompts/start.md?raw'
import withWordsPrompt from '../../../resources/prompts/with-words.md?raw'
import type { AgentLaunch } from '../../agents/adapter'
import { AgentEnded, type AgentRunner } from '../../agents/agent-runner'
import type { Lead } from '../../delegation/lead'
import type { Config } from '../../specs/config/model'
import { DisposableStore } from '../../system/lifecycle'
import { hideSecrets } from '../../system/logs/secrets'
import { reason } from '../../system/reason'
import { fillTemplate, oneLine } from '../../system/text'
import { isClaude } from '../../tasks/assignment'
import type { Note } from '../../tasks/state'
import { PRIVATE_FOLDER } from '../../worktrees/private-folder'
import { TASK_FILE_NAME } from '../../worktrees/task-file'
import { isCommand } from './briefing'
import type { AttemptServices, AttemptContext } from './context'
import { JobLaunch, type LaunchOptions } from './job-launch'
import { questionForUser } from './open-question'

/** An argument has a limit, of 32 KB for a whole command line on Windows. */
const MAX_INLINE_BYTES = 16_000
const LAST_MESSAGE_LENGTH = 8000
/** Turns that end like this are never judged, and still get their snapshot. */
const UNJUDGED_ENDS: ReasonCode[] = [
  'taken_over',
  'interrupted',
  'left_running',
  'api_error',
  'out_of_credit',
]

/** The brief tells the agent to start a line like this. Models like to put it in bold. */
const CANNOT_DO =
  /^[\s>*_`#-]{0,8}(?:cannot do|can['’]t do|无法完成)[*_`]*\s?[:：][*_`]*\s*([^]*)/im

interface JobAgentOptions extends LaunchOptions {
  stopped: AbortSignal
}

/** The conversation with a job's agent: what it is told, what it asks, and which of its turns are finished work. */
export class JobAgent {
  readonly name: string
  readonly runner: AgentRunner
  private readonly store = new DisposableStore()
  private readonly lead: Lead | undefined
  /** What the user has just said to it, if that is why it starts. */
  private unsaid: string | undefined
  private wasAtRest = false

  constructor(
    private readonly services: Omit<AttemptServices, 'clock'>,
    private readonly context: AttemptContext,
    private readonly options: JobAgentOptions,
  ) {
    const { job, progress, briefing, planning } = context
    const { agent, config } = options
    this.name = agent.name
    const launch = new JobLaunch(services, context, options)
    const lead = (this.lead = launch.lead)
    this.store.add(planning.open({ hasSlashCommands: isClaude(agent) && !lead }))
    const rewind = briefing.rewindNotice()
    const news = [briefing.takeEdit(), this.takeNotes()].filter(Boolean)
    // With no news, it is sent to its task file, which has the notice.
    this.unsaid = news.length > 0 ? [rewind, ...news].filter(Boolean).join('\n\n') : undefined
    briefing.write(config)
    this.store.add(
      briefing.watchTicks((err) =>
        services.log.warn({ err, ...job.address }, 'Ticks could not be mirrored'),
      ),
    )

    this.runner = launch.start((conversation) => ({
      command: this.takeOpeningCommand(conversation),
      ...this.open(conversation),
    }))
    this.runner.onDidChange(() => this.recordConversation())
    progress.follow(this.runner, lead?.requestStatus)
    this.store.add(this.runner.onDidChange(() => this.followAgent()))
    this.store.add(progress.onDidWake(() => this.deliverNotes()))
    this.store.add(job.onDidDispatch(({ type }) => type === 'noteAdded' && this.deliverNotes()))
  }

  /** Waits for a turn that is meant as finished work, and has it judged. One that is overtaken costs no round. */
  async judgeNextTurn<T>(judge: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const { job, progress } = this.context
    const { stopped } = this.options
    for (;;) {
      progress.report({ state: 'reviewing', reason: reason('scoring') })
      const { message, superseded } = await this.runner.nextTurn(stopped)
      superseded.addEventListener(
        'abort',
        () => stopped.aborted || job.dispatch({ type: 'superseded' }),
      )
      const signal = AbortSignal.any([stopped, superseded])
      try {
        if (await this.isFinishedWork(message, signal)) return await judge(signal)
      } catch (error) {
        if (stopped.aborted || !superseded.aborted) throw error
      }
    }
  }

  /** Gives the agent its task again, after an edit of the plan. */
  async briefAgain(config: Config): Promise<void> {
    const { briefing } = this.context
    const edit = briefing.takeEdit()
    briefing.write(config)
    if (edit) await this.runner.sendBack(edit, reason('working'))
  }

  async end(): Promise<void> {
    this.store.dispose()
    await Promise.all([this.runner.end(), this.lead?.end()])
  }

  /** False if the agent has been given a note or an answer instead, or now waits for one. */
  private async isFinishedWork(said: string, signal: AbortSignal): Promise<boolean> {
    const { job, worktree, progress, briefing } = this.context
    briefing.mirrorTicks()
    // These words travel: to other agents, the supervisor, and the records on a remote.
    const message = hideSecrets([said, briefing.takeReply()].filter(Boolean).join('\n\n'))
    job.dispatch({ type: 'turnEnded', message: message.slice(-LAST_MESSAGE_LENGTH) })
    const obstacle = CANNOT_DO.exec(message)?.[1]
    if (obstacle !== undefined && job.state.notes.length === 0) {
      await worktree.snapshots.take('turn', message)
      throw new AgentEnded('gave_up', reason('cannot_do', { why: oneLine(obstacle, 1000) }))
    }
    // A plan that is given in prose is no work to judge.
    const isPlan = job.awaitsPlan && isClaude(this.options.agent) && job.state.notes.length === 0
    if (isPlan && this.runner.awaitAnswer(oneLine(message))) return false
    const question = await questionForUser(message, this.context, this.services.settings.config)
    signal.throwIfAborted()
    // Recorded before any wait, so that after a stop the work goes to the gate and is not done again.
    if (!question) job.dispatch({ type: 'submitted' })
    const { config } = await progress.checkpoint(this.services.settings, signal)
    if (!question && job.state.notes.length === 0) return true

    // A turn that reaches the gate gets its snapshot there, from its commit.
    await worktree.snapshots.take('turn', message)
    signal.throwIfAborted()
    if (this.nextCommand) {
      if (!this.runCommand()) await this.runner.restart()
      return false
    }
    const notes = this.takeNotes()
    if (notes) {
      briefing.show(notes, config)
      await this.runner.sendBack(notes, reason('working'))
      return false
    }
    if (question) await this.passOn(question, message, signal)
    else job.dispatch({ type: 'submitted' })
    return !question
  }

  /** Has a question in prose answered, by the supervisor or else by the user. */
  private async passOn(question: string, message: string, signal: AbortSignal): Promise<void> {
    const triage = this.context.supervisor.triage(message, signal)
    if (triage) this.context.progress.report({ state: 'reviewing', reason: reason('triaging') })
    const answer = await triage
    signal.throwIfAborted()
    if (answer ? this.runner.answer(answer) : this.runner.awaitAnswer(question)) return
    // Its program has ended. The question outlasts it, and the answer starts it again.
    this.context.job.dispatch({
      type: 'asked',
      reason: reason('question', { question }),
      dialog: null,
    })
    throw new AgentEnded('quit', reason('stopped'))
  }

  private followAgent(): void {
    if (this.options.stopped.aborted) return
    const { job, worktree } = this.context
    const { status, dialog } = this.runner
    const isWaiting = status?.state === 'waiting_input'
    if (isWaiting && status.reason.code === 'question') {
      const asked = { reason: status.reason, dialog: dialog?.kind === 'question' ? dialog : null }
      const { reason, dialog: known } = job.state.question ?? {}
      if (!isDeepStrictEqual(asked, { reason, dialog: known }))
        job.dispatch({ type: 'asked', ...asked })
    } else if (status?.state === 'running') job.dispatch({ type: 'answered' })

    const isAtRest = isWaiting && UNJUDGED_ENDS.includes(status.reason.code)
    if (isAtRest && !this.wasAtRest)
      worktree.snapshots
        .take('turn')
        .catch((err: unknown) =>
          this.services.log.warn({ err, ...job.address }, 'A snapshot was not saved'),
        )
    this.wasAtRest = isAtRest
    this.deliverNotes()
  }

  private deliverNotes(): void {
    const { job, briefing } = this.context
    if (job.state.notes.length === 0 || this.options.stopped.aborted) return
    // A turn that is being judged is taken up again, and the note goes first.
    if (!this.runner.takesMessage) return this.runner.supersede()
    if (this.nextCommand) return void this.runCommand()
    const notes = this.takeNotes() ?? ''
    if (job.group.find(job.id)) briefing.show(notes, this.services.settings.config)
    this.runner.answer(notes)
  }

  private takeNotes(): string | undefined {
    return this.context.briefing.takeNotes({ hasCommands: isClaude(this.options.agent) })
  }

  /** The note whose turn has come, if it is a slash command. */
  private get nextCommand(): Note | undefined {
    const [note] = this.context.job.state.notes
    return note && isClaude(this.options.agent) && isCommand(note) ? note : undefined
  }

  private runCommand(): boolean {
    const note = this.nextCommand
    if (!note || !this.runner.runCommand(note.text)) return false
    this.context.job.dispatch({ type: 'noteWithdrawn', id: note.id })
    return true
  }

  /** A command needs a conversation to act on, so without one it waits for the end of the first turn. */
  private takeOpeningCommand(conversation: string | null): AgentLaunch['command'] {
    const { job } = this.context
    const note = this.nextCommand
    if (!note || !conversation || this.unsaid) return undefined
    job.dispatch({ type: 'noteWithdrawn', id: note.id })
    const { lastMerge, feedback, notes, agent } = job.state
    const hasNothingToDo = (lastMerge !== null && feedback.length === 0) || !notes.every(isCommand)
    return { text: note.text, closingMessage: hasNothingToDo ? agent.lastMessage : null }
  }

  private recordConversation(): void {
    const { job } = this.context
    const { conversation } = this.runner
    if (conversation !== job.state.agent.conversation)
      job.dispatch({ type: 'conversationChanged', conversation })
  }

  /** The user's own words open the turn, once. They are in the task file too, whatever their length. */
  private open(conversation: string | null): { prompt: string; start: number } {
    const { job, terminal, briefing } = this.context
    job.dispatch({ type: 'agentStarted', agent: this.name })
    const start = job.state.agent.starts
    if (start > 1) terminal.note(`Start ${start} of ${job.id}`)

    const values = {
      id: job.owner.id,
      taskFile: briefing.file.path,
      shortPath: `${PRIVATE_FOLDER}/${TASK_FILE_NAME}`,
    }
    const words = conversation
      ? this.unsaid
      : job.state.feedback.length === 0 && !job.isTester && job.group.prompt
    const first = job.isTester ? testerPrompt : startPrompt
    this.unsaid = undefined
    if (words && Buffer.byteLength(words) <= MAX_INLINE_BYTES)
      return { start, prompt: fillTemplate(withWordsPrompt, { ...values, words }) }
    return { start, prompt: fillTemplate(conversation ? resumePrompt : first, values) }
  }
}
