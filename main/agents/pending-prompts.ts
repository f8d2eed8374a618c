import type { Dialog, DialogAnswer } from '#contract/dialog'
import { msg, type Message } from '#contract/message'
import type { Disposable } from '../system/lifecycle'
import { badInput, explained, refusal, type ProblemError } from '../system/problem'
import { concerns, isCovered, type ToolUse } from './permission-rules'
import type { ProjectPermissions } from './permissions'

interface PendingPrompt {
  dialog: Dialog
  use: ToolUse
  settle(answer: DialogAnswer | undefined): void
}

export function dialogGone(): ProblemError {
  return refusal(msg('prompt.gone'), msg('prompt.gone.remedy'))
}

/**
 * One agent's questions and permission requests that wait for the user. A project-wide rule answers
 * those that it covers.
 */
export class PendingPrompts implements Disposable {
  private readonly pending = new Map<string, PendingPrompt>()
  private readonly subscription: Disposable | undefined

  constructor(private readonly permissions: ProjectPermissions | undefined) {
    this.subscription = permissions?.onDidChange(() => this.allowCovered())
  }

  get dialogs(): Dialog[] {
    return [...this.pending.values()].map(({ dialog }) => dialog)
  }

  /** Undefined if it was withdrawn, or `abandoned` aborted, before anyone answered here. */
  ask(dialog: Dialog, use: ToolUse, abandoned: AbortSignal): Promise<DialogAnswer | undefined> {
    return new Promise((resolve) => {
      const withdraw = () => this.withdraw(dialog.id)
      const settle = (answer: DialogAnswer | undefined) => {
        abandoned.removeEventListener('abort', withdraw)
        this.pending.delete(dialog.id)
        resolve(answer)
      }
      abandoned.addEventListener('abort', withdraw)
      this.pending.set(dialog.id, { dialog, use, settle })
      if (abandoned.aborted) withdraw()
      else this.allowCovered()
    })
  }

  answer(id: string, answer: DialogAnswer): void {
    const prompt = this.pending.get(id)
    if (!prompt) throw dialogGone()
    assertFits(prompt.dialog, answer)
    const { dialog } = prompt
    const isForProject = answer.kind === 'allow' && answer.scope === 'project'
    if (isForProject && dialog.kind === 'permission' && dialog.rule) {
      const proposed = linesOf(dialog.rule)
      const rules = answer.rule === undefined ? proposed : linesOf(answer.rule)
      // A mistyped rule would be saved, and never match.
      const misfit = rules.find((rule) => !proposed.includes(rule) && !concerns(rule, prompt.use))
      if (misfit) throw badInput(explained('rule.misfit', { rule: misfit, example: proposed }))
      for (const rule of rules) this.permissions?.allow(rule)
    }
    prompt.settle(answer)
  }

  withdraw(id: string): void {
    this.pending.get(id)?.settle(undefined)
  }

  dispose(): void {
    this.subscription?.dispose()
    for (const id of this.pending.keys()) this.withdraw(id)
  }

  private allowCovered(): void {
    const rules = this.permissions?.rules ?? []
    for (const prompt of this.pending.values()) {
      if (prompt.dialog.kind === 'permission' && isCovered(prompt.use, rules))
        prompt.settle({ kind: 'allow', scope: 'project' })
    }
  }
}

export function linesOf(text: string): string[] {
  return text.split('\n').flatMap((line) => line.trim() || [])
}

export function assertFits(dialog: Dialog, answer: DialogAnswer): void {
  const misfit = (message: Message) => badInput({ message })
  if (dialog.kind === 'question') {
    const count = dialog.questions.length
    if (answer.kind === 'allow' || (answer.kind === 'answers' && answer.answers.length !== count))
      throw misfit(msg('prompt.needsAnswers', { count }))
  } else if (answer.kind === 'answers') throw misfit(msg('prompt.needsDecision'))
  else if (answer.kind === 'allow' && answer.scope === 'project' && dialog.rule === null)
    throw misfit(msg('prompt.onlyOnce'))
}
