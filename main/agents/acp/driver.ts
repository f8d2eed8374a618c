import { setTimeout as sleep } from 'node:timers/promises'
import * as acp from '@agentclientprotocol/sdk'
import { z } from 'zod'
import { msg, type Message } from '#contract/message'
import { errorMessage } from '../../system/problem'
import { durationMessage } from '../../system/text'
import { apiFailure, type CliEvent, type Driver, type DriverSite } from '../headless/cli'
import type { AgentRequest, Decision, Failure, Outcome, Turn } from '../headless/protocol'
import { AcpConnection, needsLogin, wordsOf } from './connection'
import type { Dialect } from './dialect'
import { questionsIn, readForm } from './questions'
import { TurnReader } from './turn-reader'

/**
 * Generous, because an agent may install things on its first start, and the machine may be busy.
 */
const INITIALIZE_TIMEOUT_MS = 120_000
/** An agent that has not stopped by then is ended. */
const CANCEL_MS = 5000

const responseSchema = z.object({ stopReason: z.string() })
const STOPS: Record<string, Message> = {
  max_tokens: msg('acp.maxTokens'),
  max_turn_requests: msg('acp.maxRequests'),
  refusal: msg('acp.refusal'),
}

interface RunningTurn {
  reader: TurnReader
  cancelling: AbortController
}

/** Runs the turns of an agent that speaks the Agent Client Protocol. Its program stays between them. */
export class AcpDriver implements Driver {
  private connection: AcpConnection | undefined
  /** Unset while a session is loaded, which replays all its updates. */
  private turn: RunningTurn | undefined
  private metering: Promise<void> = Promise.resolve()

  constructor(
    private readonly site: DriverSite,
    private readonly dialect: Dialect,
  ) {}

  async run(turn: Turn, signal: AbortSignal): Promise<Outcome> {
    if (!this.connection?.isOpen || this.connection.start.rulesAtStart !== turn.rulesAtStart)
      await this.close()
    if (signal.aborted) return { kind: 'interrupted' }
    const connection = (this.connection ??= new AcpConnection(turn, this.site, this.client()))
    const cancelling = new AbortController()
    const stop = AbortSignal.any([signal, cancelling.signal])
    const over = new AbortController()
    stop.addEventListener('abort', () => void this.cancel(connection, over.signal), {
      signal: over.signal,
    })

    try {
      if (!connection.sessionId) await this.open(connection)
      stop.throwIfAborted()
      const outcome = await this.prompt(connection, turn, cancelling)
      return stop.aborted ? { kind: 'interrupted' } : outcome
    } catch (error) {
      if (stop.aborted) return { kind: 'interrupted' }
      if (!connection.isOpen && !(error instanceof InitializeTimeout)) {
        await this.close()
        return connection.program.crash
      }
      const failure = await this.failureOf(error, connection)
      // A program reads its login as it starts.
      if (!connection.sessionId || failure.cause === 'logged_out') await this.close()
      return { kind: 'failed', failure, log: connection.program.log }
    } finally {
      over.abort()
    }
  }

  async close(): Promise<void> {
    const { connection } = this
    this.connection = undefined
    await connection?.program.end()
  }

  private async open(connection: AcpConnection): Promise<void> {
    const timer = new AbortController()
    const timeout = sleep(INITIALIZE_TIMEOUT_MS, new InitializeTimeout(), { signal: timer.signal })
    const result = await Promise.race([connection.initialize(), timeout]).finally(() =>
      timer.abort(),
    )
    if (result) throw result
    await connection.openSession()
  }

  private async prompt(
    connection: AcpConnection,
    turn: Turn,
    cancelling: AbortController,
  ): Promise<Outcome> {
    const reader = new TurnReader(this.dialect, (event) => this.emit(event, connection))
    this.turn = { reader, cancelling }
    let response: unknown
    try {
      response = await connection.prompt(turn)
    } finally {
      // Updates that came just before the response are handled after it.
      await new Promise(setImmediate)
      this.turn = undefined
      reader.end(response)
      await this.meter(connection)
    }

    const { stopReason } = responseSchema.parse(response)
    const { message, refusals, unaskedEdits } = reader
    const fail = (why: Message): Outcome => ({ kind: 'failed', failure: apiFailure(why) })
    if (this.site.mustNotEdit && unaskedEdits.length > 0)
      return fail(msg('acp.reviewerEdited', { edits: unaskedEdits }))
    if (stopReason === 'end_turn') return { kind: 'finished', message, refusals: [...refusals] }
    if (stopReason !== 'cancelled') return fail(STOPS[stopReason] ?? stopReason)
    // Some agents take a refusal as an order to stop.
    return refusals.size > 0
      ? { kind: 'finished', message, refusals: [...refusals] }
      : { kind: 'interrupted' }
  }

