import type { SessionUpdate, ToolCallUpdate } from '@agentclientprotocol/sdk'
import { z } from 'zod'
import { count, type CliEvent } from '../headless/cli'
import type { ToolRequest } from '../headless/protocol'
import { NO_USAGE } from '../usage'
import type { Dialect } from './dialect'
import { exitedWithError, printedIn, rawOutputOf } from './command-output'
import { diffsIn, kindOf, requestFor, streamedInput, textsIn, updated } from './tool-call'

/** Tokens are not yet a stable part of the protocol. Agents put them in a turn's response, or beside each message. */
const usageSchema = z.object({
  usage: z.object({
    ...{ inputTokens: count, outputTokens: count, totalTokens: count },
    ...{ thoughtTokens: count, cachedReadTokens: count, cachedWriteTokens: count },
  }),
})

const MAX_PRINTED_LENGTH = 100_000

interface Call {
  state: ToolCallUpdate
  /** The end of what its command has printed, where that comes in pieces. */
  printed: string
  isShown: boolean
  wasAsked: boolean
  isOver: boolean
}

function endsInCodeBlock(markdown: string): boolean {
  let open: string | undefined
  for (const [, fence = ''] of markdown.matchAll(/^[ \t]*(`{3,}(?!.*`)|~{3,})/gm))
    if (open === undefined) open = fence
    else if (fence.startsWith(open)) open = undefined
  return open !== undefined
}

/** Turns the updates of one turn into what the transcript shows, and keeps how the turn ended. */
export class TurnReader {
  readonly refusals = new Set<string>()
  /** What it said after its last tool call. */
  message = ''
  /** The edits that it made without asking. */
  readonly unaskedEdits: string[] = []
  private readonly calls = new Map<string, Call>()
  private unshown = { type: 'message' as 'message' | 'thought', text: '' }
  private isAfterTool = false
  private hasStepUsage = false

  constructor(
    private readonly dialect: Dialect,
    private readonly emit: (event: CliEvent) => void,
  ) {}

  read(update: SessionUpdate): void {
    switch (update.sessionUpdate) {
      case 'agent_message_chunk':
      case 'agent_thought_chunk': {
        this.hasStepUsage = this.readUsage(update._meta) || this.hasStepUsage
        const type = update.sessionUpdate === 'agent_message_chunk' ? 'message' : 'thought'
        if (update.content.type === 'text') this.write(type, update.content.text)
        return
      }
      case 'tool_call':
      case 'tool_call_update':
        return this.follow(this.callOf(update), update)
      case 'plan':
        this.flush()
        return this.emit({
          type: 'plan',
          entries: update.entries.map(({ content, status }) => ({ text: content, status })),
        })
      case 'usage_update':
        if (update.cost?.currency !== 'USD' || this.dialect.readTotal) return
        return this.emit({
          type: 'usage',
          usage: { ...NO_USAGE, costUsd: count.parse(update.cost.amount) },
          isTotal: true,
        })
      default:
        // The rest is about menus and features that a transcript does not have.
        return
    }
  }

  /**
   * A request for a command's folders needs no answer from the user: either the command itself is
   * asked for next, or the sandbox confines it.
   */
  isRedundantRequest({ toolCallId, kind }: ToolCallUpdate): boolean {
    const isCommand = this.calls.get(toolCallId)?.state.kind === 'execute'
    return this.dialect.asksForCommandsFolders === true && isCommand && kind === 'other'
  }

  /** A request for permission may leave out what earlier updates have said of its call. */
  asks(update: ToolCallUpdate): { request: ToolRequest; input: unknown } {
    const call = this.callOf(update)
    call.wasAsked = true
    this.flush()
    return { request: requestFor(call.state, this.dialect), input: call.state.rawInput }
  }

  /** `error` describes a call that was stopped before the agent had said what it was. */
  refuse(update: ToolCallUpdate, error = ''): void {
    const call = this.callOf(update)
    const what = call.state.title ? this.describe(call) : error || this.describe(call)
    call.isOver = true
    this.refusals.add(what)
    this.emit({ type: 'refused', what })
  }

