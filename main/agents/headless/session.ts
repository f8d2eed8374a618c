import fs from 'node:fs'
import path from 'node:path'
import type { Dialog, DialogAnswer } from '#contract/dialog'
import { msg } from '#contract/message'
import continuePrompt from '../../../resources/prompts/continue.md?raw'
import sandboxNote from '../../../resources/prompts/sandbox-headless.md?raw'
import { until } from '../../system/async'
import { unlessMissing } from '../../system/files'
import { DisposableStore, Emitter, type Disposable } from '../../system/lifecycle'
import { errorMessage, refusal } from '../../system/problem'
import { reason } from '../../system/reason'
import { fillTemplate, plainText } from '../../system/text'
import { describeExit, succeeded, type Exit, type PtyProcess } from '../../terminal/pty-process'
import {
  active,
  MESSAGE_PREFIX,
  type Activity,
  type AgentLaunch,
  type AgentSession,
} from '../adapter'
import type { HookServer } from '../hook-server'
import { accessOf } from './access'
import { BlockedWork } from './blocked-work'
import type { HeadlessCli } from './cli'
import { confine } from './confinement'
import { recordConversationFolder } from './conversation-folder'
import type { CostEstimator } from './cost-estimator'
import type { EnclosedProgram } from './enclosed-program'
import type { Outcome, Report, TurnCommand } from './protocol'
import { AgentRequests } from './requests'
import { SandboxPrompt } from './sandbox-prompt'
import { activityOf, phaseAfter, type Phase, type TurnState } from './turn-state'

interface Message {
  text: string
  isTyped: boolean
}

interface Program {
  file: string
  estimator: CostEstimator
  /** Set where the whole program runs in the sandbox. */
  enclosure: EnclosedProgram | undefined
  /** Whether its commands are known to stay in there with it. */
  isTrusted: boolean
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
  /** The turn is being cut short, so that the next can bring what is in the queue. */
  private isRedirected = false
  /** The unsent line was begun with no request open, so it answers none. */
  private isTypingMessage = false
  private tookStep = false
  private knowsTask: boolean
  private mustRepeat = false
  private readonly sentImages = new Set<string>()
  private readonly requests: AgentRequests
  private readonly sandboxPrompt: SandboxPrompt | undefined
  private readonly blocked: BlockedWork | undefined

  conversation: string | null = null
  readonly onDidChange = this.changed.event

  constructor(
    private readonly cli: HeadlessCli,
    private readonly launch: AgentLaunch,
    private readonly hooks: HookServer,
    private readonly program: Program,
  ) {
    this.queue.push(fromUs(launch.prompt))
    this.knowsTask = launch.conversation !== null
    const guarded = [...cli.settingsPaths, ...(cli.guardedPaths ?? [])]
    const isEnclosed = program.enclosure !== undefined && program.isTrusted
    const rights = { ...launch, guarded, isEnclosed }
    this.requests = this.store.add(
      new AgentRequests(rights, launch.advisor, (message) => {
        this.isRedirected = true
        this.queue.push(fromUs(message))
      }),
    )
    this.requests.onDidChange(() => this.update({}))
    if (program.enclosure) this.store.add(program.enclosure)
    this.sandboxPrompt = launch.sandbox && new SandboxPrompt(launch.sandbox)
    if (launch.sandbox)
      this.store.add(launch.sandbox.onDidRefuseHost((words) => this.queue.push(fromUs(words))))
    this.blocked = launch.sandbox && new BlockedWork(launch.sandbox, launch, cli, program.enclosure)
  }

  get activity(): Activity {
    const asked = this.state.phase.name === 'working' && this.requests.reason
    return asked ? active('waiting_input', asked) : activityOf(this.state, this.cli.name)
  }

  get dialog(): Dialog | undefined {
    return this.requests.dialog
  }

