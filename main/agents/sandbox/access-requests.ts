import { randomUUID } from 'node:crypto'
import type { Dialog, DialogAnswer } from '#contract/dialog'
import { msg } from '#contract/message'
import type { Reason } from '#contract/reason'
import { Emitter } from '../../system/lifecycle'
import { badInput, explained } from '../../system/problem'
import { assertFits, dialogGone, linesOf } from '../pending-prompts'
import type { ProjectPermissions } from '../permissions'
import { isSandboxRule } from './rules'

export interface Wish {
  rules: string[]
  reason: Reason
  /** What the agent printed and said, for the user to decide by. */
  evidence?: string[]
}

export interface AccessRequest {
  reason: Reason
  dialog: Extract<Dialog, { kind: 'permission' }>
  since: string
}

interface Pending extends AccessRequest {
  rules: string[]
  askers: { asker: object; evidence: string[]; settle(answer: DialogAnswer | undefined): void }[]
}

/** Requests for more than the sandbox allows. All who need the same thing wait for one answer. */
export class AccessRequests {
  private readonly pending = new Map<string, Pending>()
  private readonly paused = new WeakSet<object>()
  private readonly changed = new Emitter()
  readonly onDidChange = this.changed.event

  constructor(private readonly permissions: ProjectPermissions) {
    permissions.onDidChange(() => {
      for (const each of [...this.pending.values()])
        if (this.areAllowed(each.rules)) this.settle(each, { kind: 'allow', scope: 'project' })
    })
  }

  /** Undefined if `signal` aborts first. */
  ask(
    asker: object,
    { rules, reason, evidence = [] }: Wish,
    signal: AbortSignal,
  ): Promise<DialogAnswer | undefined> {
    if (this.areAllowed(rules)) return Promise.resolve({ kind: 'allow', scope: 'project' })
    if (signal.aborted) return Promise.resolve(undefined)
    const rule = rules.join('\n')
    const dialog = {
      kind: 'permission',
      id: randomUUID(),
      tool: 'Sandbox',
      detail: '',
      rule,
    } as const
    const pending: Pending = this.pending.get(rule) ?? {
      rules,
      reason,
      dialog,
      since: new Date().toISOString(),
      askers: [],
    }
    this.pending.set(rule, pending)

    return new Promise((resolve) => {
      const settle = (answer: DialogAnswer | undefined) => {
        signal.removeEventListener('abort', withdraw)
        resolve(answer)
      }
      const withdraw = () => {
        pending.askers = pending.askers.filter((each) => each.settle !== settle)
        if (pending.askers.length === 0) this.pending.delete(rule)
        settle(undefined)
        this.changed.fire()
      }
      signal.addEventListener('abort', withdraw)
      pending.askers.push({ asker, evidence, settle })
      this.changed.fire()
    })
  }

  /** The request that `asker` waits for. Where several wait for the same, only the first that is not paused has `isShown`. */
  of(asker: object): (AccessRequest & { isShown: boolean }) | undefined {
    const own = [...this.pending.values()].filter(({ askers }) =>
      askers.some((each) => each.asker === asker),
    )
    const shown = own.find((pending) => this.holderOf(pending) === asker)
    const found = shown ?? own[0]
    if (!found) return undefined
    const { reason, dialog, since, askers } = found
    const others = new Set(askers.map((each) => each.asker)).size - 1
    const title =
      others > 0 ? msg('sandbox.sharedRequest', { request: reason.text, others }) : reason.text
    const detail = askers.find((each) => each.asker === asker)?.evidence.join('\n') ?? ''
    return { reason, since, dialog: { ...dialog, title, detail }, isShown: found === shown }
  }

  setPaused(asker: object, isPaused: boolean): void {
    if (isPaused) this.paused.add(asker)
    else this.paused.delete(asker)
    if (this.pending.size > 0) this.changed.fire()
  }

  answer(dialog: string, answer: DialogAnswer): void {
    const pending = [...this.pending.values()].find((each) => each.dialog.id === dialog)
    if (!pending) throw dialogGone()
    assertFits(pending.dialog, answer)
    if (answer.kind === 'allow' && answer.scope === 'project') {
      const rules = answer.rule === undefined ? pending.rules : linesOf(answer.rule)
      const misfit = rules.find((rule) => !isSandboxRule(rule))
      if (misfit) throw badInput(explained('sandbox.badRule', { rule: misfit }))
      for (const rule of rules) this.permissions.allow(rule)
    }
    this.settle(pending, answer)
  }

  private holderOf({ askers }: Pending): object | undefined {
    return (askers.find(({ asker }) => !this.paused.has(asker)) ?? askers[0])?.asker
  }

  private areAllowed(rules: string[]): boolean {
    return rules.every((rule) => this.permissions.rules.includes(rule))
  }

  private settle(pending: Pending, answer: DialogAnswer): void {
    if (!this.pending.delete(pending.rules.join('\n'))) return
    const holder = this.holderOf(pending)
    // What to do instead was written for the agent that showed the request.
    const toOthers = answer.kind === 'deny' ? { ...answer, message: '' } : answer
    for (const each of pending.askers) each.settle(each.asker === holder ? answer : toOthers)
    this.changed.fire()
  }
}
