import type { Dialog, DialogAnswer } from '#contract/dialog'
import type { Disposable } from '../system/lifecycle'
import { badInput, ProblemError, refusal } from '../system/problem'
import { isCovered, type ToolUse } from './permission-rules'
import type { ProjectPermissions } from './permissions'

interface Held {
  dialog: Dialog
  use: ToolUse
  settle(answer: DialogAnswer | undefined): void
}

export function dialogGone(): ProblemError {
  return refusal('That is no longer being asked.', 'It may have been answered in the terminal.')
}

/** One agent's requests that wait for the user, who may answer each, or allow its kind for the whole project. */
export class DialogDesk implements Disposable {
  private readonly held = new Map<string, Held>()
  private readonly subscription: Disposable | undefined

  constructor(private readonly permissions: ProjectPermissions | undefined) {
    this.subscription = permissions?.onDidChange(() => this.allowCovered())
  }

  get dialogs(): Dialog[] {
    return [...this.held.values()].map(({ dialog }) => dialog)
  }

  /** Undefined if it was withdrawn, or `abandoned` aborted, before anyone answered here. */
  ask(dialog: Dialog, use: ToolUse, abandoned: AbortSignal): Promise<DialogAnswer | undefined> {
    return new Promise((resolve) => {
      const withdraw = () => this.withdraw(dialog.id)
      const settle = (answer: DialogAnswer | undefined) => {
        abandoned.removeEventListener('abort', withdraw)
        this.held.delete(dialog.id)
        resolve(answer)
      }
      abandoned.addEventListener('abort', withdraw)
      this.held.set(dialog.id, { dialog, use, settle })
      if (abandoned.aborted) withdraw()
      else this.allowCovered()
    })
  }

  answer(id: string, answer: DialogAnswer): void {
    const held = this.held.get(id)
    if (!held) throw dialogGone()
    assertFits(held.dialog, answer)
    const { dialog } = held
    const isForProject = answer.kind === 'allow' && answer.scope === 'project'
    if (isForProject && dialog.kind === 'permission' && dialog.rule)
      this.permissions?.allow(dialog.rule)
    held.settle(answer)
  }

  withdraw(id: string): void {
    this.held.get(id)?.settle(undefined)
  }

  dispose(): void {
    this.subscription?.dispose()
    for (const id of this.held.keys()) this.withdraw(id)
  }

  private allowCovered(): void {
    const rules = this.permissions?.rules ?? []
    for (const held of this.held.values()) {
      if (held.dialog.kind === 'permission' && isCovered(held.use, rules))
        held.settle({ kind: 'allow', scope: 'project' })
    }
  }
}

function assertFits(dialog: Dialog, answer: DialogAnswer): void {
  const misfit = (message: string) => badInput({ message })
  if (dialog.kind === 'question') {
    const count = dialog.questions.length
    if (answer.kind === 'allow' || (answer.kind === 'answers' && answer.answers.length !== count))
      throw misfit(
        `This takes ${count === 1 ? 'one answer' : `${count} answers, one for each question`}.`,
      )
  } else if (answer.kind === 'answers')
    throw misfit('This asks for permission: allow it or deny it.')
  else if (answer.kind === 'allow' && answer.scope === 'project' && dialog.rule === null)
    throw misfit('This can be allowed only once.')
}
