import type { Caller } from '../apply/consent'
import { messageOf, problemsOf } from '../system/problem'
import type { Job } from '../tasks/job'
import { hasKeystroke } from '../terminal/keys'
import { MessageLine } from '../terminal/message-line'
import type { Terminal } from '../terminal/terminal'
import type { Steering } from './steering'

const HINT = 'Enter sends this to the agent, and its conversation goes on.'

/** Takes the keys for an agent that is frozen or has ended, so that typing goes on with its conversation. */
export class TerminalInput {
  private readonly lines = new WeakMap<Terminal, MessageLine>()

  constructor(private readonly steering: Steering) {}

  async wake(job: Job, terminal: Terminal, input: string, caller: Caller): Promise<void> {
    if (!hasKeystroke(input)) return
    if (terminal.isLive) {
      this.steering.unpause(job)
      return terminal.input(input)
    }

    const line = this.lines.get(terminal) ?? new MessageLine(terminal, HINT)
    this.lines.set(terminal, line)
    const text = line.type(input)
    if (text === undefined) return
    try {
      this.steering.unpause(job)
      await this.steering.message(job, { text }, caller)
    } catch (error) {
      terminal.note(`Not sent. ${messageOf(error)}`)
      line.restore(text)
      // Consent cannot be given in the terminal, so the error goes to the window.
      if (problemsOf(error).some(({ code }) => code === 'consent_required')) throw error
    }
  }
}
