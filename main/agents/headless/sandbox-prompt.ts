import { inEnglish } from '#contract/messages/render'
import { until } from '../../system/async'
import type { AgentSandbox } from '../sandbox/agent-sandbox'
import type { SandboxQuestion } from './protocol'
import { typedDecision } from './requests'

/** Gives an agent's console each request for more of the sandbox, and takes the answer that is typed there. */
export class SandboxPrompt {
  private printed: string | undefined

  constructor(private readonly sandbox: AgentSandbox) {}

  get isOpen(): boolean {
    return this.open !== undefined
  }

  next(signal: AbortSignal): Promise<SandboxQuestion> {
    const take = () => {
      const request = this.sandbox.waitsFor
      if (!request?.isShown || request.dialog.id === this.printed) return undefined
      this.printed = request.dialog.id
      return { question: inEnglish(request.reason.text) }
    }
    return until(this.sandbox.onDidChange, take, signal)
  }

  /** False if nothing is asked. */
  answerTyped(text: string): boolean {
    const { open } = this
    if (open) this.sandbox.answer(open.id, typedDecision(text, open.rule))
    return open !== undefined
  }

  private get open() {
    const { dialog } = this.sandbox.waitsFor ?? {}
    return dialog?.id === this.printed ? dialog : undefined
  }
}
