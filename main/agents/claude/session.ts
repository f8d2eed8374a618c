import type { Dialog, DialogAnswer } from '#contract/dialog'
import { msg } from '#contract/message'
import type { ReasonCode } from '#contract/reason'
import continuePrompt from '../../../resources/prompts/continue.md?raw'
import { Coalescer } from '../../system/async'
import { DisposableStore, Emitter, type Disposable } from '../../system/lifecycle'
import { refusal } from '../../system/problem'
import { reason } from '../../system/reason'
import { fillTemplate, plainText } from '../../system/text'
import { describeExit, type Exit, type PtyProcess } from '../../terminal/pty-process'
import type { Terminal } from '../../terminal/terminal'
import {
  active,
  MESSAGE_PREFIX,
  type Activity,
  type AgentLaunch,
  type AgentSession,
} from '../adapter'
import { PendingPrompts } from '../pending-prompts'
import { resetTimeIn } from '../reset-time'
import { activityOf } from './activity'
import { advance, NEW_CONVERSATION, openDialog, type Phase, type Signal } from './conversation'
import { dialogFor, toolUseOf } from './dialog'
import type { Hook, HookOf } from './hooks/hook-payload'
import { outcomeOn } from './slash-command'
import { watchForDialog } from './startup-screen'
import { hasUnsentInput } from './typed-input'
import type { UsageMeter } from './usage-meter'

/** Far longer than a hook takes on a busy machine, and short enough that nobody waits in vain. */
const SILENCE_MS = 3000
/** A start, or a message of ours, takes many seconds on a busy machine or behind a slow hook of the user's. */
const LONG_SILENCE_MS = 60_000
/** Enough lines to cover the screen of a tall terminal. */
const SCREEN_LINES = 200
/** Ctrl+S: Claude Code sets the prompt box's text aside, and brings it back after the next prompt. */
const STASH_KEY = '\x13'
/**
 * The waits in which a paste is safe. In any other, the screen may show a dialog that the paste
 * would answer.
 */
const AT_ITS_PROMPT: ReasonCode[] = ['question', 'interrupted', 'api_error', 'out_of_credit']

/** Connects one Claude Code process to its conversation: signals in, keystrokes out. */
export class ClaudeSession implements AgentSession {
  private readonly store = new DisposableStore()
  private readonly changed = this.store.add(new Emitter())
  private readonly silence = this.store.add(
    new Coalescer(() => this.signal({ type: 'silence' }), SILENCE_MS),
  )
  private readonly longSilence = this.store.add(
    new Coalescer(() => this.signal({ type: 'long_silence' }), LONG_SILENCE_MS),
  )
  private startupScreen: Disposable | undefined
  private readonly commandQuiet = this.store.add(
    new Coalescer(() => void this.settleCommand(), SILENCE_MS),
  )
  private readonly prompts: PendingPrompts
  private state = NEW_CONVERSATION
  private process: PtyProcess | undefined
  private terminal: Terminal | undefined
  private afterExit: Activity | undefined
  private boxMayHoldText = false
  private heldQuestions = 0

  /** Its program is being ended, and what it still sends means nothing. */
  isDisposed = false
  readonly onDidChange = this.changed.event

  constructor(
    private readonly launch: Pick<
      AgentLaunch,
      'taskFile' | 'cwd' | 'permissions' | 'prompt' | 'command' | 'onModelChosen'
    >,
    private readonly meter: UsageMeter,
  ) {
    this.prompts = this.store.add(new PendingPrompts(launch.permissions))
  }

  get activity(): Activity {
    if (this.afterExit) return this.afterExit
    const { phase } = this.state
    if (phase.name === 'limited')
      return { kind: 'rate_limited', resetsAt: this.meter.resetsAt ?? resetTimeIn(phase.message) }
    const activity = activityOf(this.state)
    const isHeld =
      this.heldQuestions > 0 && activity.kind === 'active' && activity.state === 'running'
    return isHeld ? active('reviewing', reason('triaging')) : activity
  }

  get conversation(): string | null {
    return this.state.id
  }

  get isCleared(): boolean {
    return this.state.isCleared
  }

  get dialog(): Dialog | undefined {
    const open = openDialog(this.state)
    return this.prompts.dialogs.find(({ id }) => id === open?.id)
  }

  get takesMessage(): boolean {
    const { phase, input, busy } = this.state
    if (openDialog(this.state) || hasUnsentInput(input) || busy || !this.process?.isLive)
      return false
    if (phase.name === 'waiting') return AT_ITS_PROMPT.includes(phase.reason.code)
    return phase.name === 'stopped' || phase.name === 'background'
  }

  /** Holds a request open while its dialog shows. Undefined leaves the answer to the terminal. */
  async askUser(
    hook: HookOf<'PermissionRequest'>,
    abandoned: AbortSignal,
  ): Promise<DialogAnswer | undefined> {
    const use = toolUseOf(hook, this.launch.cwd)
    const dialog = dialogFor(hook.id, use)
    if (!dialog) return undefined
    const answering = this.prompts.ask(dialog, use, abandoned)
    this.changed.fire()
    const answer = await answering
    if (answer) this.signal({ type: 'answered', dialog: hook.id, allowed: answer.kind !== 'deny' })
    else this.changed.fire()
    return answer
  }

  recordDenial(dialog: string): void {
    this.signal({ type: 'answered', dialog, allowed: false })
  }

