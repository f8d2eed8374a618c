import type { Disposable } from '../../system/lifecycle'
import type { AgentLaunch } from '../adapter'
import type { AgentSandbox } from '../sandbox/agent-sandbox'
import { HOW_TO_ANSWER } from './protocol'
import { typedDecision } from './requests'

/** Shows an agent's request for more of the sandbox in its terminal, and takes the answer there. */
export class SandboxPrompt implements Disposable {
  private readonly subscription: Disposable

  constructor(
    private readonly sandbox: AgentSandbox,
    terminal: AgentLaunch['terminal'],
  ) {
    let shown: string | undefined
    this.subscription = sandbox.onDidChange(() => {
      const { dialog } = sandbox.waitsFor ?? {}
      if (dialog && dialog.id !== shown)
        terminal.note(`${dialog.detail.split('\n', 1).join()}. ${HOW_TO_ANSWER}`)
      shown = dialog?.id
    })
  }

  get isOpen(): boolean {
    return this.sandbox.waitsFor !== undefined
  }

  /** False if nothing is asked. */
  answerTyped(text: string): boolean {
    const { dialog } = this.sandbox.waitsFor ?? {}
    if (dialog) this.sandbox.answer(dialog.id, typedDecision(text, dialog.rule))
    return dialog !== undefined
  }

  dispose(): void {
    this.subscription.dispose()
  }
}