  end(response?: unknown): void {
    this.flush()
    if (!this.hasStepUsage) this.readUsage(response)
  }

  private callOf(update: ToolCallUpdate): Call {
    const known = this.calls.get(update.toolCallId)
    // Some agents use an id again once its call is over.
    const isNew = known?.isOver && 'sessionUpdate' in update && update.sessionUpdate === 'tool_call'
    const call = (!isNew && known) || {
      state: update,
      printed: '',
      isShown: false,
      wasAsked: false,
      isOver: false,
    }
    call.state = updated(call.state, update)
    call.printed = (call.printed + printedIn(update)).slice(-MAX_PRINTED_LENGTH)
    this.calls.set(update.toolCallId, call)
    this.isAfterTool = true
    return call
  }

  /** A call is shown once it runs, since its input may be empty until then. */
  private follow(call: Call, { content }: ToolCallUpdate): void {
    const { status = 'pending' } = call.state
    if (status === 'pending' || call.isOver || streamedInput(call.state)) return
    this.flush()
    const text = (textsIn(content).join('\n') || call.printed || rawOutputOf(call.state)).replace(
      this.dialect.boilerplate ?? '',
      '',
    )
    if (status === 'failed' && this.dialect.refusal?.test(text))
      return this.refuse(call.state, text)
    if (!call.isShown && call.state.title) this.emit({ type: 'tool', what: this.describe(call) })
    call.isShown = true
    if (status === 'in_progress') return

    call.isOver = true
    const kind = kindOf(call.state)
    if (status === 'failed') return this.emit({ type: 'error', text })
    if (kind === 'edit' && !call.wasAsked) this.unaskedEdits.push(this.describe(call))
    const diffs = diffsIn(call.state.content)
    for (const diff of diffs) this.emit({ type: 'diff', ...diff })
    if (kind !== 'read' && diffs.length === 0)
      this.emit({
        type: 'detail',
        text,
        ...(exitedWithError(call.state, text) && { hasFailed: true }),
      })
    // A long turn would otherwise keep every file that it has read.
    call.state = { toolCallId: call.state.toolCallId }
    call.printed = ''
  }

  private describe({ state }: Call): string {
    const { title, files } = requestFor({ ...state, content: null }, this.dialect)
    const [file] = files
    const name = file?.split(/[\\/]/).at(-1) ?? ''
    return title.includes(name) ? title : `${title} ${file}`
  }

  private write(type: 'message' | 'thought', text: string): void {
    if (text === '') return
    if (type !== this.unshown.type) this.flush()
    if (type === 'message') {
      this.message = this.isAfterTool ? text : this.message + text
      this.isAfterTool = false
    }
    this.unshown = { type, text: this.unshown.text + text }
    // Whole paragraphs are shown as they come. Half of a code block would be read as prose.
    const end = text.includes('\n') ? this.unshown.text.lastIndexOf('\n\n') : -1
    if (end > 0 && !endsInCodeBlock(this.unshown.text.slice(0, end))) this.flush(end)
  }

  private flush(end = Infinity): void {
    const { type, text } = this.unshown
    this.unshown = { type, text: text.slice(end) }
    if (text.slice(0, end).trim()) this.emit({ type, text: text.slice(0, end) })
  }

  private readUsage(holder: unknown): boolean {
    const given = this.dialect.readTotal ? undefined : usageSchema.safeParse(holder).data?.usage
    if (!given) return false
    const { inputTokens: input, outputTokens: output, totalTokens: total } = given
    const { thoughtTokens: thoughts, cachedReadTokens: cached, cachedWriteTokens: written } = given
    // Agents differ on whether the input includes what was cached, and the output the thoughts. The total tells.
    const isCacheApart = total >= input + output + cached + written
    const rest = total - input - output - (isCacheApart ? cached + written : 0)
    const usage = {
      inputTokens: isCacheApart ? input + written : Math.max(0, input - cached),
      cachedTokens: cached,
      outputTokens: output + (rest >= thoughts ? thoughts : 0),
      costUsd: 0,
    }
    this.emit({ type: 'usage', usage })
    return true
  }
}
