import { until } from '../system/async'
import { Emitter } from '../system/lifecycle'

/**
 * Lets one agent at a time show a start-up dialog. An answer such as trust holds for the whole
 * repository, but only for programs that start after it, so the other agents wait and then start.
 */
export class StartupDialogs {
  private asker: object | undefined
  private refusals = 0
  private readonly closed = new Emitter()

  /** A dialog that opens in a program which was started at a lower count may be answered already. */
  answers = 0

  /** Undefined until a run has looked. */
  isTrusted: boolean | undefined

  get isOpen(): boolean {
    return this.asker !== undefined
  }

  /** Whether this agent is the one to ask the user. */
  claim(agent: object, answersAtStart: number): boolean {
    if (answersAtStart === this.answers) this.asker ??= agent
    return this.asker === agent
  }

  /** After `withdrawn`, as when that agent is stopped, one of the others asks. */
  release(agent: object, how: 'answered' | 'refused' | 'withdrawn'): void {
    if (this.asker !== agent) return
    this.asker = undefined
    if (how === 'answered') this.answers++
    if (how === 'refused') this.refusals++
    this.closed.fire()
  }

  /** Waits until none is open. False if the user has refused it, which holds for this agent too. */
  async passed(signal: AbortSignal): Promise<boolean> {
    const before = this.refusals
    await until(this.closed.event, () => !this.isOpen || undefined, signal)
    return this.refusals === before
  }
}
