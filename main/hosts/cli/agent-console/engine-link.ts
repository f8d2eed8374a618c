import {
  decisionSchema,
  sandboxQuestionSchema,
  turnCommandSchema,
  type AgentRequest,
  type ConsoleSettings,
  type Decision,
  type Outcome,
  type Report,
  type TurnCommand,
} from '../../../agents/headless/protocol'
import { postToHook } from '../../../agents/hook-client'
import { parseJson } from '../../../system/json'

/** The console's side of the hook endpoint. Reports are delivered in order. */
export class EngineLink {
  private lastReport: Promise<unknown> = Promise.resolve()

  constructor(private readonly settings: ConsoleSettings) {}

  report(report: Report): void {
    this.lastReport = this.lastReport.then(() => postToHook(this.settings, report))
    // A failed report is not thrown here, because `nextTurn` throws it.
    this.lastReport.catch(() => undefined)
  }

  async nextTurn(): Promise<TurnCommand> {
    for (;;) {
      await this.lastReport
      const turn = parseJson(await postToHook(this.settings, { type: 'ready' }), turnCommandSchema)
      if (turn) return turn
    }
  }

  /** Undefined if there will be none. */
  async nextSandboxQuestion(): Promise<string | undefined> {
    const reply = await postToHook(this.settings, { type: 'watch_sandbox' }).catch(() => '')
    return parseJson(reply, sandboxQuestionSchema)?.question
  }

  /** The engine may ask the user about the sandbox first, and a later report may be the answer. */
  async endTurn(outcome: Outcome): Promise<void> {
    const ended = this.lastReport.then(() => postToHook(this.settings, { type: 'ended', outcome }))
    // An engine that is gone is reported by `nextTurn`.
    await ended.catch(() => undefined)
  }

  /** Later reports do not wait for it, since one of them may be the answer. */
  async decide(
    type: 'judge' | 'ask',
    request: AgentRequest,
    signal: AbortSignal,
  ): Promise<Decision> {
    await this.lastReport
    const reply = await postToHook(this.settings, { type, request }, signal)
    return parseJson(reply, decisionSchema) ?? { kind: 'deny' }
  }
}
