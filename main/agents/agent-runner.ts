import type { Dialog, DialogAnswer } from '#contract/dialog'
import { msg, type Message } from '#contract/message'
import { inEnglish } from '#contract/messages/render'
import type { Reason } from '#contract/reason'
import type { SandboxStatus } from '#contract/task'
import { until } from '../system/async'
import type { Clock } from '../system/clock'
import { DisposableStore, Emitter } from '../system/lifecycle'
import type { ProcessTree } from '../system/processes/process-tree'
import { reason } from '../system/reason'
import { durationMessage, oneLine } from '../system/text'
import type { Terminal } from '../terminal/terminal'
import type { AgentSession } from './adapter'
import type { RateLimit } from './one-shot'
import type { RateLimits } from './rate-limits'
import type { AgentSandbox } from './sandbox/agent-sandbox'
import type { StartupDialogs } from './startup-dialogs'
import type { AgentStatus } from './status'
import { WorkingClock } from './working-clock'

const CRASH_RETRIES = 2

/** Why an agent will take no further turn. */
export class AgentEnded extends Error {
  constructor(
    readonly how: 'crashed' | 'timeout' | 'quit' | 'gave_up',
    readonly reason: Reason,
  ) {
    super(inEnglish(reason.text))
  }
}

/**
 * The source of a task's status, which also takes the user's answers: an agent, or the request
 * that a lead waits for.
 */
export type StatusSource = Pick<
  AgentRunner,
  'status' | 'dialog' | 'answerDialog' | 'proceed' | 'setFrozen' | 'onDidChange'
>

export interface Turn {
  message: string
  /** Aborts when the agent or a person goes on, which makes any judgement of this turn stale. */
  superseded: AbortSignal
}

interface AgentRunnerOptions {
  /** The agent's name in the configuration. `name` is the one that is shown to people. */
  id: string
  name: string
  rateLimits: RateLimits
  startupDialogs: StartupDialogs
  clock: Clock
  terminal: Terminal
  tree: ProcessTree
  timeoutMs: number | null
  /** The conversation of an earlier run. */
  conversation: string | null
  sandbox: AgentSandbox | undefined
  sandboxStatus: SandboxStatus | null
  /**
   * `isRepeat` is for a start in place of one that never got as far as its prompt. `opened` are the sandbox's
   * new rules, if they are why it starts again.
   */
  launch(
    conversation: string | null,
    why: { isRepeat: boolean; opened?: string[] },
  ): Promise<AgentSession>
}

/** Keeps one agent going, turn after turn: it restarts it after a crash, and counts its working time. */
export class AgentRunner {
  private session: AgentSession | undefined
  private readonly changed = new Emitter()
  private readonly clock: WorkingClock | undefined
  private timeout: AgentEnded | undefined
  private turn: AbortController | undefined
  private launchReason: Reason
  private workReason = reason('working')
  private frozen = false
  private isLimited = false
  private isHeldUp = false
  private opened: string[] | undefined
  private readonly store = new DisposableStore()
  private answersAtStart = 0
  /**
   * Its program shows a start-up dialog that another agent is already putting to the user, so it
   * restarts once that is answered.
   */
  private hasDuplicateDialog = false
  private waitsForDialog = false

  crashes = 0
  conversation: string | null
  readonly onDidChange = this.changed.event

  constructor(private readonly options: AgentRunnerOptions) {
    const { timeoutMs, name, sandbox } = options
    if (sandbox) {
      this.store.add(sandbox)
      this.store.add(sandbox.onDidChange(() => this.update()))
      sandbox.onDidWiden((rules) => {
        this.opened = [...(this.opened ?? []), ...rules]
        this.update()
      })
    }
    this.conversation = options.conversation
    this.launchReason = reason('launching', { agent: name })
    if (timeoutMs === null) return
    this.clock = new WorkingClock(options.clock, timeoutMs, () => {
      this.timeout = new AgentEnded(
        'timeout',
        reason('timed_out', { limit: durationMessage(timeoutMs) }),
      )
      this.changed.fire()
    })
  }