  answerDialog(id: string, answer: DialogAnswer): void {
    this.requests.answer(id, answer)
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
    const { estimator } = this.program
    switch (report.type) {
      case 'ready':
        await until(this.onDidChange, () => this.hasTurnToRun || undefined, abandoned)
        return this.nextTurn()
      case 'conversation':
        this.conversation = report.id
        recordConversationFolder(this.launch)
        this.update({})
        break
      case 'usage':
        estimator.report(report, this.conversation)
        break
      case 'tool':
        this.tookStep = this.knowsTask = true
        estimator.read(this.conversation)
        this.blocked?.startCall()
        this.launch.advisor.afterTool?.()
        break
      case 'output':
        this.blocked?.readOutput(report.text, report.hasFailed)
        break
      case 'watch_sandbox':
        return (await this.sandboxPrompt?.next(abandoned)) ?? {}
      case 'judge':
        return this.requests.judge(report.request, abandoned)
      case 'ask':
        return this.requests.ask(report.request, abandoned)
      case 'ended':
        estimator.endTurn(this.conversation)
        this.requests.withdrawAll()
        await this.endOrRetry(report.outcome, abandoned)
        break
      case 'unsent_input':
        this.isTypingMessage = report.exists && !this.dialog && !this.sandboxPrompt?.isOpen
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
    if (this.dialog) throw refusal(msg('agent.promptOpen'), msg('agent.promptOpen.remedy'))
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
    const messages = [...new Set([...(this.mustRepeat ? this.unanswered : []), ...this.queue])]
    this.tookStep = false
    this.queue = []
    this.unanswered = messages
    const prompt = textOf(messages)
    try {
      advisor.onPrompt(prompt)
      const { file, enclosure } = this.program
      const confinement = enclosure
        ? undefined
        : await confine(this.launch, this.cli.settingsPaths, this.hooks)
      const notes = [
        advisor.beforeStep(),
        (confinement ?? enclosure) && !conversation && sandboxNote,
      ]
      const invocation = await this.cli.turn({
        prompt: [prompt, ...notes].filter(Boolean).join('\n\n'),
        model: profile.model,
        access: accessOf(profile),
        confinement,
        conversation,
        folder: stateFolder,
        cwd,
        environment,
        taskFile,
      })
      const turn = { ...invocation, file, images: this.newImages(prompt) }
      const started = (await enclosure?.enclose(turn)) ?? turn
      this.update({ phase: { name: 'working' } })
      return {
        shown: textOf(messages.filter(({ isTyped }) => !isTyped)) || null,
        turn: started,
      }
    } catch (error) {
      const why = reason('error', { message: errorMessage(error) })
      this.update({ phase: { name: 'waiting', reason: why } })
      return {}
    }
  }

  /** The images that the prompt or the task file mentions and that have not been sent yet. */
  private newImages(prompt: string): string[] {
    const { imageFolder, taskFile } = this.launch
    const names = (imageFolder && unlessMissing(() => fs.readdirSync(imageFolder))) || []
    const unsent = names.filter((name) => !this.sentImages.has(name))
    if (!imageFolder || unsent.length === 0) return []
    const isFile = fs.lstatSync(taskFile, { throwIfNoEntry: false })?.isFile()
    const text = prompt + (isFile ? fs.readFileSync(taskFile, 'utf8') : '')
    const mentioned = unsent.filter((name) => text.includes(name))
    for (const name of mentioned) this.sentImages.add(name)
    return mentioned.map((name) => path.join(imageFolder, name))
  }

  /** An agent that the sandbox stopped goes on once the user has answered. Before its first step, the turn runs again. */
  private async endOrRetry(outcome: Outcome, abandoned: AbortSignal): Promise<void> {
    const { enclosure } = this.program
    if (outcome.kind === 'finished') {
      const answer = await this.blocked?.askAfter(outcome.message, abandoned)
      if (answer) this.queue.push(fromUs(answer))
    }
    if (!enclosure || this.tookStep) return this.endTurn(outcome)
    if (await enclosure.askToOpen(outcome, abandoned)) {
      this.sentImages.clear()
      this.queue.unshift(...this.unanswered)
      return this.update({})
    }
    this.endTurn(enclosure.explain(outcome))
  }

  private endTurn(outcome: Outcome): void {
    const isDone =
      outcome.kind === 'finished' || (outcome.kind === 'interrupted' && this.isRedirected)
    this.isRedirected = false
    this.knowsTask ||= isDone
    // A turn that ended before its first step may have kept nothing of its prompt. But what a person
    // has interrupted is withdrawn, unless it is the task itself.
    const isWithdrawn = outcome.kind === 'interrupted' && this.knowsTask
    this.mustRepeat = !isDone && !this.tookStep && !isWithdrawn
    if (isDone) this.unanswered = []
    if (this.mustRepeat) this.sentImages.clear()
    // What was typed during the turn starts the next one at once.
    const goesOn = isDone && this.queue.length > 0
    this.update({ phase: goesOn ? { name: 'working' } : phaseAfter(outcome, this.cli) })
  }

  private takeUserMessage(text: string): void {
    const isMessage = this.isTypingMessage
    this.isTypingMessage = false
    const answers = () => this.sandboxPrompt?.answerTyped(text) || this.requests.answerTyped(text)
    if (!isMessage && answers()) return this.update({ hasUnsentInput: false })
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
