import { randomUUID } from 'node:crypto'
import type { Dialog, DialogAnswer } from '#contract/dialog'
import { msg } from '#contract/message'
import type { AgentRunner, StatusSource } from '../agents/agent-runner'
import { PendingPrompts } from '../agents/pending-prompts'
import { ruleFor, type ToolUse } from '../agents/permission-rules'
import type { ProjectPermissions } from '../agents/permissions'
import type { AgentStatus } from '../agents/status'
import { until } from '../system/async'
import { Emitter } from '../system/lifecycle'
import { refusal } from '../system/problem'
import type { ProcessTree } from '../system/processes/process-tree'
import { reason } from '../system/reason'
import { oneLine } from '../system/text'

/**
 * Supplies a task's status while its lead waits for a request: the executor or a command is
 * running, or the user is being asked for permission.
 */
export class RequestStatus implements StatusSource {
  private readonly prompts: PendingPrompts
  private doing: AgentStatus | undefined
  private executor: AgentRunner | undefined
  private isFrozen = false
  private readonly changed = new Emitter()

  readonly onDidChange = this.changed.event

  constructor(
    permissions: ProjectPermissions,
    /** The executor and the commands run in this. */
    private readonly tree: ProcessTree,
  ) {
    this.prompts = new PendingPrompts(permissions)
  }

  get status(): AgentStatus | undefined {
    const [asked] = this.prompts.dialogs
    if (asked?.kind === 'permission')
      return {
        state: 'waiting_input',
        reason: reason('permission', { what: oneLine(`${asked.tool}: ${asked.detail}`) }),
      }
    const own = this.executor?.status
    return own?.state === 'waiting_input' || own?.state === 'paused' ? own : this.doing
  }

  get dialog(): Dialog | undefined {
    return this.prompts.dialogs[0] ?? this.executor?.dialog
  }

  answerDialog(id: string, answer: DialogAnswer): void {
    if (this.prompts.dialogs.length > 0) this.prompts.answer(id, answer)
    else this.executor?.answerDialog(id, answer)
  }

  proceed(): void {
    if (this.prompts.dialogs.length > 0)
      throw refusal(msg('steer.asksPermission'), msg('steer.asksPermission.remedy'))
    this.executor?.proceed()
  }

  setFrozen(frozen: boolean): void {
    if (frozen === this.isFrozen) return
    this.isFrozen = frozen
    if (this.executor) this.executor.setFrozen(frozen)
    else if (frozen) this.tree.freeze()
    else this.tree.thaw()
    this.changed.fire()
  }

  async unpaused(signal: AbortSignal): Promise<void> {
    await until(this.onDidChange, () => !this.isFrozen || undefined, signal)
  }

  show(doing: AgentStatus | undefined): void {
    this.doing = doing
    this.changed.fire()
  }

  follow(executor: AgentRunner | undefined): void {
    this.executor = executor
    executor?.onDidChange(() => this.changed.fire())
    this.changed.fire()
  }

  async askUser(
    use: ToolUse,
    detail: string,
    signal: AbortSignal,
  ): Promise<DialogAnswer | undefined> {
    const dialog = {
      kind: 'permission',
      id: randomUUID(),
      tool: use.tool,
      detail,
      rule: ruleFor(use),
    } as const
    const answering = this.prompts.ask(dialog, use, signal)
    this.changed.fire()
    return answering.finally(() => this.changed.fire())
  }

  dispose(): void {
    this.prompts.dispose()
    this.changed.dispose()
  }
}
