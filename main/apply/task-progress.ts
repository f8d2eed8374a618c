import { isDeepStrictEqual } from 'node:util'
import type { Dialog, DialogAnswer } from '#contract/dialog'
import type { Reason } from '#contract/reason'
import type { AgentRunner } from '../agents/agent-runner'
import { dialogGone } from '../agents/pending-prompts'
import { transition, type AgentStatus, type TimedStatus } from '../agents/state-table'
import { until } from '../system/async'
import { Emitter } from '../system/lifecycle'
import { refusal } from '../system/problem'
import { reason } from '../system/reason'

/** Whatever a task's state is read from, and a person's answers go to. */
export type Performer = Pick<
  AgentRunner,
  'status' | 'dialog' | 'answerDialog' | 'proceed' | 'setFrozen' | 'onDidChange'
>

/** The state that a task under way shows, out of its own step, its agent's state and any pause. */
export class TaskProgress {
  status: TimedStatus
  private step: AgentStatus = { state: 'starting', reason: reason('preparing') }
  private agent: AgentRunner | undefined
  /** Speaks for the task while a lead waits for one of its requests. */
  private standIn: Performer | undefined
  private pausedByUser = false
  /** A pause that is not the task's own: a budget, or a pause of everything. */
  private imposed: Reason | undefined
  private ended = false
  /** Why it stands still between two steps. */
  private standing: AgentStatus | undefined
  private shownDialog: Dialog | undefined
  private retries = 0
  private readonly changed = new Emitter()
  private readonly woken = new Emitter()

  readonly onDidChange = this.changed.event
  readonly onDidWake = this.woken.event

  constructor() {
    this.status = { ...this.step, since: new Date().toISOString() }
  }

  get isPaused(): boolean {
    return this.pausedByUser || this.imposed !== undefined
  }

  /** What its agent has open, and could be answered from outside its terminal. */
  get dialog(): Dialog | undefined {
    return this.isPaused ? undefined : this.performer?.dialog
  }

  answer(dialog: string, answer: DialogAnswer): void {
    if (this.dialog?.id !== dialog) throw dialogGone()
    this.performer?.answerDialog(dialog, answer)
  }

  get hasAgent(): boolean {
    return this.agent !== undefined
  }

  follow(agent: AgentRunner, standIn?: Performer): void {
    this.agent = agent
    this.standIn = standIn
    for (const performer of [agent, standIn]) {
      performer?.setFrozen(this.isPaused)
      performer?.onDidChange(() => this.update())
    }
  }

  report(step: AgentStatus): void {
    this.step = step
    this.update()
  }

  setPaused(paused: boolean): void {
    if (this.ended) return
    this.pausedByUser = paused
    this.applyPause()
  }

  impose(pause: Reason | undefined): void {
    if (this.ended || isDeepStrictEqual(pause, this.imposed)) return
    this.imposed = pause
    this.applyPause()
  }

  /** The user wants it to go on, from a pause or from whatever it waits for. */
  resume(): void {
    if (this.pausedByUser) return this.setPaused(false)
    if (this.imposed) throw refusal('Everything is paused.', 'Resume all agents.')
    this.retries++
    this.wake()
    if (!this.standing) this.performer?.proceed()
  }

  /** Something that it may be waiting for has changed. */
  wake(): void {
    this.woken.fire()
  }

  /** Waits out a pause and any hold. `read` runs in the same tick that finds the way clear. */
  async checkpoint<T>(
    hold: () => Reason | undefined,
    read: () => T,
    signal: AbortSignal,
  ): Promise<T> {
    const pass = () => {
      const reason = hold()
      this.stand(reason && { state: 'paused', reason })
      return reason || this.isPaused ? undefined : { value: read() }
    }
    try {
      return (await until(this.woken.event, pass, signal)).value
    } finally {
      this.stand(undefined)
    }
  }

  async waitForRetry(reason: Reason, signal: AbortSignal): Promise<void> {
    const before = this.retries
    this.stand({ state: 'waiting_input', reason })
    try {
      await until(this.woken.event, () => this.retries > before || undefined, signal)
    } finally {
      this.stand(undefined)
    }
  }

  /** From here on, only `report` changes the state. */
  detach(): void {
    this.ended = true
    this.step = this.status
    this.agent = undefined
    this.standIn = undefined
    this.pausedByUser = false
    this.imposed = undefined
  }

  private get performer(): Performer | undefined {
    return this.standIn?.status && !this.agent?.dialog ? this.standIn : this.agent
  }

  private applyPause(): void {
    for (const performer of [this.agent, this.standIn]) performer?.setFrozen(this.isPaused)
    this.update()
    this.wake()
  }

  private stand(standing: AgentStatus | undefined): void {
    this.standing = standing
    this.update()
  }

  private update(): void {
    const paused: AgentStatus = { state: 'paused', reason: this.imposed ?? reason('paused') }
    const next = this.isPaused ? paused : (this.standing ?? this.performer?.status ?? this.step)
    this.agent?.setHeldUp(next.state !== 'running')
    const isSame =
      next.state === this.status.state && isDeepStrictEqual(next.reason, this.status.reason)
    if (isSame && this.dialog === this.shownDialog) return
    this.shownDialog = this.dialog
    this.status = transition(this.status, next)
    this.changed.fire()
  }
}