  /** Undefined between turns, when the caller decides the status. */
  get status(): AgentStatus | undefined {
    const activity = this.session?.activity
    const limit = this.isLimited && this.options.rateLimits.reasonFor(this.options.id)
    if (limit) return { state: 'paused', reason: limit }
    if (this.waitsForDialog || this.hasDuplicateDialog)
      return { state: 'starting', reason: reason('waits_for_dialog', { agent: this.options.name }) }
    if (!activity || this.opened) return { state: 'starting', reason: this.launchReason }
    const request = this.options.sandbox?.waitsFor
    if (request?.isShown) return { state: 'waiting_input', reason: request.reason }
    if (request) return { state: 'starting', reason: reason('waits_for_answer') }
    if (activity.kind !== 'active') return undefined
    const { state, reason: why } = activity
    if (why.code === 'launching') return { state, reason: this.launchReason }
    return { state, reason: why.code === 'working' ? this.workReason : why }
  }

  get isFrozen(): boolean {
    return this.frozen
  }

  get dialog(): Dialog | undefined {
    const request = this.options.sandbox?.waitsFor
    if (request) return request.isShown ? request.dialog : undefined
    return this.session?.dialog
  }

  get sandboxStatus(): SandboxStatus | null {
    return this.options.sandboxStatus
  }

  /** Whether it waits for a person at its prompt, where a message disturbs nothing. */
  get takesMessage(): boolean {
    const isWaiting = this.status?.state === 'waiting_input'
    return isWaiting && !this.frozen && this.session?.takesMessage === true
  }

  /** Starts the agent if it is not running, and waits for a turn that ends with nothing pending. */
  async nextTurn(signal: AbortSignal): Promise<Turn> {
    for (;;) {
      const session = this.session ?? (await this.launch(signal))
      await until(
        this.onDidChange,
        () =>
          this.timeout ??
          this.opened ??
          (session.activity.kind !== 'active' || this.hasDuplicateDialog || undefined),
        signal,
      )
      if (this.hasDuplicateDialog || this.opened) {
        await this.endSession()
        continue
      }
      const { activity } = session
      if (activity.kind === 'turn_ended') {
        this.turn = new AbortController()
        return { message: activity.message, superseded: this.turn.signal }
      }
      if (this.timeout) throw this.timeout
      if (activity.kind === 'quit') throw new AgentEnded('quit', reason('stopped'))
      if (activity.kind === 'crashed') await this.recover(session, activity.exit)
      if (activity.kind === 'rate_limited') await this.waitForRateLimit(activity, signal)
    }
  }

  /** An agent that cannot take a message is started again, and finds the message in its task file. */
  async sendBack(message: string, why: Reason): Promise<void> {
    this.workReason = why
    if (this.session?.send(message)) return
    this.launchReason = why
    await this.endSession()
  }

  /** False if the agent has to be started again for it. */
  runCommand(text: string): boolean {
    return this.session?.runCommand?.(text) ?? false
  }

  /** Ends its program, which the next turn starts again. */
  restart(): Promise<void> {
    return this.endSession()
  }

  /** Answers a question in the user's stead. False if the agent can take no answer. */
  answer(message: string): boolean {
    return this.session?.send(message) ?? false
  }

  awaitAnswer(question: string): boolean {
    return this.session?.awaitAnswer(question) ?? false
  }

  answerDialog(id: string, answer: DialogAnswer): void {
    const { sandbox } = this.options
    if (sandbox?.waitsFor) sandbox.answer(id, answer)
    else this.session?.answerDialog?.(id, answer)
  }

  /** Makes stale any judgement of the turn that has ended. */
  supersede(): void {
    this.turn?.abort()
  }

  proceed(): void {
    this.session?.proceed()
  }

  /** Freezes the agent where it is, with everything that it started. */
  setFrozen(frozen: boolean): void {
    if (frozen === this.frozen) return
    this.frozen = frozen
    this.applyFreeze()
    this.options.sandbox?.setPaused(frozen)
    this.update()
  }

