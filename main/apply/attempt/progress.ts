import { isDeepStrictEqual } from 'node:util'
import type { Dialog, DialogAnswer } from '#contract/dialog'
import type { Reason } from '#contract/reason'
import type { SandboxStatus } from '#contract/task'
import type { AgentRunner, StatusSource } from '../../agents/agent-runner'
import { dialogGone } from '../../agents/pending-prompts'
import type { AgentStatus, TimedStatus } from '../../agents/status'
import type { Config } from '../../specs/config/model'
import type { Task } from '../../specs/plan/model'
import { until } from '../../system/async'
import type { Clock } from '../../system/clock'
import { Emitter, type Disposable } from '../../system/lifecycle'
import { reason } from '../../system/reason'
import type { Job } from '../../tasks/job'
import type { ProjectSettings } from '../../tasks/project-settings'
import { holdOf, type Holder } from '../../tasks/state'

/** The holds that freeze an agent, in the order that they are shown. `setup` only stops it between steps. */
const PAUSES: Holder[] = ['project', 'budget', 'run', 'task', 'user']

/** The status that an attempt shows, out of its own step, its agent's status and its job's holds. */
export class Progress implements Disposable {
  status: TimedStatus
  private step: AgentStatus = { state: 'starting', reason: reason('preparing') }
  private agent: AgentRunner | undefined
  /** Speaks for the task while a lead waits for one of its requests. */
  private requestStatus: StatusSource | undefined
  /** Why it stands still between two steps. */
  private standing: AgentStatus | undefined
  private shownDialog: Dialog | undefined
  private retries = 0
  private isEnded = false
  private readonly subscription: Disposable
  private readonly changed = new Emitter()
  private readonly woken = new Emitter()

  readonly onDidChange = this.changed.event
  readonly onDidWake = this.woken.event

  constructor(
    private readonly job: Job,
    private readonly clock: Pick<Clock, 'now'>,
  ) {
    this.status = { ...this.step, since: new Date(clock.now()).toISOString() }
    this.subscription = job.onDidDispatch(({ type }) => {
      if (type === 'held' || type === 'released') this.applyHolds()
    })
  }

  get isPaused(): boolean {
    return this.pause !== undefined
  }

  /** What its agent has open, and could be answered from outside its terminal. */
  get dialog(): Dialog | undefined {
    return this.isPaused ? undefined : this.source?.dialog
  }

  /** Whether a key in its agent's terminal could grant a permission. */
  get asksForPermission(): boolean {
    return ['permission', 'startup_dialog'].includes(this.agent?.status?.reason.code ?? '')
  }

  get hasAgent(): boolean {
    return this.agent !== undefined
  }

  get sandbox(): SandboxStatus | null {
    return this.agent?.sandboxStatus ?? null
  }

  answer(dialog: string, answer: DialogAnswer): void {
    if (this.dialog?.id !== dialog) throw dialogGone()
    this.source?.answerDialog(dialog, answer)
  }

  follow(agent: AgentRunner, requestStatus?: StatusSource): void {
    this.agent = agent
    this.requestStatus = requestStatus
    for (const source of [agent, requestStatus]) {
      source?.setFrozen(this.isPaused)
      source?.onDidChange(() => this.update())
    }
  }

  report(step: AgentStatus): void {
    this.step = step
    this.update()
  }

  /** The user wants it to go on from whatever it waits for. */
  proceed(): void {
    this.retries++
    this.wake()
    if (!this.standing) this.source?.proceed()
  }

  /** Something that it may be waiting for has changed. */
  wake(): void {
    this.woken.fire()
  }

  /** Waits until nothing holds the job. The configuration is read in the same tick, so it is sound and approved. */
  async checkpoint(
    settings: Pick<ProjectSettings, 'config'>,
    signal: AbortSignal,
  ): Promise<{ task: Task; config: Config }> {
    const { job } = this
    const pass = () => {
      const reason = holdOf(job.state, 'setup')
      this.stand(reason && { state: 'paused', reason })
      return job.state.holds.length > 0 ? undefined : { task: job.task, config: settings.config }
    }
    return until(this.onDidWake, pass, signal).finally(() => this.stand(undefined))
  }

  async waitForRetry(reason: Reason, signal: AbortSignal): Promise<void> {
    const before = this.retries
    this.stand({ state: 'waiting_input', reason })
    await until(this.onDidWake, () => this.retries > before || undefined, signal).finally(() =>
      this.stand(undefined),
    )
  }

  /** The status stays as it is while the attempt's processes end. */
  dispose(): void {
    this.isEnded = true
    this.subscription.dispose()
    this.requestStatus = this.agent = undefined
  }

  private get pause(): Reason | undefined {
    return PAUSES.map((by) => holdOf(this.job.state, by)).find(Boolean)
  }

  private get source(): StatusSource | undefined {
    return this.requestStatus?.status && !this.agent?.dialog ? this.requestStatus : this.agent
  }

  private applyHolds(): void {
    for (const source of [this.agent, this.requestStatus]) source?.setFrozen(this.isPaused)
    this.update()
    this.wake()
  }

  private stand(standing: AgentStatus | undefined): void {
    this.standing = standing
    this.update()
  }

  private update(): void {
    if (this.isEnded) return
    const { pause, status } = this
    const next: AgentStatus = pause
      ? { state: 'paused', reason: pause }
      : (this.standing ?? this.source?.status ?? this.step)
    this.agent?.setHeldUp(next.state !== 'running')
    const isSameState = next.state === status.state
    if (
      isSameState &&
      isDeepStrictEqual(next.reason, status.reason) &&
      this.dialog === this.shownDialog
    )
      return
    this.shownDialog = this.dialog
    const since = isSameState ? status.since : new Date(this.clock.now()).toISOString()
    this.status = { state: next.state, reason: next.reason, since }
    this.changed.fire()
  }
}