  answerDialog(id: string, answer: DialogAnswer): void {
    this.prompts.answer(id, answer)
  }

  follow(terminal: Terminal, process: PtyProcess, endpoint: Disposable): void {
    this.process = process
    this.terminal = terminal
    const { command } = this.launch
    if (command) {
      const { text, closingMessage: message } = command
      const before: Phase = message === null ? { name: 'sending' } : { name: 'stopped', message }
      this.signal({ type: 'commanded', text, before })
    }
    this.store.add(
      terminal.onOutput(() => this.state.phase.name === 'command' && this.commandQuiet.postpone()),
    )
    this.store.add(terminal.onTitle((title) => this.signal({ type: 'title', title })))
    this.store.add(terminal.onUserInput((keys) => this.signal({ type: 'keys', keys })))
    this.startupScreen = this.store.add(
      watchForDialog(terminal, (hasDialog) => this.signal({ type: 'startup_screen', hasDialog })),
    )
    this.longSilence.request()
    void process.exited.then((exit) => {
      // Not earlier, because Claude Code sends a last hook as it ends, and prints a refusal of it.
      endpoint.dispose()
      this.handleExit(exit)
    })
  }

  receive(hook: Hook | undefined): void {
    // An early interrupt puts the prompt back in the box.
    if (hook?.hook_event_name === 'Interrupt') this.boxMayHoldText = true
    if (hook && !hook.agent_id) this.meter.follow(hook.transcript_path)
    this.signal(hook ? { type: 'hook', hook } : { type: 'unreadable_hook' })
  }

  /** The agent waits in a hook while its question is looked at, which is not working time. */
  async whileTriaging<T>(triage: Promise<T>): Promise<T> {
    this.heldQuestions++
    this.changed.fire()
    try {
      return await triage
    } finally {
      this.heldQuestions--
      this.changed.fire()
    }
  }

  send(message: string): boolean {
    if (!this.submit(`${MESSAGE_PREFIX} ${plainText(message).trim()}`)) return false
    this.signal({ type: 'sent' })
    return true
  }

  runCommand(text: string): boolean {
    if (!this.submit(plainText(text))) return false
    this.signal({ type: 'commanded', text, before: this.state.phase })
    this.commandQuiet.postpone()
    return true
  }

  awaitAnswer(question: string): boolean {
    if (!this.process?.isLive) return false
    this.signal({ type: 'asked', question })
    return true
  }

  proceed(): void {
    const { phase, input } = this.state
    if (openDialog(this.state) || phase.name === 'launching') {
      throw refusal(msg('agent.promptOpen'), msg('agent.promptOpen.remedy'))
    }
    if (hasUnsentInput(input)) this.boxMayHoldText = true
    this.signal({ type: 'handed_back' })
    // An early interrupt withdraws the previous prompt, so this message cannot assume that it was
    // read.
    if (phase.name === 'waiting')
      this.send(fillTemplate(continuePrompt, { taskFile: this.launch.taskFile }))
  }

  dispose(): void {
    this.isDisposed = true
    this.store.dispose()
  }

  private submit(text: string): boolean {
    if (!this.process?.isLive) return false
    // Enter goes in the same write as the paste, so no key of the user's can come between them.
    const paste = `\x1b[200~${text}\x1b[201~\r`
    this.process.write(this.boxMayHoldText ? STASH_KEY + paste : paste)
    return true
  }

  private async settleCommand(): Promise<void> {
    const screen = (await this.terminal?.lastLines(SCREEN_LINES)) ?? []
    const { phase, busy } = this.state
    if (phase.name !== 'command' || busy || this.afterExit) return
    const outcome = outcomeOn(screen, phase.text)
    if (outcome.kind === 'done' && outcome.model) this.launch.onModelChosen?.(outcome.model)

    // A message such as "/checkout shows an error" only looked like a command.
    if (outcome.kind === 'unknown') this.send(`The user says:\n\n${phase.text}`)
    else if (outcome.kind === 'done' && phase.before.name === 'sending')
      this.send(this.launch.prompt)
    else this.signal({ type: 'command_settled', isMenuOpen: outcome.kind === 'menu' })
  }

  private signal(signal: Signal): void {
    const previous = this.state
    this.state = advance(previous, signal)
    if (this.state === previous) return
    // Claude Code leaves the hook request of a dialog open after it is answered in the terminal, so
    // we close it.
    for (const { id } of this.prompts.dialogs) {
      if (!this.state.dialogs.some((dialog) => dialog.id === id)) this.prompts.withdraw(id)
    }
    if (this.state.phase.name !== 'launching') this.startupScreen?.dispose()
    if (!['silence', 'long_silence', 'keys'].includes(signal.type)) {
      this.silence.postpone()
      this.longSilence.postpone()
    }
    this.changed.fire()
  }

  private handleExit(exit: Exit): void {
    this.meter.dispose()
    // `/exit` takes nothing back from work that was finished.
    if (this.state.quitting)
      this.state = advance(this.state, { type: 'command_settled', isMenuOpen: false })
    const { phase, quitting } = this.state
    const last = this.activity
    const declinedDialog =
      phase.name === 'launching' && phase.dialog !== 'none' && exit.signal === null
    if (last.kind === 'turn_ended' || last.kind === 'rate_limited') this.afterExit = last
    else if (quitting || declinedDialog) this.afterExit = { kind: 'quit' }
    else this.afterExit = { kind: 'crashed', exit: describeExit(exit) }
    this.changed.fire()
  }
}