  /**
   * Stops the working clock while the agent looks busy but is only waiting, as a lead does for a
   * blocked executor.
   */
  setHeldUp(isHeldUp: boolean): void {
    this.isHeldUp = isHeldUp
    this.updateClock()
  }

  async end(): Promise<void> {
    this.changed.dispose()
    this.options.terminal.acceptsInput = true
    await this.endSession()
    this.store.dispose()
    this.clock?.dispose()
  }

  private async launch(signal: AbortSignal): Promise<AgentSession> {
    const { startupDialogs } = this.options
    const isRepeat = this.hasDuplicateDialog
    this.hasDuplicateDialog = false
    if (startupDialogs.isOpen) await this.waitForDialog(signal)
    this.answersAtStart = startupDialogs.answers
    const { opened } = this
    this.opened = undefined
    const session = await this.options.launch(this.conversation, { isRepeat, opened })
    this.session = session
    session.onDidChange(() => this.update())
    if (this.frozen) this.applyFreeze()
    this.update()
    return session
  }

  private async waitForDialog(signal: AbortSignal): Promise<void> {
    const { startupDialogs, terminal, name } = this.options
    this.waitsForDialog = true
    terminal.note(inEnglish(reason('waits_for_dialog', { agent: name }).text))
    this.update()
    if (!(await startupDialogs.passed(signal))) throw new AgentEnded('quit', reason('stopped'))
    this.waitsForDialog = false
    this.update()
  }

  /** One dialog may follow another, so an agent keeps its claim until it has started. */
  private followStartup(): void {
    const { startupDialogs } = this.options
    const activity = this.session?.activity
    const code = activity?.kind === 'active' && activity.reason.code
    if (code === 'startup_dialog')
      this.hasDuplicateDialog ||= !startupDialogs.claim(this, this.answersAtStart)
    else if (!activity || activity.kind === 'crashed') startupDialogs.release(this, 'withdrawn')
    else if (code !== 'launching' && code !== 'not_started')
      startupDialogs.release(this, activity.kind === 'quit' ? 'refused' : 'answered')
  }

  private async recover(crashed: AgentSession, exit: Message): Promise<void> {
    // It crashed before taking a prompt, perhaps because it could not resume the conversation, so
    // the retry starts a new one.
    if (!crashed.conversation) this.conversation = null
    if (++this.crashes > CRASH_RETRIES) {
      const output = oneLine((await this.options.terminal.lastOutput(2)).join(' '))
      const last = output ? msg('text.labelled', { label: exit, value: output }) : exit
      throw new AgentEnded('crashed', reason('crashed', { times: this.crashes, exit: last }))
    }
    this.launchReason = reason('restarting', { exit, retry: this.crashes, retries: CRASH_RETRIES })
    await this.endSession()
  }

  /**
   * The agent is restarted after the limit, because a limit may leave a menu open that typing would
   * answer.
   */
  private async waitForRateLimit(limit: RateLimit, signal: AbortSignal): Promise<void> {
    const { id, name, rateLimits } = this.options
    this.launchReason = reason('launching', { agent: name })
    this.isLimited = true
    rateLimits.record(id, limit)
    await this.endSession()
    await rateLimits.passed(id, signal)
    this.isLimited = false
    this.update()
  }

  private async endSession(): Promise<void> {
    this.session?.dispose()
    this.session = undefined
    this.update()
    await this.options.terminal.endProgram()
  }

  private applyFreeze(): void {
    const { terminal, tree } = this.options
    terminal.acceptsInput = !this.frozen
    if (this.frozen) tree.freeze()
    else tree.thaw()
  }

  private update(): void {
    this.conversation = this.session?.isCleared
      ? null
      : (this.session?.conversation ?? this.conversation)
    if (this.session?.activity.kind !== 'turn_ended') this.turn?.abort()
    this.followStartup()
    this.updateClock()
    this.changed.fire()
  }

  private updateClock(): void {
    this.clock?.setWorking(!this.frozen && !this.isHeldUp && this.status?.state === 'running')
  }
}