  private async cancel(connection: AcpConnection, over: AbortSignal): Promise<void> {
    if (this.turn) {
      this.turn.cancelling.abort()
      connection.cancel()
      await sleep(CANCEL_MS, undefined, { signal: over }).catch(() => undefined)
    }
    if (!over.aborted) await connection.program.end()
  }

  private client(): acp.ClientApp {
    return acp
      .client({ name: 'wavedeck' })
      .onNotification('session/update', ({ params }) => {
        if (params.sessionId === this.connection?.sessionId) this.turn?.reader.read(params.update)
      })
      .onRequest('session/request_permission', ({ params }) => this.permit(params))
      .onRequest('elicitation/create', ({ params }) => this.elicit(params))
  }

  private async permit({
    toolCall,
    options,
  }: acp.RequestPermissionRequest): Promise<acp.RequestPermissionResponse> {
    await new Promise(setImmediate)
    const { turn } = this
    if (!turn) return { outcome: { outcome: 'cancelled' } }
    const decision = await this.decideOnCall(toolCall, turn)

    // An answer for always would be saved in the agent's own settings, so it is taken only if there is no other.
    const wanted = decision?.kind === 'allow' ? ['allow_once', 'allow_always'] : ['reject_once']
    const [option] = wanted.flatMap((kind) => options.find((each) => each.kind === kind) ?? [])
    if (!decision || !option) return { outcome: { outcome: 'cancelled' } }
    const outcome = { outcome: 'selected', optionId: option.optionId } as const
    return { outcome, ...(decision.answers && { answers: { ...decision.answers } }) }
  }

  private async decideOnCall(
    call: acp.ToolCallUpdate,
    turn: RunningTurn,
  ): Promise<Decision | undefined> {
    if (turn.reader.isRedundantRequest(call)) return { kind: 'allow' }
    const { request, input } = turn.reader.asks(call)
    const questions = request.kind === 'other' ? questionsIn(input) : undefined
    const decision = await this.decide(questions ? { type: 'questions', questions } : request, turn)
    if (decision?.kind === 'deny' && !questions) turn.reader.refuse(call)
    return decision
  }

  private async elicit(params: unknown): Promise<acp.CreateElicitationResponse> {
    const form = readForm(params)
    if (!form || !this.turn) return { action: 'decline' }
    const { message: title, questions } = form
    const nothing = { name: null, command: null, folder: null, url: null, files: [] }
    const decision = await this.decide(
      questions.length > 0
        ? { type: 'questions', questions }
        : { type: 'tool', kind: 'other', title, detail: title, ...nothing },
      this.turn,
    )
    if (decision?.kind !== 'allow') return { action: decision ? 'decline' : 'cancel' }
    return { action: 'accept', content: form.fill(decision.answers ?? []) }
  }

  /** Undefined if the turn is cancelled first. */
  private async decide(
    request: AgentRequest,
    { cancelling }: RunningTurn,
  ): Promise<Decision | undefined> {
    const { signal } = cancelling
    if (signal.aborted) return undefined
    const decision = await this.site.decide(request, signal).catch((error: unknown) => {
      if (!signal.aborted) throw error
    })
    if (decision?.endsTurn) cancelling.abort()
    return decision ?? undefined
  }

  private emit(event: CliEvent, connection: AcpConnection): void {
    this.site.onEvent(event.type === 'usage' ? { ...event, model: connection.model } : event)
    if (event.type === 'tool') void this.meter(connection)
  }

  /** One after another, so that an older total never follows a newer. */
  private meter({ start, sessionId }: AcpConnection): Promise<void> {
    return (this.metering = this.metering.then(async () => {
      const usage = await this.dialect.readTotal?.(start, sessionId)
      if (usage) this.site.onEvent({ type: 'usage', usage, isTotal: true })
    }))
  }

  /** The protocol has no code for a rate limit, so agents give the HTTP status, or only words. */
  private async failureOf(error: unknown, { start, sessionId }: AcpConnection): Promise<Failure> {
    if (error instanceof InitializeTimeout)
      return apiFailure(msg('acp.silent', { duration: durationMessage(INITIALIZE_TIMEOUT_MS) }))
    if (!(error instanceof acp.RequestError)) return apiFailure(errorMessage(error))
    const told = sessionId ? await this.dialect.readFailure?.(start, sessionId) : undefined
    if (told) return told
    const text = wordsOf(error)
    const words = `${error.code} ${text}`
    if (needsLogin(error) || LOGGED_OUT.test(words)) return apiFailure(text, 401)
    return apiFailure(text, RATE_LIMIT.test(words) ? 429 : undefined)
  }
}

const LOGGED_OUT = /\b401\b|unauthori[sz]ed|API key (not valid|expired)|invalid.{1,3}api.key/i
const RATE_LIMIT =
  /\b429\b|(rate|usage).limit|too many requests|RESOURCE_EXHAUSTED|exhausted your|exceeded your current quota/i

class InitializeTimeout extends Error {}
