import { randomUUID } from 'node:crypto'
import path from 'node:path'
import type { Dialog, DialogAnswer, Question } from '#contract/dialog'
import type { Reason } from '#contract/reason'
import { Emitter, type Disposable } from '../../system/lifecycle'
import { reason } from '../../system/reason'
import { oneLine } from '../../system/text'
import type { Advisor } from '../adapter'
import { formatQuestions } from '../format-request'
import { PendingPrompts } from '../pending-prompts'
import { ruleFor, type ToolUse } from '../permission-rules'
import { judge, UNNAMED, type Rights } from './judge'
import type { AgentRequest, Decision, ToolRequest } from './protocol'

const TOOL_NAMES = { read: 'Read', edit: 'Edit', execute: 'Bash', fetch: 'WebFetch' }

/** What an agent asks in the middle of a turn. The rules answer what they can, and the user the rest, here or in the terminal. */
export class AgentRequests implements Disposable {
  private readonly prompts: PendingPrompts
  private readonly reasons = new Map<string, Reason>()
  /** The answers typed so far to the first dialog's questions. */
  private typed = { dialog: '', answers: [] as string[] }
  private readonly changed = new Emitter()
  readonly onDidChange = this.changed.event

  constructor(
    private readonly rights: Rights,
    private readonly advisor: Pick<Advisor, 'triage'>,
    /** Takes words for the agent that its request has no room for. */
    private readonly tell: (message: string) => void,
  ) {
    this.prompts = new PendingPrompts(rights.permissions)
  }

  get dialog(): Dialog | undefined {
    return this.prompts.dialogs[0]
  }

  get reason(): Reason | undefined {
    return this.reasons.get(this.dialog?.id ?? '')
  }

  async judge(request: AgentRequest, abandoned: AbortSignal): Promise<Decision> {
    if (request.type === 'tool') return { kind: judge(request, this.rights).kind }
    const answer = await this.advisor.triage(formatQuestions(request.questions), abandoned)
    return answer ? this.refuseWith(answer) : { kind: 'ask' }
  }

  async ask(request: AgentRequest, abandoned: AbortSignal): Promise<Decision> {
    const id = randomUUID()
    const { dialog, use, why } =
      request.type === 'tool' ? this.forTool(id, request) : this.forQuestions(id, request.questions)
    this.reasons.set(id, why)
    const answering = this.prompts.ask(dialog, use, abandoned)
    this.changed.fire()
    const answer = await answering
    this.reasons.delete(id)
    this.changed.fire()

    if (answer?.kind === 'allow') return { kind: 'allow' }
    if (answer?.kind === 'answers') return { kind: 'allow', answers: answer.answers }
    if (!answer?.message.trim()) return { kind: 'deny' }
    const subject = request.type === 'tool' ? oneLine(request.title) : 'your question'
    return this.refuseWith(`The user said no to ${subject}. ${answer.message}`)
  }

  answer(id: string, answer: DialogAnswer): void {
    this.prompts.answer(id, answer)
  }

  /** Takes a line of the terminal as the answer to the open dialog. False if none is open. */
  answerTyped(text: string): boolean {
    const { dialog } = this
    if (!dialog) return false
    if (dialog.kind === 'permission') this.answer(dialog.id, typedDecision(text, dialog.rule))
    else {
      const before = this.typed.dialog === dialog.id ? this.typed.answers : []
      const answers = [...before, typedAnswer(text, dialog.questions[before.length])]
      this.typed = { dialog: dialog.id, answers }
      if (answers.length === dialog.questions.length)
        this.answer(dialog.id, { kind: 'answers', answers })
    }
    return true
  }

  withdrawAll(): void {
    for (const { id } of this.prompts.dialogs) this.prompts.withdraw(id)
  }

  dispose(): void {
    this.prompts.dispose()
    this.changed.dispose()
  }

  private refuseWith(message: string): Decision {
    this.tell(message)
    return { kind: 'deny', endsTurn: true }
  }

  private forTool(id: string, request: ToolRequest) {
    const { kind, name, title, detail, command, url, files } = request
    const { use } = judge(request, this.rights)
    const tool = kind === 'other' ? (name ?? oneLine(title, 60)) : TOOL_NAMES[kind]
    const rule = use.tool === UNNAMED ? null : ruleFor(use)
    const names = files.map((file) => file.replace(use.cwd + path.sep, ''))
    const subject = oneLine(command ?? url ?? (names.join(', ') || title))
    const why = reason('permission', { what: subject === tool ? tool : `${tool}: ${subject}` })
    return { dialog: { kind: 'permission', id, tool, detail, rule } as const, use, why }
  }

  private forQuestions(id: string, questions: Question[]) {
    const use: ToolUse = { tool: UNNAMED, input: {}, cwd: this.rights.cwd }
    const question = oneLine(questions.map(({ question }) => question).join(' '), 600)
    const why = reason('question', { question })
    return { dialog: { kind: 'question', id, questions } as const, use, why }
  }
}

export function typedDecision(text: string, rule: string | null): DialogAnswer {
  if (/^(y|yes)$/i.test(text)) return { kind: 'allow', scope: 'once' }
  if (/^(a|always)$/i.test(text)) return { kind: 'allow', scope: rule ? 'project' : 'once' }
  return { kind: 'deny', message: /^(n|no)$/i.test(text) ? '' : text }
}

/** Numbers stand for the options, unless an option is itself called that. */
function typedAnswer(text: string, question: Question | undefined): string {
  const labels = question?.options.map(({ label }) => label) ?? []
  const chosen = text.split(/[\s,]+/).map((word) => labels[Number(word) - 1])
  return !labels.includes(text) && chosen.every(Boolean) ? chosen.join(', ') : text
}
