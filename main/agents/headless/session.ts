import continuePrompt from '../../../resources/prompts/continue.md?raw'
import sandboxPrompt from '../../../resources/prompts/sandbox-headless.md?raw'
import { until } from '../../system/async'
import { DisposableStore, Emitter, type Disposable } from '../../system/lifecycle'
import { errorMessage } from '../../system/problem'
import { reason } from '../../system/reason'
import { fillTemplate, plainText } from '../../system/text'
import { describeExit, succeeded, type Exit, type PtyProcess } from '../../terminal/pty-process'
import { MESSAGE_PREFIX, type Activity, type AgentLaunch, type AgentSession } from '../adapter'
import type { HookServer } from '../hook-server'
import { accessOf } from './access'
import type { HeadlessCli } from './cli'
import { confine } from './confinement'
import type { CostEstimator } from './cost-estimator'
import type { Outcome, Report, TurnCommand } from './protocol'
import { activityOf, phaseAfter, type Phase, type TurnState } from './turn-state'
import { usageIncrease } from './usage-meter'

interface Message {
  text: string
  isTyped: boolean
}

/** Connects one console to the engine: reports in, turns out. */
export class HeadlessSession implements AgentSession {
  private readonly store = new DisposableStore()
  private readonly changed = this.store.add(new Emitter())
  private state: TurnState = {
    phase: { name: 'launching' },
    takenOver: false,
    hasUnsentInput: false,
  }
  /** What the next turn starts with. */
  private queue: Message[] = []
  /** What the last turn started with, until that turn has finished. */
  private unanswered: Message[] = []

  conversation: string | null = null
  readonly onDidChange = this.changed.event

  constructor(
    private readonly cli: HeadlessCli,
    private readonly launch: AgentLaunch,
    private readonly hooks: HookServer,
    private readonly estimator?: CostEstimator,
  ) {
    this.queue.push(fromUs(launch.prompt))
  }

  get activity(): Activity {
    return activityOf(this.state, this.cli.name)
  }

  get takesMessage(): boolean {
    const { phase, hasUnsentInput } = this.state
    return (phase.name === 'stopped' || phase.name === 'waiting') && !hasUnsentInput
  }

  follow(process: PtyProcess, endpoint: Disposable): void {
    this.store.add(endpoint)
    void process.exited.then((exit) => this.handleExit(exit))
  }

  async receive(report: Report, abandoned: AbortSignal): Promise<object> {
    switch (report.type) {
      case 'ready':
        await until(this.onDidChange, () => this.hasTurnToRun || undefined, abandoned)
        return this.nextTurn()
      case 'conversation':
        this.conversation = report.id
        this.update({})
        break
      case 'usage': {
        const usage = this.cli.reportsRunningTotal
          ? usageIncrease(report.usage, this.conversation, this.launch.stateFolder)
          : report.usage
        if (this.estimator) this.estimator.report(usage)
        else this.launch.onUsage(usage)
        break
      }
      case 'tool':
        this.estimator?.read(this.conversation)
        this.launch.advisor.afterTool?.()
        break
      case 'ended':
        this.estimator?.endTurn(this.conversation)
        this.endTurn(report.outcome)
        break
      case 'unsent_input':
        this.update({ hasUnsentInput: report.exists })
        break
      case 'typed':
        this.takeUserMessage(report.text)
        break
      case 'interrupt':
        if (this.activity.kind === 'turn_ended')
          this.update({ phase: { name: 'waiting', reason: reason('interrupted') } })
    }
    return {}
  }

  send(message: string): boolean {
    return this.enqueue([fromUs(message)])
  }

  awaitAnswer(question: string): boolean {
    if (this.state.phase.name === 'over') return false
    this.update({ phase: { name: 'waiting', reason: reason('question', { question }) } })
    return true
  }

  proceed(): void {
    this.state = { ...this.state, takenOver: false, hasUnsentInput: false }
    if (this.state.phase.name !== 'waiting') return this.update({})
    // A turn that failed or was cut short may not have kept its prompt.
    const goOn = fromUs(fillTemplate(continuePrompt, { taskFile: this.launch.taskFile }))
    this.enqueue(this.unanswered.length > 0 ? this.unanswered : [goOn])
  }

  dispose(): void {
    this.store.dispose()
  }

  private get hasTurnToRun(): boolean {
    return this.queue.length > 0 && ['launching', 'working'].includes(this.state.phase.name)
  }

  private enqueue(messages: Message[]): boolean {
    if (this.state.phase.name === 'over') return false
    this.queue.push(...messages)
    this.update({ phase: { name: 'working' } })
    return true
  }

  private async nextTurn(): Promise<Partial<TurnCommand>> {
    const { cwd, environment, profile, taskFile, advisor, stateFolder } = this.launch
    const conversation = this.conversation ?? this.launch.conversation
    // A turn that ended before its conversation began has kept nothing of its prompt.
    const messages = [...new Set([...(this.conversation ? [] : this.unanswered), ...this.queue])]
    this.queue = []
    this.unanswered = messages
    const prompt = textOf(messages)
    try {
      advisor.onPrompt(prompt)
      const confinement = await confine(this.launch, this.cli.settingsPaths, this.hooks)
      const notes = [advisor.beforeStep(), confinement && !conversation && sandboxPrompt]
      const invocation = this.cli.turn({
        prompt: [prompt, ...notes].filter(Boolean).join('\n\n'),
        model: profile.model,
        access: accessOf(profile, this.launch.permissions?.rules),
        confinement,
        conversation,
        folder: stateFolder,
        cwd,
        environment,
        taskFile,
      })
      this.update({ phase: { name: 'working' } })
      return { shown: textOf(messages.filter(({ isTyped }) => !isTyped)) || null, invocation }
    } catch (error) {
      const why = reason('error', { message: errorMessage(error) })
      this.update({ phase: { name: 'waiting', reason: why } })
      return {}
    }
  }

  private endTurn(outcome: Outcome): void {
    if (outcome.kind === 'finished') this.unanswered = []
    // What was typed during the turn starts the next one at once.
    const goesOn = outcome.kind === 'finished' && this.queue.length > 0
    this.update({ phase: goesOn ? { name: 'working' } : phaseAfter(outcome, this.cli) })
  }

  private takeUserMessage(text: string): void {
    const { phase, takenOver } = this.state
    const isAnswer = phase.name === 'waiting' && phase.reason.code === 'question'
    this.state = { ...this.state, hasUnsentInput: false, takenOver: takenOver || !isAnswer }
    this.enqueue([{ text, isTyped: true }])
  }

  private handleExit(exit: Exit): void {
    const last = this.activity
    const ending: Activity = succeeded(exit)
      ? { kind: 'quit' }
      : { kind: 'crashed', exit: describeExit(exit) }
    const phase: Phase = { name: 'over', activity: last.kind === 'active' ? ending : last }
    this.update({ phase })
  }

  private update(change: Partial<TurnState>): void {
    // A report that was on its way when the console ended must not revive it.
    if (this.state.phase.name === 'over') return
    this.state = { ...this.state, ...change }
    this.changed.fire()
  }
}

function fromUs(text: string): Message {
  return { text: `${MESSAGE_PREFIX} ${plainText(text).trim()}`, isTyped: false }
}

function textOf(messages: Message[]): string {
  return messages.map(({ text }) => text).join('\n\n')
}
